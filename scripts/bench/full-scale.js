import assert from 'node:assert/strict'
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { writeRuns } from './import-runs.js'
import { assay, DAY_MS, projectFile, seededRandom } from './measure.js'
import { withFreshIds } from './transcript-folder.js'

const SCALE = { skills: 10_000, calls: 1_000_000, artifacts: 10_000, packs: 50_000, runs: 5000, transcripts: 5000 }
const CALLS_PER_WRITE = 10_000

const SYLLABLES = 'ba ce di fo gu ha ji ko lu ma ne pi ro su ta ve wi xo yu za'.split(' ')

const random = seededRandom()
const below = (limit) => Math.floor(random() * limit)
/** Low numbers come up far more often, as common words and popular skills do. */
const skewedBelow = (limit) => Math.floor(random() ** 3 * limit)
const times = (length, make) => Array.from({ length }, (_, index) => make(index))
const word = (n) => [...(n + 400).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join('')
const words = (length) => times(length, () => word(skewedBelow(7000))).join(' ')
const daysFromNow = (days) => new Date(Date.now() + days * DAY_MS).toISOString()

/** One skill in five has three versions, with test results for each. */
const versionsOf = (skill) => (skill % 5 === 0 ? 3 : 1)

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

function writeSkills(folder) {
  for (let skill = 0; skill < SCALE.skills; skill++) {
    const description = skill % 200 === 199 ? '' : `Use for ${words(25)}.`
    const link = skill % 40 === 39 ? 'See [the notes](missing.md).' : ''
    for (let version = 1; version <= versionsOf(skill); version++) {
      write(
        join(folder, `skill-${skill}`, version === versionsOf(skill) ? 'SKILL.md' : `.versions/v${version}.md`),
        `---\nname: skill-${skill}\ndescription: ${description}\nversion: ${version}.0.0\n---\n${words(200)}\n${link}\n`,
      )
    }
  }
}

function writeTests(path) {
  const rows = times(SCALE.skills / 5, (nth) =>
    times(3, (version) =>
      times(12, (test) => `skill-${nth * 5},${version + 1}.0.0,case-${test},${random() < 0.93},1\n`),
    ),
  )
  write(path, `skill,version,case,passed,run\n${rows.flat(2).join('')}`)
}

/** A year of calls, to four skills in five. */
function writeCalls(path) {
  const call = (nth) => {
    const skill = skewedBelow(SCALE.skills * 0.8)
    const outcome = random() < 0.85 ? 'accepted' : random() < 0.6 ? 'corrected' : 'fallback'
    const at = daysFromNow(365 * (nth / SCALE.calls - 1))
    return `skill-${skill},${below(versionsOf(skill)) + 1}.0.0,${outcome},${at},${500 + below(4000)},${below(90) / 1000},${random() < 0.0002}\n`
  }
  write(path, 'skill,version,outcome,at,latency_ms,cost_usd,safety_denied\n')
  for (let done = 0; done < SCALE.calls; done += CALLS_PER_WRITE)
    appendFileSync(path, times(CALLS_PER_WRITE, (nth) => call(done + nth)).join(''))
}

/** The artifacts are one tree of dependencies, and a tenth of them have no pack. */
function writeWorkspace(folder) {
  const file = (id, kind, links, fields = '') =>
    `---\nid: ${id}\nkind: ${kind}\ntitle: ${words(6)}\nstatus: active\n${fields}links: ${JSON.stringify(links)}\n---\n${words(40)}\n`
  for (let n = 0; n < SCALE.artifacts; n++) {
    const links = n === 0 ? [] : [{ target: `PRD-${below(Math.ceil(n / 20))}`, relation: 'depends_on' }]
    write(join(folder, 'prds', `PRD-${n}.md`), file(`PRD-${n}`, 'prd', links))
  }
  for (let n = 0; n < SCALE.packs; n++) {
    const verdict = random() < 0.98 ? 'supports' : random() < 0.8 ? 'weakens' : 'refutes'
    const expiry = n % 2 === 0 ? `valid_until: ${daysFromNow(below(730) - 15).slice(0, 10)}\n` : ''
    const links = [{ target: `PRD-${below(SCALE.artifacts * 0.9)}`, relation: 'informs' }]
    const fields = `verdict: ${verdict}\ncongruence_level: ${random() < 0.9 ? 3 : 2}\nevidence_type: test\n${expiry}`
    write(join(folder, 'evidence', `EVID-${n}.md`), file(`EVID-${n}`, 'evidence', links, fields))
  }
}

/** The sample's sessions, again and again under other ids. */
function writeTranscripts(folder) {
  const sample = projectFile('resources/sample/transcripts/claude-code')
  const paths = readdirSync(sample, { recursive: true }).filter((path) => path.endsWith('.jsonl'))
  for (let nth = 0; nth < SCALE.transcripts; nth++) {
    const [path, copy] = [paths[nth % paths.length], Math.floor(nth / paths.length)]
    write(join(folder, withFreshIds(path, copy)), withFreshIds(readFileSync(join(sample, path), 'utf8'), copy))
  }
}

/** Fills a data folder through real imports, of files that it writes to `scratch`. Gives each import's time. */
export function buildFullScale(dataDir, scratch) {
  const sources = {
    skills: writeSkills,
    'tests.csv': writeTests,
    'calls.csv': writeCalls,
    'project/.forgeplan': writeWorkspace,
    transcripts: writeTranscripts,
    runs: (folder) => writeRuns(folder, SCALE.runs, (run, name) => `${run}/${name}`),
  }
  return Object.entries(sources).map(([name, writeSource]) => {
    writeSource(join(scratch, name))
    const start = performance.now()
    const { added } = assay(dataDir, 'import', join(scratch, name))
    assert.notDeepEqual(added, {})
    return { name, added: JSON.stringify(added), ms: Math.round(performance.now() - start) }
  })
}
