import type { ArtifactDetail } from '../../main/evidence/detail'
import type { Level, PackVerdict } from '../../main/evidence/model'
import { useValue, useWrite } from '../api/hooks'
import { navigate } from '../shell/location'
import { FormDialog } from '../ui/dialog'
import { Field, Options, ReasonField } from '../ui/fields'
import { announceMoves } from './moves'
import { LEVEL_OPTIONS, TYPE_OPTIONS, VERDICT_OPTIONS } from './pack-options'
import { artifactHref } from './parts'

const UNSET = ['', 'Choose…'] as const
const VERDICTS = [UNSET, ...VERDICT_OPTIONS]
const LEVELS = [UNSET, ...LEVEL_OPTIONS]

interface PackDialogProps {
  edits?: ArtifactDetail
  linksTo?: ArtifactDetail
  supersedes?: Pick<ArtifactDetail, 'id' | 'ref' | 'title'>
  /** Keeps the screen where it is, and does not go to the new pack. */
  stays?: boolean
  onClose(): void
}

export function PackDialog({ edits, linksTo, supersedes, stays = Boolean(linksTo), onClose }: PackDialogProps) {
  const [add, update] = [useWrite('evidence.addPack'), useWrite('evidence.update')] as const
  const isFinal = Boolean(linksTo ?? supersedes)
  const old = useValue('links.ofPack', { id: supersedes?.ref ?? '' }, { enabled: Boolean(supersedes) })
  const linked = old ? [...old.supports.map(({ id }) => id), ...old.skillVersions] : []
  const known = edits?.fields
  const otherType =
    known?.type && !TYPE_OPTIONS.some(([type]) => type === known.type) ? [[known.type, known.type] as const] : []

  function submit({ title = '', body, verdict, level, type, validUntil, reason = '' }: Record<string, string>) {
    const fields = {
      title,
      body,
      type,
      verdict: (verdict || null) as PackVerdict | null,
      level: level ? (Number(level) as Level) : null,
      validUntil: validUntil || null,
    }
    if (edits) return update.mutate({ id: edits.ref, ...fields }, { onSuccess: onClose })
    add.mutate(
      { ...fields, linkTo: linksTo ? [linksTo.ref] : [], supersedes: supersedes && { id: supersedes.ref, reason } },
      {
        onSuccess(created) {
          onClose()
          if (isFinal) announceMoves(`${created.id} was added.`, [...created.links, ...created.moved])
          if (!stays) navigate(artifactHref(created))
        },
      },
    )
  }

  const [title, submitLabel] = edits
    ? [`Edit ${edits.id}`, 'Save']
    : supersedes
      ? [`Supersede ${supersedes.id} with a new pack`, 'Supersede']
      : linksTo
        ? [`New pack for ${linksTo.id}`, 'Add and link']
        : ['New pack', 'Create']
  return (
    <FormDialog
      title={title}
      submitLabel={submitLabel}
      write={edits ? update : add}
      onClose={onClose}
      onSubmit={submit}
    >
      {supersedes && (
        <p className="muted">
          {supersedes.id}, “{supersedes.title}”, stops counting for good, and the new pack takes over its links
          {linked.length > 0 && `, to ${linked.join(', ')}`}.
        </p>
      )}
      <Field label="Title">
        <input
          name="title"
          required
          maxLength={300}
          defaultValue={edits?.title}
          placeholder="What was checked, and what came of it"
          autoComplete="off"
        />
      </Field>
      <div className="field-row">
        <Field label="Verdict">
          <select name="verdict" required={isFinal} defaultValue={known?.verdict ?? ''}>
            <Options of={VERDICTS} />
          </select>
        </Field>
        <Field label="Congruence">
          <select name="level" required={isFinal} defaultValue={known?.level ?? ''}>
            <Options of={LEVELS} />
          </select>
        </Field>
      </div>
      <p className="muted small">Congruence is how well the context of the check fits that of the decision.</p>
      <div className="field-row">
        <Field label="Type">
          <select name="type" defaultValue={known?.type ?? 'test'}>
            <Options of={[...TYPE_OPTIONS, ...otherType]} />
          </select>
        </Field>
        <Field label="Valid until (optional)">
          <input name="validUntil" type="date" max="9999-12-31" defaultValue={known?.validUntil ?? ''} />
        </Field>
      </div>
      {supersedes && <ReasonField label={`Why ${supersedes.id} no longer holds`} />}
      <Field label="Notes (optional)" hint="Once a pack is linked it cannot be edited, only superseded.">
        <textarea name="body" rows={3} defaultValue={edits?.body} />
      </Field>
    </FormDialog>
  )
}
