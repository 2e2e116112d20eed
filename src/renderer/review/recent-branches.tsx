import { GitBranch } from 'lucide-react'
import { useValue } from '../api/hooks'
import { hrefOf } from '../shell/location'
import { Findings } from '../ui/findings'
import { count, formatMoment } from '../ui/format'

export function RecentBranches() {
  const reviews = useValue('branches.list', {})?.reviews ?? []
  return (
    <Findings title="Branches" items={reviews} total={reviews.length}>
      {({ id, name, branch, base, at, changed }) => (
        <li>
          <a className="card-row" href={hrefOf('review', 'branch', id)}>
            <span className="status">
              <GitBranch />
            </span>
            <span className="grow">
              <span className="list-title">{`${branch ?? 'HEAD'} against ${base}`}</span>{' '}
              <span className="muted">
                {count(changed, 'changed skill')} in {name}
              </span>
            </span>
            <span className="muted nowrap">{formatMoment(at)}</span>
          </a>
        </li>
      )}
    </Findings>
  )
}
