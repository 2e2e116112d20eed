import { useCallback } from 'react'

/**
 * Props for a row that leads elsewhere, by which Back returns to that very row, and opens it if it is a fold.
 * The row is kept with the entry in the history, so coming to the screen anew starts at its top.
 */
export function useLeftRow(key: string) {
  const ref = useCallback(
    (row: HTMLElement | null) => {
      if (!row || history.state?.leftRow !== key) return
      if (row instanceof HTMLDetailsElement) row.open = true
      const target = row.querySelector('summary') ?? row
      target.focus({ preventScroll: true })
      // The rows above it may come a moment later.
      requestAnimationFrame(() => target.scrollIntoView({ block: 'center' }))
    },
    [key],
  )
  return { ref, onClickCapture: () => history.replaceState({ leftRow: key }, '') }
}
