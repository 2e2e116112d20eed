import { type Artifact, isRetired, type Link } from '../model'
import { dependenciesFirst } from './cycles'
import type { Traits, Wiring } from './wiring'

/** Most lists of most nodes stay empty, so they all start as this one. */
const NONE: never[] = []
Object.freeze(NONE)

export class Node {
  /** For an artifact, its packs; for a pack, its artifacts. Whichever end made the link, and retired or not. */
  evidence: Node[] = NONE
  dependencies: Dependency[] = NONE
  dependents: Dependency[] = NONE
  /** Links to other artifacts that R_eff passes over. */
  skipped: { link: Link; target: Node; why: string }[] = NONE
  /** Links to it that R_eff passes over. */
  skippedBy: { link: Link; source: Node; why: string }[] = NONE

  constructor(
    /** Its place in `Graph.nodes`. */
    readonly index: number,
    readonly traits: Traits,
    private readonly artifactAt: (index: number) => Artifact,
  ) {}

  /** Read when first asked for. What goes over every node keeps to `traits` where it can. */
  get artifact(): Artifact {
    return this.artifactAt(this.index)
  }

  get isShadowed(): boolean {
    return this.traits.isShadowed
  }
}

export interface Dependency {
  source: Node
  link: Link
  /** Null where nothing has that id. */
  target: Node | null
  penalty: number
}

export interface Graph {
  nodes: Node[]
  /** All but the packs. */
  artifacts: Node[]
  /** The same, in groups that are each a cycle or one node. A group comes after all that it depends on. */
  groups: Node[][]
  brokenLinks: { source: Node; link: Link }[]
  /** The claimants of each id that has several, its holder first. */
  duplicates: Node[][]
}

export const isLive = ({ traits }: Node): boolean => !traits.isShadowed && !isRetired(traits)

export function graphOf(wiring: Wiring, artifactAt: (index: number) => Artifact): Graph {
  const nodes = wiring.traitsAt.map((place, index) => new Node(index, wiring.traits[place] as Traits, artifactAt))
  const nodeAt = (index: number) => nodes[index] as Node
  wiring.evidence.packs.forEach((index, nth) => {
    const [pack, subject] = [nodeAt(index), nodeAt(wiring.evidence.subjects[nth] as number)]
    pack.evidence = added(pack.evidence, subject)
    subject.evidence = added(subject.evidence, pack)
  })
  for (const { link, penalty, ...ends } of wiring.dependencies) {
    const [source, target] = [nodeAt(ends.source), ends.target === null ? null : nodeAt(ends.target)]
    const dependency = { source, link, target, penalty }
    source.dependencies = added(source.dependencies, dependency)
    if (target) target.dependents = added(target.dependents, dependency)
  }
  for (const { link, why, ...ends } of wiring.skipped) {
    const [source, target] = [nodeAt(ends.source), nodeAt(ends.target)]
    source.skipped = added(source.skipped, { link, target, why })
    target.skippedBy = added(target.skippedBy, { link, source, why })
  }
  const artifacts = nodes.filter(({ traits }) => !traits.pack)
  return {
    nodes,
    artifacts,
    groups: dependenciesFirst(artifacts),
    brokenLinks: wiring.brokenLinks.map(({ source, link }) => ({ source: nodeAt(source), link })),
    duplicates: wiring.duplicates.map((claimants) => claimants.map(nodeAt)),
  }
}

function added<Item>(list: Item[], item: Item): Item[] {
  if (list === NONE) return [item]
  list.push(item)
  return list
}
