import { expect, test } from '../app'
import { keysOf } from './keys'

test.use({ asOf: '2026-12-25' })

test('find why a decision scores 0.1, replace its weak evidence and activate it, from the keyboard', async ({
  app,
}) => {
  const { page } = app
  const keys = keysOf(page)
  const [dialog, rEff] = [page.getByRole('dialog'), page.getByRole('figure', { name: 'R_eff' })]
  await app.loadSample()

  await keys.palette('PRD-002')
  await expect(rEff).toContainText('0.10')
  await expect(page.getByRole('region', { name: 'Score', exact: true })).toContainText(/weakest pack, EVID-011.*CL0/)
  await keys.choose(page.getByRole('row', { name: /EVID-011/ }).getByRole('button', { name: /^line/ }))
  await expect(dialog).toContainText('Production is a busy PostgreSQL cluster')
  await keys.press('Escape')

  await keys.press('p')
  await expect(dialog.getByRole('button', { name: 'Activate anyway' })).toBeVisible()
  await keys.press('Escape')

  await keys.press('s')
  await expect(dialog).toContainText('takes over its links, to PRD-002')
  await keys.tabTo(dialog.getByLabel('Title'))
  await keys.type('Unattended migrations on a copy of production')
  await keys.tabTo(dialog.getByLabel('Verdict'))
  await keys.type('Supports')
  await keys.tabTo(dialog.getByLabel('Congruence'))
  await keys.type('CL3')
  await keys.tabTo(dialog.getByLabel('no longer holds'))
  await keys.type('An empty SQLite file says nothing of PostgreSQL')
  await app.expectAccessible()
  await keys.press('ControlOrMeta+Enter')
  await expect(app.notice).toContainText('PRD-002: 0.10 → 1.00')
  await expect(rEff).toContainText('1.00')
  await expect(page.getByRole('row', { name: /EVID-011/ })).toContainText('not counted')

  await keys.press('p')
  await expect(dialog).toContainText('R_eff is 1.00 today')
  await keys.choose(dialog.getByRole('button', { name: 'Activate' }))
  await expect(app.notice).toContainText('PRD-002 is active.')
  await keys.palette('Go to Activity')
  await expect(page.getByRole('heading', { name: /^Activated: PRD-002/ })).toBeVisible()
  await expect(page.getByRole('heading', { name: 'Ready' })).toBeVisible()
})
