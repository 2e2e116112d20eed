import type { Dependency, Node } from './scoring/graph'
import type { Scores } from './scoring/r-eff'
import { type ArtifactSummary, summaryOf } from './summary'

const MOST_ON_PATH = 30
const MOST_NODES = 50
const MOST_DEPENDENTS = 8

export interface MapNode {
  key: string
  label: string
  /** Null where a link leads to nothing. */
  artifact: ArtifactSummary | null
  /** Why R_eff passes over it, where it does. */
  skipped: string | null
  isOnPath: boolean
}

interface MapEdge {
  from: string
  to: string
  label: string
  isOnPath: boolean
  isSkipped: boolean
}

export interface DependencyMap {
  nodes: MapNode[]
  edges: MapEdge[]
  /** More is linked than is shown. */
  isCut: boolean
}

/** The dependencies that lead from a node to what holds it down, as far as `most` of them go. */
export function weakestPath(node: Node, scores: Scores, most: number): Dependency[] {
  const path: Dependency[] = []
  let step = scores.of(node).heldDownBy
  while (step && path.length < most) {
    path.push(step)
    step = step.target && scores.of(step.target).heldDownBy
  }
  return path
}

/** As much of a node's surroundings as can be read at a glance: the weakest path first, then whatever is nearest. */
export function dependencyMap(centre: Node, scores: Scores): DependencyMap {
  const fullPath = weakestPath(centre, scores, MOST_ON_PATH + 1)
  const path = new Set(fullPath.slice(0, MOST_ON_PATH))
  const nodes = new Map<string, MapNode>()
  const edges: MapEdge[] = []
  let isCut = fullPath.length > path.size || centre.dependents.length > MOST_DEPENDENTS

  const addNode = (node: Node, isOnPath: boolean, skipped: string | null = null) => {
    const { ref, id } = node.artifact
    if (!nodes.has(ref)) nodes.set(ref, { key: ref, label: id, artifact: summaryOf(node, scores), skipped, isOnPath })
    return ref
  }
  const addMissing = (id: string, isOnPath: boolean) => {
    const key = `missing:${id}`
    if (!nodes.has(key)) nodes.set(key, { key, label: id, artifact: null, skipped: null, isOnPath })
    return key
  }
  const drawn = new Set<Dependency>()
  const addDependency = (dependency: Dependency) => {
    const { source, target, link, penalty } = dependency
    if (drawn.has(dependency)) return
    drawn.add(dependency)
    const isOnPath = path.has(dependency)
    const isFree = penalty === 0 || (target && scores.of(source).cycle?.has(target))
    const [from, to] = [
      addNode(source, isOnPath),
      target ? addNode(target, isOnPath) : addMissing(link.target, isOnPath),
    ]
    edges.push({ from, to, label: isFree ? link.relation : `${link.relation} −${penalty}`, isOnPath, isSkipped: false })
  }

  addNode(centre, true)
  for (const dependency of path) addDependency(dependency)
  const { origin } = scores.of(centre)
  const { weakestPack, heldDownBy } = scores.of(origin)
  if (weakestPack && !heldDownBy && nodes.has(origin.artifact.ref)) {
    edges.push({
      from: origin.artifact.ref,
      to: addNode(weakestPack, true),
      label: 'weakest pack',
      isOnPath: true,
      isSkipped: false,
    })
  }
  const nearest = new Set([centre])
  for (const node of nearest) {
    for (const dependency of node.dependencies) {
      const { target } = dependency
      if (nodes.size >= MOST_NODES && !(target && nodes.has(target.artifact.ref))) isCut = true
      else {
        addDependency(dependency)
        if (target) nearest.add(target)
      }
    }
  }
  for (const dependency of centre.dependents.slice(0, MOST_DEPENDENTS)) addDependency(dependency)
  const addSkipped = (from: string, to: string, label: string) =>
    edges.push({ from, to, label, isOnPath: false, isSkipped: true })
  for (const { link, target, why } of centre.skipped.slice(0, MOST_DEPENDENTS)) {
    addSkipped(centre.artifact.ref, addNode(target, false, why), link.relation)
  }
  for (const { link, source } of centre.skippedBy.slice(0, MOST_DEPENDENTS)) {
    addSkipped(addNode(source, false), centre.artifact.ref, link.relation)
  }
  isCut ||= Math.max(centre.skipped.length, centre.skippedBy.length) > MOST_DEPENDENTS
  return { nodes: [...nodes.values()], edges, isCut }
}
