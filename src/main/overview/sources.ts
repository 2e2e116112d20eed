import { runOverview } from '../evaluator/overview'
import { evidenceOverview } from '../evidence/overview'
import { importOverview } from '../import/overview'
import { linkOverview } from '../links/overview'
import { skillOverview } from '../skills/overview'
import { useOverview } from '../transcripts/overview'
import type { OverviewSource } from './source'

/** In the order that Review shows them. */
export const overviewSources: OverviewSource[] = [
  importOverview,
  skillOverview,
  useOverview,
  runOverview,
  evidenceOverview,
  linkOverview,
]
