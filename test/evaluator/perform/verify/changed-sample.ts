import { expect } from 'vitest'
import { faultsOf, sampleOf } from '../../../support/verifying'

/** A sample whose changes fit in a table of cases: a pair in `files` replaces text, and `day` moves the run. */
export function changeableSample(id) {
  const { good, bad, situation, edit } = sampleOf(id)
  async function faults(text, { files = {}, day = undefined, settings = {} } = {}) {
    const changes = Object.entries(files).map(([path, change]) =>
      Array.isArray(change) ? edit(path, ...change) : { [path]: change },
    )
    const here = await situation(Object.assign({}, ...changes))
    return faultsOf(text, { ...here, day: day ?? here.day, settings: { ...here.settings, ...settings } })
  }
  return { good, bad, faults }
}

export const saying = (words) => expect.stringContaining(words)

export const closing = (command) =>
  `\n\n## Validation\n\n\`${command}\`\n\n## Rollback\n\nRevert the commit.\n\nMaintainer: tools group\n`
