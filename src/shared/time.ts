export const DAY_MS = 86_400_000

// A day is a UTC date written as YYYY-MM-DD, so days compare as text.

export const dayOf = (moment: Date): string => moment.toISOString().slice(0, 10)

export const daysBetween = (from: string, to: string): number =>
  Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS)

export const addDays = (day: string, days: number): string => dayOf(new Date(Date.parse(day) + days * DAY_MS))

/** As much of a period's first moment as names it. A week goes by its first day. */
export const periodName = (start: string, size: 'day' | 'week' | 'month' | 'year'): string =>
  start.slice(0, { day: 10, week: 10, month: 7, year: 4 }[size])
