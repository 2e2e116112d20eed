import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { projectFile, seededRandom } from './measure.js'

/** Each sample with the number of its uses. */
const SAMPLES = {
  'two-skills-reject-interrupt': 2,
  'slash-and-tool': 2,
  'skill-with-subagent': 1,
  'dollar-substitution': 1,
  'command-without-base-dir': 1,
}
const REDACTED = '[redacted]'
const ID = /\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:agent_)?(?:msg|req|toolu)_\w{16,}|(?<="agentId":")\w+)/g
const LOADS_SKILL = /"name":"Skill"|Launching skill|Base directory for this skill|"sourceToolUseID"|<command-name>/

/**
 * Writes Claude Code transcripts up to a size, one in four with skills. The samples have had their text taken out, so
 * it is filled in from Assay's own code and docs. Gives what an import of the folder must find.
 */
export function writeTranscripts(folder, corpus, bytes) {
  const fill = filler()
  const samples = Object.entries(SAMPLES).map(([name, uses]) => {
    const text = readFileSync(join(corpus, 'samples', 'claude-code', `${name}.jsonl`), 'utf8')
    return { lines: text.trim().split('\n'), uses }
  })
  const written = { transcripts: 0, uses: 0, lines: 0, bytes: 0 }
  while (written.bytes < bytes) {
    const serial = written.transcripts++
    const sample = samples[serial % samples.length]
    const usesSkills = serial % 4 === 0
    const lines = sample.lines.filter((line) => usesSkills || !LOADS_SKILL.test(line))
    const text = lines.map((line) => `${JSON.stringify(fill(JSON.parse(withFreshIds(line, serial))))}\n`).join('')
    const project = join(folder, `project-${serial % 20}`)
    mkdirSync(project, { recursive: true })
    writeFileSync(join(project, `${/"sessionId":"([^"]+)/.exec(text)[1]}.jsonl`), text)
    written.uses += usesSkills ? sample.uses : 0
    written.lines += lines.length
    written.bytes += Buffer.byteLength(text)
  }
  return written
}

export function withFreshIds(line, serial) {
  return line.replace(ID, (id) => {
    const digits = createHash('sha256').update(`${serial} ${id}`).digest('hex')
    const start = id.lastIndexOf('_') + 1
    return id.slice(0, start) + id.slice(start).replace(/[^-]/g, (_, index) => digits[index])
  })
}

function filler() {
  const random = seededRandom()
  const [code, prose] = [textIn('src/main/evaluator', '.ts'), textIn('docs', '.md')]
  /** Lengths are spread evenly over their orders of magnitude, so most are short and a few are long. */
  const piece = (text, least, most) => {
    const length = Math.round(least * (most / least) ** random())
    const start = Math.floor(random() * (text.length - length))
    return text.slice(start, start + length)
  }
  const fill = (value) => {
    if (typeof value === 'string') return value.replace(REDACTED, () => piece(prose, 20, 1000))
    if (typeof value !== 'object' || value === null) return value
    if (value.type === 'tool_result' && value.content === REDACTED) value.content = piece(code, 100, 30_000)
    for (const key of Object.keys(value)) value[key] = fill(value[key])
    // The client writes a tool's output twice.
    const output = value.message?.content?.[0]?.content
    if (typeof value.toolUseResult === 'object' && typeof output === 'string') value.toolUseResult.stdout = output
    return value
  }
  return fill
}

function textIn(folder, extension) {
  const names = readdirSync(projectFile(folder), { recursive: true }).filter((name) => name.endsWith(extension))
  const text = names.sort().map((name) => readFileSync(projectFile(`${folder}/${name}`), 'utf8'))
  // These would make a file look as if it might load a skill.
  return text.join('\n').replace(/skill/gi, 'guide').replaceAll('<', '(')
}
