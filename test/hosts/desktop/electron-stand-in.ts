// The part of Electron that the desktop host uses, for tests under plain Node. Each piece is checked against
// Electron's own types (see stand-in.test.ts), but how it behaves is only our reading of Electron's documentation.
import { EventEmitter, once } from 'node:events'
import { existsSync } from 'node:fs'
import type * as Electron from 'electron'

type Methods<Whole, Name extends keyof Whole> = { [Key in Name]: Whole[Key] }
type IpcHandler = Parameters<Electron.IpcMain['handle']>[1]
type Frame = Pick<Electron.WebFrameMain, 'url'>

/** An event emitter with some members of `Whole`, each of the type that Electron gives it. */
function emitter<Whole>() {
  return <Name extends keyof Whole>(members: Methods<Whole, Name>) => Object.assign(new EventEmitter(), members)
}

/** What a test can arrange before the app starts. */
interface Machine {
  isPackaged?: boolean
  hasOtherInstance?: boolean
  /** As under Wayland. */
  paintsOnlyWhenShown?: boolean
  workArea?: Electron.Rectangle
}

/** What the host has done to Electron. */
interface Seen {
  paths: Record<string, string>
  lock?: { data: unknown; userData: string | undefined }
  schemes: Electron.CustomScheme[]
  protocols: Record<string, Parameters<Electron.Protocol['handle']>[1]>
  beforeRequest?: Parameters<Electron.WebRequest['onBeforeRequest']>[0]
  headersReceived?: Parameters<Electron.WebRequest['onHeadersReceived']>[0]
  permissionRequest?: Parameters<Electron.Session['setPermissionRequestHandler']>[0]
  permissionCheck?: Parameters<Electron.Session['setPermissionCheckHandler']>[0]
  windowOpen?: Parameters<Electron.WebContents['setWindowOpenHandler']>[0]
  spellchecker: { enabled: boolean; languages: string[] }
  menu?: unknown
  popups: unknown[]
  dialogs: unknown[]
  errorBoxes: string[]
  external: string[]
  reloads: number
  exitCode?: number
}

