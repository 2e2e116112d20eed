import './list.css'
import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'
import type { PagedList } from '../api/paged-list'
import { useCommands } from '../shell/commands'
import { navigate } from '../shell/location'
import { notifyFailure } from './notices'
import { Failed, Loading } from './states'

interface ListProps<Item> {
  label: string
  list: PagedList<Item>
  idOf(item: Item): string
  hrefOf(item: Item): string
  selectedId: string | undefined
  /** Stands over each stretch of rows that share it. */
  groupOf?(item: Item): string
  /** Lets Space or a modified click mark several rows. */
  marks?: { ids: ReadonlySet<string>; toggle(id: string): void }
  empty: ReactNode
  children(item: Item): ReactNode
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }

/** A list that draws only the rows in view and fetches only their pages. Choosing a row goes to its address. */
export function List<Item>({
  label,
  list,
  idOf,
  hrefOf,
  selectedId,
  groupOf,
  marks,
  empty,
  children,
}: ListProps<Item>) {
  const scroller = useRef<HTMLDivElement>(null)
  const listId = useId()
  const total = list.total ?? 0
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => 60,
    overscan: 12,
  })
  const rows = virtualizer.getVirtualItems().map(({ index, start }) => ({ index, start, item: list.itemAt(index) }))
  const [first, last] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0]
  useEffect(() => list.show(first, last), [list, first, last])

  const selectedIndex = list.indexOf((item) => idOf(item) === selectedId)
  const isSelectedDrawn = selectedIndex !== undefined && selectedIndex >= first && selectedIndex <= last
  // Once for each selection, so that the user can scroll away from it.
  const revealedId = useRef<string>(undefined)
  useEffect(() => {
    if (selectedIndex === undefined || revealedId.current === selectedId) return
    revealedId.current = selectedId
    virtualizer.scrollToIndex(selectedIndex)
  }, [selectedId, selectedIndex, virtualizer])

  // A link can lead to a row whose page is not at hand. Scrolling there fetches it.
  const soughtId = useRef<string>(undefined)
  useEffect(() => {
    if (soughtId.current === selectedId || total === 0) return
    soughtId.current = selectedId
    if (!selectedId || selectedIndex !== undefined) return
    list
      .search((item) => idOf(item) === selectedId)
      .then((index) => {
        if (index !== undefined && soughtId.current === selectedId)
          virtualizer.scrollToIndex(index, { align: 'center' })
      }, notifyFailure)
  })

  const firstItem = list.itemAt(0)
  const firstHref = firstItem && hrefOf(firstItem)
  useEffect(() => {
    if (selectedId === undefined && firstHref) navigate(firstHref, { replace: true })
  }, [selectedId, firstHref])

  function move(step: number) {
    const from = selectedIndex ?? (virtualizer.range?.startIndex ?? 0) - 1
    const index = Math.max(0, Math.min(total - 1, from + step))
    const item = list.itemAt(index)
    virtualizer.scrollToIndex(index)
    if (item) navigate(hrefOf(item), { replace: true })
  }
  useCommands([
    { id: 'next-row', title: 'Next in the list', key: 'j', run: () => move(1) },
    { id: 'previous-row', title: 'Previous in the list', key: 'k', run: () => move(-1) },
  ])

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key]
    if (step) move(step)
    else if (event.key === ' ' && marks && selectedId) marks.toggle(selectedId)
    else return
    event.preventDefault()
  }

  if (list.error) return <Failed error={list.error} />
  if (list.total === undefined) return <Loading />
  if (total === 0) return empty
  return (
    <div
      ref={scroller}
      className="list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={isSelectedDrawn ? `${listId}-${selectedIndex}` : undefined}
      tabIndex={0}
      data-rows
      onKeyDown={onKeyDown}
    >
      <div className="list-rows" style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start, item }) => {
          const previous = list.itemAt(index - 1)
          const group = item && groupOf?.(item)
          return (
            <div
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              style={{ transform: `translateY(${start}px)` }}
            >
              {group && (!previous || groupOf?.(previous) !== group) && (
                <div className="list-group truncate" aria-hidden>
                  {group}
                </div>
              )}
              {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys */}
              <div
                id={`${listId}-${index}`}
                className="list-row"
                role="option"
                aria-selected={index === selectedIndex}
                aria-checked={item && marks?.ids.has(idOf(item)) ? true : undefined}
                aria-setsize={total}
                aria-posinset={index + 1}
                onClick={(event) => {
                  if (item && marks && (event.metaKey || event.ctrlKey)) marks.toggle(idOf(item))
                  else if (item) navigate(hrefOf(item))
                }}
              >
                {item ? children(item) : <span className="muted">Loading…</span>}
              </div>
            </div>
          )
        })}
      </div>
    </div>
  )
}
