import { explain } from './explain'
import { findNode, type Library } from './library'
import { scoreGraph } from './scoring/r-eff'
import { summaryOf } from './summary'

const MOST_LISTED = 50

/** How scores would move if some packs were retired and others renewed. Nothing is stored. */
export function whatIf(library: Library, { id, retire, renew }: { id: string; retire: string[]; renew: string[] }) {
  const { graph, moment, scores } = library
  const node = findNode(library, id)
  const [retired, renewed] = [retire, renew].map((ids) => new Set(ids.map((pack) => findNode(library, pack))))
  const supposed = scoreGraph(graph, moment, {
    isRetired: (pack) => Boolean(retired?.has(pack)),
    isRenewed: (pack) => Boolean(renewed?.has(pack)),
  })
  const others = graph.artifacts.filter((other) => other !== node && supposed.of(other).rEff !== scores.of(other).rEff)
  return {
    rEff: supposed.of(node).rEff,
    explanation: explain(node, supposed),
    othersMoved: others.length,
    others: others
      .slice(0, MOST_LISTED)
      .map((other) => ({ ...summaryOf(other, scores), supposedREff: supposed.of(other).rEff })),
  }
}
