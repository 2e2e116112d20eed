import { importPicked, loadSample } from '../import/store'
import { queueHref } from '../usage/links'
import { useAppWideCommands } from './commands'
import { hrefOf, navigate } from './location'
import { setTheme, useShell } from './store'
import { WORKSPACES } from './workspaces'

/** The commands that work everywhere. The desktop's menus send the same ids. */
export function useAppCommands(): void {
  useAppWideCommands([
    ...WORKSPACES.map(({ id, title }, index) => ({
      id: `go-${id}`,
      title: `Go to ${title}`,
      key: String(index + 1),
      run: () => navigate(hrefOf(id)),
    })),
    { id: 'import-folder', title: 'Import a folder…', key: 'i', run: () => importPicked('folder') },
    { id: 'import-files', title: 'Import files…', run: () => importPicked('files') },
    { id: 'read-transcripts', title: 'Read transcripts…', run: () => navigate(hrefOf('usage')) },
    { id: 'confirm-uses', title: 'Confirm inferred outcomes', key: 'q', run: () => navigate(queueHref()) },
    { id: 'edit-prices', title: 'Edit prices', run: () => navigate(hrefOf('settings', 'prices')) },
    { id: 'load-sample', title: 'Load sample data', run: loadSample },
    { id: 'go-back', title: 'Go back', key: '[', run: () => history.back() },
    { id: 'go-forward', title: 'Go forward', key: ']', run: () => history.forward() },
    { id: 'theme-light', title: 'Use the light theme', run: () => setTheme('light') },
    { id: 'theme-dark', title: 'Use the dark theme', run: () => setTheme('dark') },
    { id: 'theme-system', title: "Use the system's theme", run: () => setTheme('system') },
    {
      id: 'open-palette',
      title: 'Search and commands',
      key: '?',
      run: () => useShell.setState({ isPaletteOpen: true }),
    },
    ...WORKSPACES.flatMap(({ id, title, views = {} }) =>
      Object.entries(views).map(([view, label]) => ({
        id: `go-${id}-${view}`,
        title: `Go to ${title}: ${label}`,
        run: () => navigate(hrefOf(id, view)),
      })),
    ),
  ])
}
