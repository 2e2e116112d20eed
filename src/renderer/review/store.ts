import { create } from 'zustand'

export const MOST_ITEMS = 1000

/** `limit` is how many items of each group are shown. */
export const useReview = create(() => ({ limit: 8 }))

export const showMore = (): void => useReview.setState(({ limit }) => ({ limit: Math.min(MOST_ITEMS, limit * 4) }))
