import { useState } from 'react'
import { formatScore } from '../../shared/figures'
import { useRead } from '../api/hooks'
import { Field, Options } from '../ui/fields'

interface ArtifactPickerProps {
  show: 'packs' | 'artifacts'
  /** Refs or ids. */
  except: string[]
  /** Whose name need not be shown. */
  workspace?: string
}

/** Fills a form's `target` with the ref of a pack or an artifact. */
export function ArtifactPicker({ show, except, workspace }: ArtifactPickerProps) {
  const [query, setQuery] = useState('')
  const [picked, setPicked] = useState('')
  const found = useRead('evidence.list', { query, show, status: 'live', sort: 'id', limit: 50 }, { keepPrevious: true })
  const choices = found.data?.items.filter(({ ref, id }) => !except.includes(ref) && !except.includes(id)) ?? []
  const target = (choices.find(({ ref }) => ref === picked) ?? choices[0])?.ref ?? ''
  // A link cannot always be taken back, so a quick Enter must not send the first match of an earlier search.
  const isUnsettled = found.isPlaceholderData && target !== picked
  return (
    <>
      <Field label="Find by id or title">
        <input
          ref={(input) => input?.setCustomValidity(isUnsettled ? 'Assay is still searching.' : '')}
          type="search"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </Field>
      <Field
        label={show === 'packs' ? 'Pack' : 'Artifact'}
        hint={found.data && choices.length === 0 ? 'Nothing that is not linked already matches.' : found.error?.message}
      >
        <select name="target" size={7} required value={target} onChange={(event) => setPicked(event.target.value)}>
          <Options
            of={choices.map((choice) => [
              choice.ref,
              `${choice.workspace === workspace ? choice.id : choice.ref} (${formatScore(choice.rEff)}) ${choice.title}`,
            ])}
          />
        </select>
      </Field>
    </>
  )
}
