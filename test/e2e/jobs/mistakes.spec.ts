import { expect, test } from '../app'
import { keysOf } from './keys'

test('the wrong version is promoted, Review says so, and it is rolled back', async ({ app }) => {
  const { page } = app
  const keys = keysOf(page)
  const dialog = page.getByRole('dialog')
  await app.loadSample()
  await keys.palette('sql-migrations')
  const version = page.getByRole('combobox', { name: 'Version', exact: true })
  await keys.tabTo(version)
  await keys.press('ArrowDown')
  await expect(page.getByRole('heading', { name: 'Ready' })).toBeVisible()
  await keys.expectFocusOn(version)
  await keys.choose(page.getByRole('button', { name: 'Promote…' }))
  await expect(dialog).toContainText('This is not the newest version: version 3 is.')
  await keys.press('Control+Enter')
  await expect(page.getByText('Version 2 was promoted')).toBeVisible()

  await keys.palette('sql-migrations')
  await expect(page.getByRole('heading', { name: 'Blocked' })).toBeVisible()
  await expect(page.getByText('This verdict leaves out')).toHaveText(/of version 3 and \d+ of version 2/)
  await keys.press('p')
  await expect(dialog).toContainText(/takes the place of version 2.*override.*It scores 0.61/)
  await keys.type('Needed for the release')
  await app.expectAccessible()
  await keys.press('Control+Enter')
  await expect(page.getByText('Version 3 was promoted by override')).toBeVisible()

  await keys.press('1')
  const worst = page
    .getByRole('region', { name: /most need attention/ })
    .getByRole('link')
    .first()
  await expect(worst).toContainText(/sql-migrations.*version 3 · promoted/)
  await keys.press('j')
  await keys.press('Enter')
  await expect(page.getByRole('heading', { name: 'Blocked' })).toBeVisible()
  await keys.press('x')
  await expect(dialog).toContainText('Version 2 will be promoted.')
  await keys.press('Control+Enter')
  await expect(page.getByText('Version 2 was promoted')).toBeVisible()

  await keys.palette('Go to Activity')
  await expect(page.getByRole('option')).toContainText([/Rolled back/, /Promoted.*override/, /Promoted/])

  // Only the promotion that stands can be rolled back from its entry.
  const rollBack = page.getByRole('button', { name: 'Roll back…' })
  await keys.press('j')
  await expect(page.getByRole('heading', { name: /^Promoted.*version 3/ })).toBeVisible()
  await expect(rollBack).toHaveCount(0)
  await keys.press('j')
  await keys.choose(rollBack)
  await keys.press('Control+Enter')
  await expect(app.notice).toContainText('No version is promoted now.')
  await expect(rollBack).toHaveCount(0)
})

test('the wrong folder is imported and undone, and the library is as it was', async ({ app }) => {
  const { page } = app
  const keys = keysOf(page)
  await app.loadSample()
  const library = () => JSON.parse(app.command('skills', '--json').stdout)
  const before = library()
  await app.drop(
    app.folder('other-team', {
      'stray/SKILL.md': '---\nname: stray\n---\nBelongs to another team.\n',
      'calls.csv': `skill,outcome\n${'release-notes,fallback\n'.repeat(60)}`,
    }),
  )
  const ranked = page.getByRole('region', { name: /most need attention/ })
  await expect(ranked).toContainText(/release-notes.*stray/)

  await keys.palette('Undo the last import')
  await expect(page.getByRole('dialog', { name: 'Undo the import of other-team' })).toContainText('60 calls')
  await app.expectAccessible()
  await keys.choose(page.getByRole('button', { name: 'Undo import' }))
  await expect(app.notice).toContainText('was undone')
  await expect(ranked).not.toContainText(/release-notes|stray/)
  expect(library()).toEqual(before)
})
