import { expect, test } from 'vitest'
import { shippedNames } from '../../../src/main/evaluator/perform/scenarios'
import { scratchDir } from '../../support/engine'
import { writeFiles } from '../../support/scratch'

test('what a file manager leaves in a shipped folder is no scenario and no candidate', () => {
  const folder = writeFiles(scratchDir(), { 'b/scenario.json': '', 'a.md': '', '.DS_Store': '', '._a.md': '' })
  expect(shippedNames(folder)).toEqual(['a.md', 'b'])
})
