export { count, formatCount, formatDollars, formatDuration } from '../../shared/figures'

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 })

export const formatCompact = (amount: number): string => compact.format(amount)

/** "2026-03-09 14:05", in the user's time zone. The year comes first, as in every message, table and report. */
export function formatMoment(iso: string): string {
  const moment = new Date(iso)
  const onTheWall = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000)
  return onTheWall.toISOString().slice(0, 16).replace('T', ' ')
}

export const formatDay = (iso: string): string => formatMoment(iso).slice(0, 10)

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path
