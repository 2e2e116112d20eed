import './shell.css'
import { Suspense, useEffect } from 'react'
import { DropZone } from '../import/drop-zone'
import { UndoDialog } from '../import/undo-dialog'
import { ReportDialog } from '../reports/report-dialog'
import { ErrorBoundary } from '../ui/error-boundary'
import { Notices } from '../ui/notices'
import { Gone, Loading } from '../ui/states'
import { useAppCommands } from './app-commands'
import { useClippedTextTitles } from './clipped-text'
import { useShortcuts } from './commands'
import { useFocusOnArrival } from './focus'
import { useHostEvents } from './host-events'
import { useLocation } from './location'
import { Palette } from './palette'
import { Sidebar } from './sidebar'
import { useShell } from './store'
import { WORKSPACES } from './workspaces'

export function App() {
  const address = useLocation()
  const [workspaceId = WORKSPACES[0].id, ...path] = address
  const workspace = WORKSPACES.find(({ id }) => id === workspaceId)
  const { isPaletteOpen, isConnected } = useShell()
  useAppCommands()
  useShortcuts()
  useHostEvents()
  useFocusOnArrival(address)
  useClippedTextTitles()
  useEffect(() => {
    document.title = workspace ? `${workspace.title} · Assay` : 'Assay'
  }, [workspace])

  return (
    <div className="shell">
      <Sidebar current={workspaceId} />
      <main className="shell-main" tabIndex={-1}>
        {!isConnected && (
          <p className="shell-offline" data-tone="warn" role="alert">
            This page has lost touch with Assay, so what it shows may be out of date.
          </p>
        )}
        <ErrorBoundary key={workspaceId} address={address.join('/')}>
          <Suspense fallback={<Loading />}>
            {workspace ? <workspace.screen path={path} /> : <Gone>Assay has no screen at this address.</Gone>}
          </Suspense>
        </ErrorBoundary>
      </main>
      <DropZone />
      <Notices />
      <ReportDialog />
      <UndoDialog />
      {isPaletteOpen && <Palette />}
    </div>
  )
}
