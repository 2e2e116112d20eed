import { expect, test } from 'vitest'
import { importFile } from '../support/calls'
import { artifact, backed, ids, pack, workspace } from './workspace'

const expired = { valid_until: '2026-05-01' }

test('a pack that is linked from both ends counts once, and a link between packs is no evidence', async () => {
  const { call } = await workspace(
    artifact('A', { links: ['based_on EVID-1'] }),
    pack('EVID-1', 'A'),
    pack('EVID-2', 'EVID-1'),
  )
  expect(ids((await call('score', { id: 'A' })).breakdown)).toEqual(['EVID-1'])
  expect(ids((await call('health')).orphanPacks)).toEqual(['EVID-2'])
})

test('a retired pack keeps its own score, and is in no list of health', async () => {
  const { call, rEff } = await workspace(pack('EVID-1', null, { status: 'superseded', ...expired }))
  expect(await rEff('EVID-1')).toBe(0.1)
  expect(await call('health')).toMatchObject({ packs: 0, expired: [], orphanPacks: [] })
})

test('a pack that scores 0 without refuting leaves a decision at risk, and the weakest is listed first', async () => {
  const { call } = await workspace(
    backed('A', {}, expired),
    backed('B', {}, { verdict: 'weakens', congruence_level: 0 }),
  )
  expect((await call('health')).atRisk).toMatchObject([
    { id: 'B', rEff: 0, standing: 'at-risk' },
    { id: 'A', rEff: 0.1 },
  ])
})

test('replacing an expired pack is supposed to give a fresh one', async () => {
  const { call } = await workspace(backed('A', {}, expired))
  expect((await call('get', { id: 'A' })).improvement).toMatchObject({ rEff: 1, isEnough: true })
})

test('decay lists the soonest first, takes 30 days as soon, and sees a fall from the threshold itself', async () => {
  const { call } = await workspace(
    backed('A', {}, { valid_until: '2026-07-02' }),
    backed('B', {}, { valid_until: '2026-07-01' }),
    backed('C', {}, { valid_until: '2026-06-02', verdict: 'weakens', evidence_type: 'audit' }),
  )
  const { upcoming, expiring, falling } = await call('decay')
  expect([upcoming, expiring, falling].map(ids)).toEqual([['EVID-C', 'EVID-B', 'EVID-A'], ['EVID-C', 'EVID-B'], ['C']])
})

test('Review names an expired pack only while it is evidence for a live artifact or a skill', async () => {
  const { engine, call } = await workspace(
    backed('LIVE', {}, expired),
    backed('GONE', { status: 'deprecated' }, expired),
    pack('EVID-LOOSE', null, expired),
    pack('EVID-SKILL', null, expired),
  )
  await importFile(engine, 'calls.csv', 'skill,outcome\nsorter,accepted\n')
  await engine.call('gates.linkPack', { skill: 'sorter', pack: 'EVID-SKILL' })
  const { groups } = await engine.call('overview.queue', {})
  const lapsing = groups.find(({ id }) => id === 'evidence-expiring').items
  expect(lapsing.map(({ label }) => label)).toEqual(['EVID-LIVE', 'EVID-SKILL'])
  expect(ids((await call('health')).orphanPacks)).toEqual(['EVID-LOOSE'])
})

test('a bare id means its holder, and a rival is named by its place', async () => {
  const { call } = await workspace(artifact('A', { name: 'a', status: 'draft' }), artifact('A', { name: 'b' }))
  expect(await call('get', { id: 'a' })).toMatchObject({ ref: 'shop:A', status: 'active' })
  expect(await call('get', { id: 'shop:A~2' })).toMatchObject({ status: 'draft' })
})

test('a file that takes the id of something written in Assay comes before it', async () => {
  const { call, load } = await workspace(artifact('A'))
  const { id } = await call('addArtifact', { kind: 'prd', title: 'Written', workspace: 'shop' })
  await load('shop', artifact(id, { title: 'Filed' }))
  const { items } = await call('list', { query: id })
  expect(items.map(({ ref, title }) => [ref, title])).toEqual([
    [`shop:${id}`, 'Filed'],
    [`shop:${id}~2`, 'Written'],
  ])
})

test('an exported pack takes the place of the written one under any id', async () => {
  const { call, load } = await workspace(artifact('A'))
  const { id } = await call('addPack', { title: 'A trial', verdict: 'supports', level: 3, linkTo: ['A'] })
  const { text } = await call('export', { id })
  await load('shop', { '.forgeplan/evidence/trial.md': text.replaceAll(id, 'EVID-900') })
  expect(ids((await call('list', { show: 'packs' })).items)).toEqual(['EVID-900'])
})
