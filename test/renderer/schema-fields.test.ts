import { expect, test } from 'vitest'
import { CONTRACT_KINDS, jsonSchemaOf } from '../../src/main/contracts'
import { alternativesOf, fieldsOf } from '../../src/renderer/contracts/schema-fields'

const rowsOf = (kind) => fieldsOf(jsonSchemaOf(kind)).map(({ name, holds, isRequired }) => [name, holds, isRequired])

test("required fields come first, and those of a list's items follow the list", () => {
  expect(rowsOf('plan')).toEqual([
    ['goal', 'string', true],
    ['steps', 'list of object', true],
    ['steps[].id', 'string | integer', true],
    ['steps[].action', 'string', true],
    ['steps[].arguments', 'object', false],
    ['steps[].depends_on', 'list of string | integer', false],
    ['version', 'string', false],
    ['request_id', 'string', false],
  ])
})

test('keywords are listed, and so are fields of which one is needed', () => {
  expect(rowsOf('agent-response')).toContainEqual(['mode', '"direct" | "skill" | "tool"', false])
  expect(alternativesOf(jsonSchemaOf('skill-improve'))).toEqual(['description', 'prompt'])
})

test('every field of every contract says what it holds', () => {
  expect(CONTRACT_KINDS.flatMap(rowsOf).filter(([, holds]) => holds === '')).toEqual([])
})
