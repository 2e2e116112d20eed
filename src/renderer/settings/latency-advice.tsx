import { useValue } from '../api/hooks'
import { hrefOf, navigate } from '../shell/location'
import { Button } from '../ui/button'
import { count, formatCount, formatDuration } from '../ui/format'
import { setDraft, useDrafts } from './store'

const BUDGET = 'quality.latencyBudgetMs'

/** Offers a latency budget drawn from the library. It is only drafted, so it is previewed like any other change. */
export function LatencyAdvice() {
  const advice = useValue('skills.latencyAdvice', {})
  const drafted = useDrafts(({ drafts }) => drafts[BUDGET])
  if (!advice) return null
  const { budgetMs, skills, atZero, medianMs, suggestedMs } = advice
  function preview() {
    setDraft(BUDGET, suggestedMs, budgetMs)
    navigate(hrefOf('settings'))
  }
  return (
    <div className="callout advice" data-tone="warn">
      <p>
        The latency budget of {formatDuration(budgetMs)} makes latency worth 0 for {formatCount(atZero)} of{' '}
        {count(skills, 'skill')}. The middle one takes {formatDuration(medianMs)}.
      </p>
      <Button onClick={preview}>Preview a budget of {formatDuration(suggestedMs)}</Button>
      {drafted === suggestedMs && <p role="status">The preview shows what that would change. It is not saved yet.</p>}
    </div>
  )
}
