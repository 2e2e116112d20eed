import { type ReactNode, useState } from 'react'
import { Each } from './each'
import { formatCount } from './format'
import { Section } from './layout'

/** How many of each kind the engine is asked for. */
export const MOST_FINDINGS = 300

const SHOWN_AT_FIRST = 6

interface FindingsProps<Item> {
  title: string
  note?: string
  items: Item[]
  total: number
  /** For the heading, where an item stands for several things. */
  count?: number
  actions?: ReactNode
  children(item: Item): ReactNode
}

/** One kind of finding, folded to its first few. Nothing at all where there is none. */
export function Findings<Item>({ title, note, items, total, count = total, actions, children }: FindingsProps<Item>) {
  const [isUnfolded, setIsUnfolded] = useState(false)
  // The button takes the room of one row, so it never stands for only one.
  const shown = isUnfolded || items.length === SHOWN_AT_FIRST + 1 ? items : items.slice(0, SHOWN_AT_FIRST)
  if (total === 0) return null
  return (
    <Section title={title} count={count} note={note} actions={actions}>
      <ul className="card rows" aria-label={title}>
        <Each of={shown}>{children}</Each>
        {shown.length < items.length && (
          <li>
            <button type="button" className="card-more" onClick={() => setIsUnfolded(true)}>
              Show {formatCount(items.length - shown.length)} more
            </button>
          </li>
        )}
        {isUnfolded && items.length < total && (
          <li className="card-row muted">The command line lists the other {formatCount(total - items.length)}.</li>
        )}
      </ul>
    </Section>
  )
}
