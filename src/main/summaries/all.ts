import { skillPackSummary } from '../evidence/skill-packs'
import { fileSummary, graphSummary } from '../evidence/summaries'
import { skillDigests } from '../skills/digests'
import { findingsSummary } from '../skills/findings/library'
import type { Summary } from './summary'

/** Each comes after those that it is made from. */
export const summaries: Summary<unknown>[] = [
  fileSummary,
  graphSummary,
  skillPackSummary,
  findingsSummary,
  skillDigests,
]
