/** "SKILL.md:12", or the file alone. */
export function placeOf({ file, line }: { file: string; line: number | null }): string {
  return line === null ? file : `${file}:${line}`
}
