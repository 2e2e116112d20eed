import { idOf } from './explain'
import { isLive, type Node } from './scoring/graph'
import type { PackScore } from './scoring/pack-score'
import type { Scores } from './scoring/r-eff'
import { summaryOf } from './summary'

export const EXPIRING_WITHIN_DAYS = 30

/** The packs among the nodes that have expired, and those with a last day no further off than given. Soonest first. */
export function expiriesAmong(nodes: Node[], scores: Scores, withinDays: number) {
  const dated: { node: Node; daysLeft: number; isExpired: boolean }[] = []
  for (const node of nodes) {
    const { daysLeft = null, isExpired = false } = scores.ofPack(node) ?? {}
    if (isExpired || (daysLeft !== null && daysLeft <= withinDays))
      dated.push({ node, daysLeft: daysLeft ?? 0, isExpired })
  }
  dated.sort((a, b) => a.daysLeft - b.daysLeft)
  return {
    expired: dated.filter(({ isExpired }) => isExpired).map(({ node }) => node),
    expiring: dated.filter(({ isExpired }) => !isExpired).map(({ node }) => node),
  }
}

/** The ids of the live artifacts, and the skill versions, that a pack is evidence for. */
const supportedBy = ({ evidence, artifact }: Node): string[] =>
  evidence
    .filter(isLive)
    .map(idOf)
    .concat(artifact.skillVersions ?? [])

export function datedPack(node: Node, scores: Scores) {
  const { validUntil, daysLeft, isExpired } = scores.ofPack(node) as PackScore
  return Object.assign(summaryOf(node, scores), { validUntil, daysLeft, isExpired, supports: supportedBy(node) })
}
