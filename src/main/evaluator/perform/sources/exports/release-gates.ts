import { proseLines, sectionsOf } from '../passages/markdown'
import type { LineRange } from './json-part'

interface ReleaseGate extends LineRange {
  text: string
  isChecked: boolean
}

const TASK = /^[ \t>]{0,40}(?:[-+*]|\d{1,9}[.)]) {1,4}\[([ xX])\] +(\S.*)/
const OF_A_RELEASE =
  /(?<![a-z])(?:(?:pre)?release|launch|readiness|publish|publication|go-live|ship(?:ping)?\b|gates?\b)/i
/** Their boxes are there to be copied, and are never ticked in place. */
const TEMPLATE = /template|(?:^|\/)SKILL\.md$/i

/** The boxes of a Markdown checklist whose file name or headings speak of a release. */
export function releaseGatesOf(path: string, text: string): ReleaseGate[] {
  if (TEMPLATE.test(path)) return []
  const lines = text.split('\n')
  const prose = proseLines(lines)
  return sectionsOf(lines)
    .filter(({ headings }) => OF_A_RELEASE.test([...path.split('/').slice(-2), ...headings].join(' ')))
    .flatMap(({ from, to }) =>
      prose.slice(from - 1, to).flatMap((line, offset) => {
        const [, mark, text] = TASK.exec(line) ?? []
        return text ? [{ from: from + offset, to: from + offset, text: text.trim(), isChecked: mark !== ' ' }] : []
      }),
    )
}
