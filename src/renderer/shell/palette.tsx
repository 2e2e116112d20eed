import './palette.css'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { useState } from 'react'
import { useRead } from '../api/hooks'
import { Modal } from '../ui/dialog'
import { StatusIcon } from '../ui/status'
import { currentCommands, MODIFIER } from './commands'
import { navigate, subjectHref } from './location'
import { useShell } from './store'

export function Palette() {
  const [query, setQuery] = useState('')
  const [picked, setPicked] = useState('')
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const search = useRead('overview.search', { query }, { keepPrevious: true, enabled: words.length > 0 })
  const found = (words.length > 0 && search.data?.items) || []
  const commands = currentCommands().filter(
    ({ id, title }) => id !== 'open-palette' && words.every((word) => title.toLowerCase().includes(word)),
  )
  const groups = Object.entries({
    'On this screen': commands.filter(({ isAppWide }) => !isAppWide),
    Anywhere: commands.filter(({ isAppWide }) => isAppWide),
  })
  // Results arrive after the keystroke, so the first row is chosen here and not by the list.
  // Those of earlier words stay in view, but cannot be chosen.
  const values = [...commands.map(({ id }) => id), ...(search.isPlaceholderData ? [] : found).map(subjectHref)]
  const isEmpty = commands.length + found.length === 0
  const close = () => useShell.setState({ isPaletteOpen: false })
  const choose = (action: () => void) => () => {
    close()
    action()
  }

  return (
    <Modal label="Search and commands" className="palette" onClose={close}>
      <Command
        label="Search and commands"
        shouldFilter={false}
        loop
        value={values.includes(picked) ? picked : (values[0] ?? '')}
        onValueChange={setPicked}
      >
        <div className="palette-field row">
          <Search />
          <Command.Input
            data-autofocus
            value={query}
            onValueChange={setQuery}
            maxLength={500}
            placeholder="Search, or type a command"
          />
        </div>
        <Command.List hidden={isEmpty}>
          {groups.map(
            ([heading, group]) =>
              group.length > 0 && (
                <Command.Group key={heading} heading={heading}>
                  {group.map(({ id, title, key, run }) => (
                    <Command.Item key={id} value={id} onSelect={choose(run)}>
                      <span className="truncate grow">{title}</span>
                      {key && <kbd>{key}</kbd>}
                    </Command.Item>
                  ))}
                </Command.Group>
              ),
          )}
          {found.length > 0 && (
            <Command.Group heading="Results">
              {found.map((item) => (
                <Command.Item
                  key={subjectHref(item)}
                  value={subjectHref(item)}
                  disabled={search.isPlaceholderData}
                  onSelect={choose(() => navigate(subjectHref(item)))}
                >
                  <StatusIcon status={item.tone} />
                  <span className="truncate grow">{item.title}</span>
                  <span className="palette-label truncate muted small">{item.label}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
        {isEmpty && (
          <p className="palette-empty muted">
            {search.error?.message ?? (search.isFetching ? 'Searching…' : 'Nothing matches.')}
          </p>
        )}
      </Command>
      <p className="palette-keys row wrap muted small">
        <span>
          <kbd>?</kbd> lists the keys of any screen
        </span>
        <span>
          <kbd>↑</kbd> <kbd>↓</kbd> move in a list
        </span>
        <span>
          <kbd>{MODIFIER} Enter</kbd> submits a dialog
        </span>
      </p>
    </Modal>
  )
}
