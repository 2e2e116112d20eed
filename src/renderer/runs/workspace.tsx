import { FlaskConical, Plus } from 'lucide-react'
import { useValue } from '../api/hooks'
import { ImportButtons } from '../import/import-buttons'
import { useCommands } from '../shell/commands'
import { hrefOf, navigate } from '../shell/location'
import { Button } from '../ui/button'
import { PaneHead, Split } from '../ui/layout'
import { Empty } from '../ui/states'
import { NewRun } from './performed/new-run'
import { RunDetail } from './run-detail'
import { RunList } from './run-list'

export function RunsWorkspace({ path: [key, tab] }: { path: string[] }) {
  const hasNoRuns = useValue('runs.list', { limit: 1 })?.total === 0
  const startNew = () => navigate(hrefOf('runs', 'new'))
  useCommands([{ id: 'new-run', title: 'New evaluator run', key: 'n', run: startNew }])
  const newButton = (
    <Button variant="quiet" icon={Plus} aria-label="New run" onClick={startNew}>
      New
    </Button>
  )
  if (key === 'new') return <NewRun />
  if (hasNoRuns) {
    return (
      <>
        <PaneHead title="Evaluator runs" actions={newButton} />
        <Empty icon={FlaskConical} title="No runs yet" actions={<ImportButtons />}>
          A run is five files: a scenario, a trace, a report, a candidate playbook and a verifier result. Drop a folder
          of them anywhere on this window, or perform a new one.
        </Empty>
      </>
    )
  }
  return (
    <Split list={<RunList selectedKey={key} tab={tab} newButton={newButton} />}>
      {key && <RunDetail key={key} runKey={key} tab={tab} />}
    </Split>
  )
}
