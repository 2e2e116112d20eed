interface Linked<Node> {
  index: number
  dependencies: { target: Node | null }[]
}

/**
 * The nodes in groups, each a cycle or a single node, with every group after all that it depends on.
 * Tarjan's algorithm on a stack of its own, since a chain can be deeper than the call stack.
 */
export function dependenciesFirst<Node extends Linked<Node>>(nodes: Node[]): Node[][] {
  const size = nodes.reduce((most, { index }) => Math.max(most, index + 1), 0)
  const groups: Node[][] = []
  const visitedAt = new Int32Array(size)
  const isGrouped = new Uint8Array(size)
  const ungrouped: Node[] = []
  const path: { node: Node; nextDependency: number; earliest: number; groupStart: number }[] = []
  let visits = 0
  const enter = (node: Node) => {
    visitedAt[node.index] = ++visits
    path.push({ node, nextDependency: 0, earliest: visits, groupStart: ungrouped.push(node) - 1 })
  }

  for (const root of nodes) {
    if (visitedAt[root.index] === 0) enter(root)
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const dependency = step.node.dependencies[step.nextDependency++]
      if (dependency) {
        const { target } = dependency
        if (!target || isGrouped[target.index]) continue
        const seenAt = visitedAt[target.index]
        if (seenAt) step.earliest = Math.min(step.earliest, seenAt)
        else enter(target)
        continue
      }
      path.pop()
      const parent = path.at(-1)
      if (parent) parent.earliest = Math.min(parent.earliest, step.earliest)
      if (step.earliest !== visitedAt[step.node.index]) continue
      const group = ungrouped.splice(step.groupStart)
      for (const { index } of group) isGrouped[index] = 1
      groups.push(group.sort((a, b) => a.index - b.index))
    }
  }
  return groups
}
