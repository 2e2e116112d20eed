export interface ChosenFile {
  /** From the chosen folder down, with `/` between names. */
  path: string
  file: File
}

/** Only the repository of a chosen folder is read, and none further down. */
export const isOwnGitDir = (gitDir: string): boolean => gitDir.split('/').length <= 2

/** The engine skips this, so sending it would only take time. */
const SKIPPED_FOLDER = 'node_modules'

export async function droppedFiles(data: DataTransfer): Promise<ChosenFile[]> {
  // All taken before the first await, after which the browser empties the transfer.
  const items = [...data.items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }))
  const chosen: ChosenFile[] = []
  const namesTaken = new Set<string>()
  for (const [index, { entry, file }] of items.entries()) {
    const name = entry?.name ?? file?.name ?? ''
    // Two dropped things can share a name when they come from different folders.
    const path = namesTaken.has(name) ? `${index + 1}/${name}` : name
    namesTaken.add(name)
    if (entry?.isDirectory) await collect(entry, path, chosen)
    else if (file) chosen.push({ path, file })
  }
  return chosen
}

async function collect(entry: FileSystemEntry, path: string, chosen: ChosenFile[]): Promise<void> {
  if (entry.isFile) {
    chosen.push({
      path,
      file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    })
    return
  }
  if (entry.name === SKIPPED_FOLDER || (entry.name === '.git' && !isOwnGitDir(path))) return
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  // A folder is listed in batches, and an empty one marks its end.
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    await Promise.all(batch.map((child) => collect(child, `${path}/${child.name}`, chosen)))
  }
}

export function pickFiles(kind: 'file' | 'files' | 'folder'): Promise<ChosenFile[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: kind !== 'file',
    webkitdirectory: kind === 'folder',
  })
  return new Promise((resolve) => {
    input.addEventListener('cancel', () => resolve([]))
    input.addEventListener('change', () => {
      const chosen = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }))
      resolve(chosen.filter(({ path }) => !path.split('/').includes(SKIPPED_FOLDER)))
    })
    input.click()
  })
}

export function download(name: string, content: BlobPart): string {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
  return name
}

/** `File.text` takes everything for UTF-8. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer())
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes)
}
