import { useId, useState } from 'react'
import { useValue } from '../api/hooks'
import { Field, Options } from '../ui/fields'

/** A form's `skill`, with the known names offered as it is typed. */
export function SkillField({ hint, initial = '' }: { hint: string; initial?: string }) {
  const [skill, setSkill] = useState(initial)
  const listId = useId()
  const matches = useValue('skills.list', { query: skill, limit: 20 }, { keepPrevious: true })?.items ?? []
  return (
    <>
      <Field label="Skill" hint={hint}>
        <input
          name="skill"
          list={listId}
          required
          autoComplete="off"
          value={skill}
          onChange={(event) => setSkill(event.target.value)}
        />
      </Field>
      <datalist id={listId}>
        <Options of={matches.map(({ name }) => [name, ''])} />
      </datalist>
    </>
  )
}
