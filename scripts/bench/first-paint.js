import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { findChromium, OFFLINE_FLAGS } from '../chromium.js'
import { buildFullScale } from './full-scale.js'
import { assay, DAY_MS, median, projectFile, row } from './measure.js'

const LIMIT = 2
const REPEATS = Number(process.env.ASSAY_REPEATS ?? 3)

const LIST = '.list-row'
const DETAIL = '.split-detail .body-content > *'

/** Each screen's address, and what is on it once it has its content. */
const screensOf = ({ skill, artifact }) => ({
  review: ['review', '.card-row'],
  skills: ['skills', LIST],
  findings: ['skills/findings', '.body-content > *'],
  skill: [`skills/item/${skill}`, LIST, '.gate'],
  calls: [`skills/item/${skill}/calls`, LIST, DETAIL],
  usage: ['usage', '.body-content > *, .empty'],
  evidence: ['evidence', LIST, DETAIL],
  decay: ['evidence/decay', LIST, DETAIL],
  artifact: [`evidence/item/${artifact}`, LIST, DETAIL],
  runs: ['runs', LIST, '.gate'],
  contracts: ['contracts', '.body-content > *'],
  activity: ['activity/imports', LIST, DETAIL],
  settings: ['settings', '.body-content input'],
})

async function serve(dataDir, flags = []) {
  const probe = ['--require', projectFile('scripts/bench/report-stall.cjs')]
  const args = [...probe, projectFile('bin/assay.js'), 'serve', '--data-dir', dataDir, ...flags]
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] })
  const { url, token } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0])
  const stall = async () => server.send('') && (await once(server, 'message'))[0]
  await stall()
  return {
    url,
    token,
    stall,
    async call(name, input) {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
      const response = await fetch(new URL(`/api/invoke/${name}`, url), {
        method: 'POST',
        headers,
        body: JSON.stringify(input),
      })
      assert.equal((await response.json()).ok, true)
    },
    stop: () => server.kill() && once(server, 'exit'),
  }
}

/** From the start of navigation to the frame that has the content and nothing still loading. */
async function paint(browser, { url, token }, [address, ...selectors]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
  await page.addInitScript((key) => sessionStorage.setItem('assay-token', key), token)
  await page.goto(new URL(`#/${address}`, url).href, { waitUntil: 'commit' })
  const painted = await page.waitForFunction(
    (wanted) =>
      wanted.every((selector) => document.querySelector(selector)) &&
      !document.querySelector('.loading, .failed') &&
      performance.now(),
    selectors,
    { timeout: 120_000 },
  )
  const ms = await painted.jsonValue()
  await page.close()
  return ms
}

let daysAhead = 0

/** Times one screen in each situation. The writes go to a server that has shown it already. */
async function situations(browser, { dataDir, skill, artifact }, screen) {
  const times = {}
  const server = await serve(dataDir)
  let stall
  try {
    times['at start'] = await paint(browser, server, screen)
    await server.call('calls.record', { skill, event: 'success' })
    times['after a call'] = await paint(browser, server, screen)
    await server.call('evidence.addPack', { title: 'A test', verdict: 'supports', level: 3, linkTo: [artifact] })
    times['after a pack'] = await paint(browser, server, screen)
    stall = await server.stall()
  } finally {
    await server.stop()
  }
  const later = await serve(dataDir, [
    '--as-of',
    new Date(Date.now() + ++daysAhead * DAY_MS).toISOString().slice(0, 10),
  ])
  times['on a new day'] = await paint(browser, later, screen).finally(later.stop)
  return { times, stall }
}

/** A folder named by ASSAY_FULL_SCALE is built once and kept. It is measured in a copy. */
function fullScale(folder) {
  const kept = process.env.ASSAY_FULL_SCALE
  const [built, dataDir] = [kept ?? join(folder, 'full'), join(folder, 'full')]
  if (!existsSync(join(built, 'assay.sqlite'))) console.table(buildFullScale(built, join(folder, 'sources')))
  if (kept) cpSync(kept, dataDir, { recursive: true })
  return { dataDir, skill: 'skill-0', artifact: 'PRD-10' }
}

/** Leaves the folder as any import does. */
function importOneCall({ dataDir, skill }, folder) {
  const log = join(folder, 'one-call.csv')
  writeFileSync(log, `skill,outcome,at\n${skill},accepted,${new Date().toISOString()}\n`)
  assert.deepEqual(assay(dataDir, 'import', log).added, { calls: 1 })
}

export const firstPaint = {
  name: 'first-paint',
  async run(folder) {
    const sample = { dataDir: join(folder, 'sample'), skill: 'pdf-tables', artifact: 'ADR-001' }
    assay(sample.dataDir, 'import', '--sample')
    const libraries = [fullScale(folder), sample]
    const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS })
    const rows = {}
    let stall = 0
    try {
      for (const name of process.env.ASSAY_SCREENS?.split(',') ?? Object.keys(screensOf(sample))) {
        const [full, small] = [[], []]
        for (let repeat = 0; repeat < REPEATS; repeat++) {
          for (const library of libraries) {
            importOneCall(library, folder)
            const measured = await situations(browser, library, screensOf(library)[name])
            ;(library === sample ? small : full).push(measured.times)
            if (library !== sample) stall = Math.max(stall, measured.stall)
          }
        }
        for (const situation of Object.keys(full[0])) {
          const [time, baseline] = [full, small].map((runs) => median(runs.map((times) => times[situation])))
          rows[`${name}, ${situation}`] = row(time, baseline, time / baseline, LIMIT)
        }
      }
    } finally {
      await browser.close()
    }
    return { ...rows, 'longest stall of the main thread': { measured: Math.round(stall) } }
  },
}
