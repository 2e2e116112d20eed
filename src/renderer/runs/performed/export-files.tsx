import { Download } from 'lucide-react'
import { useValue } from '../../api/hooks'
import { host } from '../../host'
import { Button } from '../../ui/button'
import { Section } from '../../ui/layout'
import { notifyFailure, notifySaved } from '../../ui/notices'

export function ExportFiles({ runKey }: { runKey: string }) {
  const files = useValue('evaluations.files', { key: runKey })?.files ?? []
  return (
    <Section title="Save the run's files" note="In the public format. Together they import and audit as this run.">
      <div className="row wrap">
        {files.map((file) => (
          <Button key={file.name} icon={Download} onClick={() => host.save(file).then(notifySaved, notifyFailure)}>
            {file.name}
          </Button>
        ))}
      </div>
    </Section>
  )
}