export function createElectron(machine: Machine = {}) {
  const { isPackaged = false, hasOtherInstance = false, paintsOnlyWhenShown = false, workArea } = machine
  const seen: Seen = {
    paths: {},
    schemes: [],
    protocols: {},
    spellchecker: { enabled: true, languages: ['en-US'] },
    popups: [],
    dialogs: [],
    errorBoxes: [],
    external: [],
    reloads: 0,
  }
  /** What the user chooses in the next dialog. No paths means Cancel. */
  const user = { paths: [] as string[], button: 0 }
  const ipcHandlers = new Map<string, IpcHandler>()
  const windows: BrowserWindow[] = []
  const rendererEvents = new EventEmitter()
  let isReady = false

  function assertReady(wanted: boolean, what: string): void {
    if (isReady !== wanted) throw new Error(`${what} must be used ${wanted ? 'after' : 'before'} the app is ready`)
  }

  /** Emits a cancellable event, and tells whether it was cancelled. */
  function isPrevented(target: EventEmitter, name: string, details: object = {}, ...rest: unknown[]): boolean {
    let prevented = false
    const event: Pick<Electron.Event, 'preventDefault'> = {
      preventDefault() {
        prevented = true
      },
    }
    target.emit(name, { ...event, ...details }, ...rest)
    return prevented
  }

  const defaultSession = {
    protocol: {
      handle(scheme, handler) {
        seen.protocols[scheme] = handler
      },
    } satisfies Partial<Electron.Protocol>,
    webRequest: {
      onBeforeRequest(listener: unknown) {
        seen.beforeRequest = listener as Seen['beforeRequest']
      },
      onHeadersReceived(listener: unknown) {
        seen.headersReceived = listener as Seen['headersReceived']
      },
    } satisfies Partial<Electron.WebRequest>,
    ...({
      setPermissionRequestHandler: (handler) => Object.assign(seen, { permissionRequest: handler }),
      setPermissionCheckHandler: (handler) => Object.assign(seen, { permissionCheck: handler }),
      setSpellCheckerEnabled: (enabled) => Object.assign(seen.spellchecker, { enabled }),
      setSpellCheckerLanguages: (languages) => Object.assign(seen.spellchecker, { languages }),
    } satisfies Partial<Electron.Session>),
  }

  function becomeReady(): void {
    isReady = true
    app.emit('session-created', defaultSession)
    app.emit('ready')
  }

  const app: EventEmitter & Partial<Omit<Electron.App, keyof EventEmitter>> = emitter<Electron.App>()({
    isPackaged,
    whenReady: async () => void (isReady || (await once(app, 'ready'))),
    getPath: (name) => seen.paths[name] ?? `/${name}`,
    setPath(name, path) {
      assertReady(false, 'setPath')
      if (!existsSync(path)) throw new Error(`${path} does not exist`)
      seen.paths[name] = path
    },
    setAppUserModelId() {},
    requestSingleInstanceLock(data) {
      seen.lock = { data, userData: seen.paths.userData }
      return !hasOtherInstance
    },
    quit() {
      if (!isPrevented(app, 'will-quit')) seen.exitCode = 0
    },
    exit(code) {
      seen.exitCode = code
    },
  })

  class BrowserWindow
    extends EventEmitter
    implements Partial<Omit<Electron.BrowserWindow, keyof EventEmitter | 'webContents'>>
  {
    readonly state = { shown: false, focused: false, minimized: false, maximized: false, destroyed: false }
    bounds: Electron.Rectangle
    readonly webContents = Object.assign(
      emitter<Electron.WebContents>()({
        send: (channel, ...args) => {
          if (this.state.destroyed) throw new Error('Object has been destroyed')
          rendererEvents.emit(channel, { sender: 'ipcRenderer' }, ...structuredClone(args))
        },
        reload: () => seen.reloads++,
        setWindowOpenHandler: (handler) => Object.assign(seen, { windowOpen: handler }),
      }),
      { mainFrame: { url: '' } satisfies Frame },
    )

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super()
      assertReady(true, 'BrowserWindow')
      const { x = 0, y = 0, width = 800, height = 600 } = options
      this.bounds = { x, y, width, height }
      windows.push(this)
      app.emit('web-contents-created', {}, this.webContents)
    }

    async loadURL(url: string) {
      this.webContents.mainFrame.url = url
      if (!paintsOnlyWhenShown) this.emit('ready-to-show')
      this.webContents.emit('did-finish-load')
    }

    close() {
      this.emit('close')
      this.state.destroyed = true
      this.webContents.emit('destroyed')
      app.emit('window-all-closed')
    }

    show = () => Object.assign(this.state, { shown: true })
    focus = () => Object.assign(this.state, { focused: true })
    maximize = () => Object.assign(this.state, { maximized: true })
    restore = () => Object.assign(this.state, { minimized: false })
    isMaximized = () => this.state.maximized
    isMinimized = () => this.state.minimized
    isDestroyed = () => this.state.destroyed
    getNormalBounds = () => this.bounds
  }

  function display(): Electron.Display {
    assertReady(true, 'screen')
    return { workArea: workArea ?? { x: 0, y: 0, width: 1920, height: 1080 } } as Electron.Display
  }

  /** Sends a message as a frame would, through the structured clone that IPC applies both ways. */
  async function invokeFrom(senderFrame: Frame | null | undefined, channel: string, ...args: unknown[]) {
    const handler = ipcHandlers.get(channel)
    if (!handler) throw new Error(`No handler registered for '${channel}'`)
    return structuredClone(await handler({ senderFrame } as Electron.IpcMainInvokeEvent, ...structuredClone(args)))
  }

  const main = {
    app,
    BrowserWindow,
    session: { defaultSession },
    nativeTheme: { shouldUseDarkColors: false } satisfies Partial<Electron.NativeTheme>,
    screen: { getAllDisplays: () => [display()], getPrimaryDisplay: display } satisfies Partial<Electron.Screen>,
    ipcMain: { handle: (channel, handler) => ipcHandlers.set(channel, handler) } satisfies Partial<Electron.IpcMain>,
    shell: { openExternal: async (url) => void seen.external.push(url) } satisfies Partial<Electron.Shell>,
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        assertReady(false, 'registerSchemesAsPrivileged')
        seen.schemes = schemes
      },
    } satisfies Partial<Electron.Protocol>,
    Menu: {
      buildFromTemplate: (items) => ({ items, popup: () => void seen.popups.push(items) }) as Electron.Menu,
      setApplicationMenu: (menu) => Object.assign(seen, { menu: menu?.items }),
    } satisfies Partial<typeof Electron.Menu>,
    dialog: {
      // Before that, Linux only writes to stderr.
      showErrorBox: (_title, content) => isReady && seen.errorBoxes.push(content),
      showMessageBox: async () => ({ response: user.button, checkboxChecked: false }),
      async showOpenDialog(...args: unknown[]) {
        seen.dialogs.push(args.at(-1))
        return { canceled: user.paths.length === 0, filePaths: user.paths }
      },
      async showSaveDialog(...args: unknown[]) {
        seen.dialogs.push(args.at(-1))
        return { canceled: user.paths.length === 0, filePath: user.paths[0] ?? '' }
      },
    } satisfies Partial<Electron.Dialog>,
  }

  /** What `require('electron')` gives a preload, on a freshly loaded page whose `window` is `page`. */
  function loadRenderer(page: Record<string, unknown>) {
    rendererEvents.removeAllListeners()
    return {
      contextBridge: {
        exposeInMainWorld: (name, api) => Object.assign(page, { [name]: api }),
      } satisfies Partial<Electron.ContextBridge>,
      ipcRenderer: {
        invoke: (channel, ...args) => invokeFrom(windows[0]?.webContents.mainFrame, channel, ...args),
        on: (channel, listener) => rendererEvents.on(channel, listener) as Electron.IpcRenderer,
      } satisfies Partial<Electron.IpcRenderer>,
      webUtils: { getPathForFile: (file) => `/dropped/${file.name}` } satisfies Partial<Electron.WebUtils>,
    }
  }

  return { main, becomeReady, loadRenderer, seen, user, windows, ipcHandlers, invokeFrom, isPrevented }
}
