import { expect, test } from 'vitest'
import { artifact, backed, ids, pack, workspace } from './workspace'

const AT_THE_LIMIT = { verdict: 'weakens', evidence_type: 'audit' }
const WORTHLESS = { verdict: 'weakens', congruence_level: 0 }
const REFUTES = { verdict: 'refutes' }
const on = (...targets) => ({ links: targets.map((id) => `depends_on ${id}`) })

test.each([
  ['a pack of exactly 0.3', 'ready', [backed('A', {}, AT_THE_LIMIT)]],
  ['a dependency of exactly 0.3', 'ready', [backed('A', on('B')), backed('B', {}, AT_THE_LIMIT)]],
  ['a deprecated refutation', 'ready', [backed('A'), pack('EVID-1', 'A', { ...REFUTES, status: 'deprecated' })]],
  ['a pack that scores 0 and does not refute', 'needs-evidence', [backed('A', {}, WORTHLESS)]],
  ['a refutation beside another 0', 'blocked', [backed('A', {}, WORTHLESS), pack('EVID-Z', 'A', REFUTES)]],
  ['a refutation two links down', 'blocked', [backed('A', on('B')), backed('B', on('C')), backed('C', {}, REFUTES)]],
  [
    'a refuted dependency beside a blind one',
    'blocked',
    [backed('A', on('B', 'C')), artifact('B'), backed('C', {}, REFUTES)],
  ],
  [
    'a refutation on the far side of a cycle',
    'blocked',
    [backed('A', on('B')), backed('B', on('C')), backed('C', on('B'), REFUTES)],
  ],
])('a decision with %s is %s', async (_, verdict, files) => {
  const { call } = await workspace(...files)
  expect((await call('get', { id: 'A' })).gate.verdict).toBe(verdict)
})

test('a decision whose id another file holds is blocked', async () => {
  const { call } = await workspace(backed('A'), artifact('A', { name: 'copy', status: 'draft' }))
  expect((await call('get', { id: 'shop:A~2' })).gate).toMatchObject({ verdict: 'blocked', limiting: 'lifecycle' })
})

test('both packs with one id count for an artifact that links to it', async () => {
  const { rEff } = await workspace(
    artifact('A', { links: ['based_on EVID-1'] }),
    pack('EVID-1', null, { name: 'one' }),
    pack('EVID-1', null, { name: 'two', verdict: 'weakens' }),
  )
  expect(await rEff('A')).toBe(0.5)
})

test('0.4 less a link is exactly 0.3, and a dependency that only ties does not hold a decision down', async () => {
  const { call } = await workspace(
    backed('A', { links: ['based_on B'] }),
    backed('B', {}, { verdict: 'weakens', congruence_level: 2 }),
    backed('TIED', on('A'), AT_THE_LIMIT),
  )
  expect((await call('score', { id: 'A' })).r_eff).toBe(0.3)
  expect(await call('score', { id: 'TIED' })).toMatchObject({
    r_eff: 0.3,
    explanation: expect.not.stringContaining('held down'),
  })
})

test('a pack that scores 0 when fresh has a decay factor of 1', async () => {
  const { call } = await workspace(backed('A', {}, { ...REFUTES, valid_until: '2020-01-01' }))
  expect((await call('score', { id: 'A' })).breakdown).toMatchObject([{ score: 0, decay: 1 }])
})

test.each([
  ['0.1', true, backed('A', { depth: 'deep', status: 'draft' }, { congruence_level: 0 })],
  ['0 from a dependency', false, backed('A', { depth: 'deep', status: 'draft', ...on('GONE') })],
])('a deep artifact with an R_eff of %s is activated: %s', async (_, activated, files) => {
  const { call } = await workspace(files)
  expect((await call('activate', { id: 'A' })).activated).toBe(activated)
})

test('every kind of decision can be a blind spot, and a retired pack is not listed as expired', async () => {
  const kinds = ['adr', 'epic', 'prd', 'problem', 'rfc', 'solution', 'spec']
  const { call } = await workspace(
    ...kinds.map((kind) => artifact(kind, { kind })),
    pack('EVID-1', 'adr', { status: 'superseded', valid_until: '2020-01-01' }),
  )
  const { blindSpots, expired } = await call('health')
  expect([ids(blindSpots), expired]).toEqual([kinds, []])
})

test('a decision that just reaches the threshold is listed as about to fall', async () => {
  const { call } = await workspace(backed('A', {}, { ...AT_THE_LIMIT, valid_until: '2026-06-10' }))
  expect(ids((await call('decay', { threshold: 0.3 })).falling)).toEqual(['A'])
})

test('packs with the same trouble share one next step', async () => {
  const expired = { valid_until: '2001-01-01' }
  const { call } = await workspace(
    artifact('A'),
    pack('EVID-1', 'A', expired),
    pack('EVID-2', 'A', expired),
    pack('EVID-3', 'A', WORTHLESS),
  )
  expect((await call('get', { id: 'A' })).gate.next).toEqual([
    'Supersede EVID-3 with a supporting pack from the same context (CL3).',
    'Repeat the check behind EVID-1 and EVID-2, and supersede each with the new result.',
  ])
})
