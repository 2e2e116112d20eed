import type { ArtifactDetail } from '../../main/evidence/detail'
import { formatScore } from '../../shared/figures'
import { useValue, useWrite } from '../api/hooks'
import { FormDialog } from '../ui/dialog'
import { ReasonField } from '../ui/fields'
import { notify } from '../ui/notices'
import { STATUSES, StatusLabel } from '../ui/status'
import { Text } from '../ui/text'

export function ActivateDialog({
  artifact: { id, ref, isPack },
  onClose,
}: {
  artifact: ArtifactDetail
  onClose(): void
}) {
  // Activation goes by today's score, whatever the date control shows.
  const today = useValue('evidence.get', { id: ref })
  const write = useWrite('evidence.activate')
  const isWeak = today !== undefined && !isPack && today.gate.verdict !== 'ready'
  const refusal = write.data?.refusal
  const submit = ({ reason }: Record<string, string>) =>
    write.mutate(
      { id: ref, reason: reason?.trim() || undefined },
      {
        onSuccess({ refusal: refused, warnings: [warning] }) {
          if (refused) return
          onClose()
          notify({ status: warning ? 'warning' : 'pass', text: `${id} is active.${warning ? ` ${warning}` : ''}` })
        },
      },
    )
  return (
    <FormDialog
      title={`Activate ${id}`}
      submitLabel={isWeak ? 'Activate anyway' : 'Activate'}
      write={{ isPending: write.isPending, error: refusal ? new Error(`Refused. ${refusal}`) : write.error }}
      onClose={onClose}
      onSubmit={submit}
    >
      {today && !isPack && (
        <div className="callout stack" data-tone={STATUSES[today.gate.verdict].tone}>
          <p>
            <StatusLabel status={today.gate.verdict} /> · R_eff is {formatScore(today.rEff)} today.
          </p>
          {today.gate.next[0] && (
            <p>
              <Text>{today.gate.next[0]}</Text>
            </p>
          )}
          {today.isGateEnforced && today.rEff === 0 && (
            <p>At its depth, it cannot be activated until R_eff is above 0.</p>
          )}
        </div>
      )}
      {isPack && <p>A pack counts as a draft too, so no score moves. To activate a decision, open that decision.</p>}
      <ReasonField isOptional />
    </FormDialog>
  )
}
