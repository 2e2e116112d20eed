import { useCommands } from '../shell/commands'

/** Review's rows are links in several cards, not one list, so `j` and `k` move the focus itself. */
export function useRowKeys(): void {
  function move(step: number) {
    const rows = [
      ...document.querySelectorAll<HTMLElement>('main :is(a, summary).card-row, main .card-more, main [data-row]'),
    ]
    const at = rows.findIndex((row) => row.closest('li')?.contains(document.activeElement))
    rows[Math.max(0, at + step)]?.focus()
  }
  useCommands([
    { id: 'next-row', title: 'Next in the list', key: 'j', run: () => move(1) },
    { id: 'previous-row', title: 'Previous in the list', key: 'k', run: () => move(-1) },
  ])
}
