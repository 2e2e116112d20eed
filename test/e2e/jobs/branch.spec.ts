import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { repositoryAt } from '../../support/repository'
import { writeFiles } from '../../support/scratch'
import { expect, inElectron, test } from '../app'
import { keysOf } from './keys'

const SKILLS = join(import.meta.dirname, '..', '..', '..', 'resources', 'sample', 'library', 'skills')
const NAMES = ['changelog-writer', 'commit-messages', 'incident-timeline', 'pdf-tables', 'sql-migrations']

const sample = (name, edit = (text) => text) => ({
  [`skills/${name}/SKILL.md`]: edit(readFileSync(join(SKILLS, name, 'SKILL.md'), 'utf8')),
})
const everySkill = (edit = undefined) => Object.assign({}, ...NAMES.map((name) => sample(name, edit)))
const withAStep = (text) => `${text}\nSay what you checked.\n`

/** Eight cases, the first `failing` of which fail. */
function results(name, run, failing = 0) {
  const rows = Array.from({ length: 8 }, (_, place) => `${name},case-${place},${place >= failing},${run}\n`)
  return { [`results/${name}-${run}.csv`]: `skill,case,passed,run\n${rows.join('')}` }
}

/** The branch edits five skills: one gets worse, one loses its description, one holds up, and two are not tested. */
function repositoryIn(folder) {
  const repository = repositoryAt(folder)
  repository.commit(everySkill())
  repository.commit({ ...results('pdf-tables', 1), ...results('sql-migrations', 1) })
  repository.git('checkout', '-b', 'tidy')
  repository.commit({
    ...everySkill(withAStep),
    ...sample('commit-messages', (text) => withAStep(text.replace(/^description:.*\n/m, ''))),
  })
  repository.commit({ ...results('pdf-tables', 2), ...results('sql-migrations', 2, 6) })
  return repository
}

test('a branch of five skills gives a comment, and following a next step changes a verdict', async ({ app }) => {
  const { page } = app
  const keys = keysOf(page)
  const repository = repositoryIn(app.folder('library', {}))

  await keys.press('b')
  if (!inElectron) await expect(page.getByRole('dialog')).toContainText('npx assay import PATH')
  await app.expectAccessible()
  app.command('import', repository.root)
  await expect(page.getByLabel('Base')).toHaveValue('main')
  await app.expectAccessible()
  await keys.press('Enter')

  const verdicts = page.getByRole('list', { name: 'Verdicts' }).locator('summary.card-row')
  await expect(verdicts).toContainText([
    /Blocked.*sql-migrations.*Next: Fix what fails in case-0/,
    /Blocked.*commit-messages.*Next:.*description/,
    /Ready.*pdf-tables/,
  ])
  await expect(page.getByRole('list', { name: 'Not measured since they changed' })).toContainText(
    /changelog-writer.*Next: Run 5 test cases.*incident-timeline/,
  )
  await keys.press('r')
  await expect(page.getByRole('region', { name: 'Report' })).toContainText('Blocked')
  await keys.expectFocusOn(page.getByRole('button', { name: 'Copy' }))
  await keys.press('Enter')
  await expect(page.getByText('Copied.')).toBeVisible()
  const comment = await app.clipboard()
  expect(comment).toMatch(/^<!-- assay/)
  for (const name of NAMES) expect(comment).toContain(name)
  await keys.press('Escape')

  await keys.choose(verdicts.first())
  await app.expectAccessible()
  await keys.choose(page.getByRole('link', { name: 'Open its tests' }))
  const rows = page.getByRole('table', { name: 'Cases by version' }).getByRole('row')
  await expect(rows.filter({ hasText: 'newly failing' })).toHaveCount(6)
  await app.expectAccessible()
  await keys.press('[')
  await keys.expectFocusOn(verdicts.first())
  await expect(page.getByRole('link', { name: 'Open its tests' })).toBeVisible()

  repository.commit(sample('sql-migrations', (text) => `${text}\nKeep every step reversible.\n`))
  repository.commit(results('sql-migrations', 3))
  writeFiles(repository.root, sample('commit-messages', withAStep))
  await keys.press('b')
  await expect(app.notice).toContainText('sql-migrations went from “blocked” to “ready”.')
  await expect(app.notice).toContainText('commit-messages went from “blocked” to “needs evidence”.')
  await expect(verdicts).toContainText([/Ready.*pdf-tables/, /Ready.*sql-migrations/])
})
