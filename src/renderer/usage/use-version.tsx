import { useState } from 'react'
import { ASSIGNED_BY } from '../../shared/assigned-by'
import { call } from '../api/client'
import { useValue, useWrite } from '../api/hooks'
import { versionOptions } from '../skills/version-names'
import { Button } from '../ui/button'
import { FormDialog } from '../ui/dialog'
import { Field, Options } from '../ui/fields'
import { notifyFailure } from '../ui/notices'
import type { UseRow } from './model'

/** Which version ran and how that is known, with the way to say otherwise. */
export function UseVersion({ use: { key, skill: name, version, assignedBy } }: { use: UseRow }) {
  const [isChanging, setIsChanging] = useState(false)
  const skill = useValue('skills.get', { skill: name })
  const write = useWrite('uses.assign')
  const withText = skill?.history.filter(({ hash }) => hash !== null) ?? []
  const isSeenInUse = skill?.history.some((past) => past.number === version && past.isSeenInUse)
  const close = () => setIsChanging(false)
  return (
    <div className="row wrap use-version">
      <span>
        {version === null ? 'Unknown, so the use counts for none' : `Version ${version}`}
        {assignedBy && `, ${ASSIGNED_BY[assignedBy]}`}.{isSeenInUse && ' That text was seen only in use.'}
      </span>
      {withText.some(({ number }) => number !== version) && (
        <Button onClick={() => setIsChanging(true)}>Change version…</Button>
      )}
      {assignedBy === 'operator' && (
        <Button onClick={() => call('uses.assign', { keys: [key], skill: null }).catch(notifyFailure)}>
          Let Assay assign it
        </Button>
      )}
      {isChanging && skill && (
        <FormDialog
          title="Which version ran?"
          submitLabel="Assign"
          write={write}
          onClose={close}
          onSubmit={({ number }) => write.mutate({ keys: [key], skill: `${name}@${number}` }, { onSuccess: close })}
        >
          <Field label="Version" hint="This goes into Assay's ledger, and no later import changes it.">
            <select name="number" defaultValue={version ?? undefined}>
              <Options of={versionOptions(skill, withText)} />
            </select>
          </Field>
        </FormDialog>
      )}
    </div>
  )
}
