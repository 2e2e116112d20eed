import widthOf from 'string-width'
import wrapAnsi from 'wrap-ansi'
import { paint } from './style'
import { aligned, GAP, headingOf, type Line, widest } from './table-lines'

/** Sentences in a narrower column are harder to read than on a line of their own. */
const NARROWEST_WRAPPED = 28
const FOLD_INDENT = '    '
const MOVED = { text: '(below)', style: 'dim' } as const

/**
 * Long cells wrap within their column. Columns for which there is still no room go under their row, by name, and so
 * does a lone cell that would take that room from all the other rows.
 */
export function fittedTable(columns: string[], rows: Line[], room: number): string {
  const heading = headingOf(columns)
  const limits = columns.map((_, column) => Math.max(room / 2, 2 * usualWord(rows, column)))
  const isOutlier = (text: string, column: number) => longestWord(text) > (limits[column] ?? room)
  const inGrid = (row: Line) => row.map((cell, column) => (isOutlier(cell.text, column) ? MOVED : cell))
  const widths = widthsWithin([heading, ...rows.map(inGrid)], columns.length, room)
  const folded = (row: Line) =>
    row.flatMap(({ text, style }, column) =>
      text === '' || (column < widths.length && !isOutlier(text, column))
        ? []
        : [paint('dim', columns[column] ? `${columns[column]}: ` : '') + paint(style, text)],
    )
  return [
    ...wrapped(heading, widths),
    ...rows.flatMap((row) => [...wrapped(inGrid(row), widths), ...indented(folded(row), room - FOLD_INDENT.length)]),
  ].join('\n')
}

/** The median, over the cells of a column that hold anything, of their longest word. */
function usualWord(rows: Line[], column: number): number {
  const lengths = rows.map((row) => longestWord(row[column]?.text ?? '')).filter((length) => length > 0)
  return lengths.sort((a, b) => a - b)[Math.floor(lengths.length / 2)] ?? 0
}

/** For as many of the first columns as fit, and always for one. */
function widthsWithin(lines: Line[], columns: number, room: number): number[] {
  const needs = Array.from({ length: columns }, (_, column) => {
    const whole = widest(lines, column, widthOf)
    return { whole, width: Math.min(whole, Math.max(NARROWEST_WRAPPED, widest(lines, column, longestWord))) }
  })
  const spare = () => needs.reduce((left, { width }) => left - width - GAP.length, room + GAP.length)
  while (spare() < 0 && needs.length > 1) needs.pop()
  while (spare() > 0) {
    const [narrowest] = needs.filter(({ whole, width }) => width < whole).sort((a, b) => a.width - b.width)
    if (!narrowest) break
    narrowest.width++
  }
  return needs.map(({ width }) => Math.min(width, room))
}

/** An id or a path stays whole. Scripts that are written without spaces may break anywhere. */
const longestWord = (text: string): number =>
  text
    .split(/[ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u)
    .reduce((most, word) => Math.max(most, widthOf(word)), 0)

function wrapped(row: Line, widths: number[]): string[] {
  const cells = row
    .slice(0, widths.length)
    .map(({ text, style }, column) => ({ style, parts: wrap(text, widths[column] ?? 0) }))
  const height = Math.max(...cells.map(({ parts }) => parts.length))
  return Array.from({ length: height }, (_, index) =>
    aligned(
      cells.map(({ parts, style }) => ({ text: parts[index] ?? '', style })),
      widths,
      widthOf,
    ),
  )
}

const wrap = (text: string, width: number): string[] =>
  widthOf(text) <= width ? [text] : wrapAnsi(text, width, { hard: true }).split('\n')

/** On one line where they fit. A word that is too long is left for the terminal to wrap, so it can be copied. */
function indented(cells: string[], width: number): string[] {
  const together = cells.join(GAP)
  const lines = widthOf(together) <= width ? [together] : cells.flatMap((cell) => wrapAnsi(cell, width).split('\n'))
  return lines.filter(Boolean).map((line) => FOLD_INDENT + line)
}
