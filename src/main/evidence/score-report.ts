import { explain, idOf, targetIdOf } from './explain'
import type { Node } from './scoring/graph'
import type { PackScore } from './scoring/pack-score'
import { type Scores, weakestOf } from './scoring/r-eff'

/** An artifact's packs, or a pack by itself: those that count first, and the weakest first among them. */
export function packLines(node: Node, scores: Scores) {
  return (node.artifact.pack ? [node] : node.evidence)
    .map((pack) => ({ pack, counts: scores.counts(pack), ...(scores.ofPack(pack) as PackScore) }))
    .sort((a, b) => Number(b.counts) - Number(a.counts) || a.score - b.score || a.pack.index - b.pack.index)
}

/** A score in the shape that Forgeplan's scripts know, hence the snake case. */
export function scoreReport(node: Node, scores: Scores) {
  const { id, ref, workspace, title, kind, status } = node.artifact
  const { rEff, own, weakestPack, heldDownBy } = scores.of(node)
  const weakest = heldDownBy ?? weakestOf(node.dependencies, scores)
  return {
    id,
    ref,
    workspace,
    title,
    kind,
    status,
    r_eff: rEff,
    self_score: own,
    limiting_evidence: weakestPack && idOf(weakestPack),
    weakest_link: weakest && scores.through(weakest) < 1 ? targetIdOf(weakest) : null,
    held_down: heldDownBy !== null,
    explanation: explain(node, scores),
    breakdown: packLines(node, scores).map(
      ({ pack, verdict, cl, type, decay, score, counts, failedClosed, validUntil }) => ({
        id: idOf(pack),
        verdict,
        cl,
        type,
        decay,
        score,
        counted: counts,
        status: pack.artifact.status,
        valid_until: validUntil,
        flagged: failedClosed || pack.artifact.flags.length > 0,
      }),
    ),
  }
}
