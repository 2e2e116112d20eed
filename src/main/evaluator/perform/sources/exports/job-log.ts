import { stripVTControlCharacters } from 'node:util'

export interface LogLine {
  /** In the file, from 1. */
  line: number
  /** Null in a log that does not name its jobs. */
  job: string | null
  /** Null also where `gh` wrote `UNKNOWN STEP`. */
  step: string | null
  /** The command of the latest `##[group]Run …` in this job, which is a step's name unless it was given another. */
  command: string | null
  time: string | null
  /** Without job, step, time and colours. Markers such as `##[error]` stay. */
  text: string
}

interface FailedJob {
  job: string | null
  /** The step's name, or failing that `Run COMMAND`. */
  step: string | null
  /** Its first `##[error]`. */
  error: LogLine
}

const TIME = /^\uFEFF?(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z)(?: |$)/
const RUN_GROUP = '##[group]Run '

/** Every line of `gh run view --log-failed` or `--log`. Any other log gives its lines with no job. */
export function parseJobLog(text: string): LogLine[] {
  const commands = new Map<string | null, string>()
  let place: Pick<LogLine, 'job' | 'step'> = { job: null, step: null }
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map(withoutColours)
    .map((written, index) => {
      const [job = '', step = '', ...others] = written.split('\t')
      const rest = others.join('\t')
      // The later lines of one message have the job and step, but no time.
      const isPlaced = others.length > 0 && job !== '' && (TIME.test(rest) || job === place.job)
      if (isPlaced) place = { job, step: step === 'UNKNOWN STEP' ? null : step }
      const timed = isPlaced ? rest : written
      const [stamp = '', time = null] = TIME.exec(timed) ?? []
      const said = timed.slice(stamp.length)
      if (said.startsWith(RUN_GROUP)) commands.set(place.job, said.slice(RUN_GROUP.length).trim())
      return { line: index + 1, ...place, command: commands.get(place.job) ?? null, time, text: said }
    })
}

/** The jobs in which the runner reported an error, in the order of the log. */
export function failedJobsOf(lines: LogLine[]): FailedJob[] {
  const failed = new Map<string | null, FailedJob>()
  for (const error of lines) {
    const { job, step, command, text } = error
    if (!text.startsWith('##[error]') || failed.has(job)) continue
    failed.set(job, { job, step: step ?? (command && `Run ${command}`), error })
  }
  return [...failed.values()]
}

/** Newer versions of `gh` print the escape character as `^[`. */
const withoutColours = (text: string) => stripVTControlCharacters(text).replace(/\^\[\[[\d;]{0,20}m/g, '')
