import { FileText } from 'lucide-react'
import { useState } from 'react'
import type { SkillDetail } from '../../main/skills/detail'
import { useValue } from '../api/hooks'
import { openReport } from '../reports/store'
import { useCommands } from '../shell/commands'
import { Button } from '../ui/button'
import { PromoteDialog, RollBackDialog } from './promotion-dialogs'

export function SkillActions({ skill }: { skill: SkillDetail }) {
  const { name, spec, version, promoted } = skill
  const detail = useValue('gates.detail', { skill: spec })
  const [dialog, setDialog] = useState<'promote' | 'roll-back' | null>(null)
  const onClose = () => setDialog(null)
  const report = () => openReport({ title: `${name}, version ${version.number}`, ids: [`skill:${spec}`] })
  const canPromote = promoted !== version.number
  useCommands([
    { id: 'report-skill', title: 'Report on this version…', key: 'r', run: report },
    ...(canPromote
      ? [{ id: 'promote-skill', title: 'Promote this version…', key: 'p', run: () => setDialog('promote') }]
      : []),
    ...(promoted === null
      ? []
      : [{ id: 'roll-back-skill', title: 'Roll back the promotion…', key: 'x', run: () => setDialog('roll-back') }]),
  ])
  return (
    <>
      <Button icon={FileText} onClick={report}>
        Report
      </Button>
      {promoted !== null && <Button onClick={() => setDialog('roll-back')}>Roll back…</Button>}
      {canPromote && (
        <Button variant={detail?.gate.verdict === 'ready' ? 'primary' : 'plain'} onClick={() => setDialog('promote')}>
          Promote…
        </Button>
      )}
      {/* A new verdict starts the form again, so that a reason for promoting never becomes one for overriding. */}
      {dialog === 'promote' && detail && (
        <PromoteDialog key={detail.gate.verdict} skill={skill} gate={detail.gate} onClose={onClose} />
      )}
      {dialog === 'roll-back' && detail && (
        <RollBackDialog skill={skill} restored={detail.promotedBefore} onClose={onClose} />
      )}
    </>
  )
}
