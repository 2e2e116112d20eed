import { groupBy, isPresent, unique } from '../../../../collections'
import type { ProblemList } from '../../../../import/problem'
import type { Column, Measurement, ResultFormat } from '../../measurement'
import { auditRound } from './audit'
import { CaseNames } from './case-names'
import { type Contents, readContents } from './contents'
import { mayBeOurs } from './kinds'
import { isSnapshot, nameOf, roleOf, upFrom } from './layout'
import { type Round, workspacesOf } from './rounds'
import { caseRunsOf, type Run, runsInFolders, withBenchmark } from './runs'
import { Surroundings } from './surroundings'

/** The workspaces that Anthropic's skill-creator writes. Each round is one measurement. */
export const skillCreator: ResultFormat = {
  endings: ['json'],
  ownNames: /^(?:evals|benchmark|grading|timing|trigger[-_]evals?)\.json$/,

  recognises: mayBeOurs,

  async read(files, session) {
    const outsideSnapshots = files.filter(({ folder, isNamed }) => isNamed || !upFrom(folder).some(isSnapshot))
    if (outsideSnapshots.length === 0) return []
    const contents = await readContents(outsideSnapshots, session)
    const surroundings = new Surroundings(session.listing, contents.companions)
    const measurements = [...workspacesOf(contents).values()].flatMap((rounds) => {
      const names = namesIn(rounds, contents)
      return rounds.map((round) => {
        const runs = withBenchmark(runsInFolders(round.gradings, names, contents.metadata), round.benchmark, names)
        reportUndecided(runs, session.problems)
        return { ...measure(round, runs, surroundings), caseTitles: names.titlesOf(runs.map(({ name }) => name)) }
      })
    })
    remarkOnCompanions(contents, measurements, surroundings, session.problems)
    return measurements
  },
}

function namesIn(rounds: Round[], { metadata }: Contents): CaseNames {
  const folders = rounds.flatMap(({ gradings }) => gradings.map(({ place }) => place?.caseFolder)).filter(isPresent)
  const described = unique(folders).flatMap((folder) => {
    const facts = metadata.get(folder)
    return facts ? [facts, { id: facts.id, title: nameOf(folder) }] : []
  })
  return new CaseNames([...described, ...rounds.flatMap(({ benchmark }) => benchmark?.runs ?? [])])
}

function measure(round: Round, runs: Run[], surroundings: Surroundings): Measurement {
  const { folder, gradings, benchmark, triggerResults } = round
  const arms = groupBy(caseRunsOf(runs), ([run]) => run.configuration)
  const columns = [...arms].map(([name, arm]): Column => {
    const role = roleOf(name)
    const snapshot = role === 'previous' ? surroundings.snapshotFor(folder) : null
    return { name, role, label: null, snapshot, runs: arm.map(([, caseRun]) => caseRun) }
  })
  const sources = [...gradings.map(({ graded }) => graded), benchmark, ...triggerResults].filter(isPresent)
  const files = unique(sources.map(({ file }) => file))
  const ownNames = [benchmark?.skill, ...triggerResults.map(({ skill }) => skill)]
  return {
    format: 'skill-creator',
    path: round.path || (files[0]?.path ?? ''),
    files,
    ...surroundings.subjectOf(folder, ownNames, benchmark?.skillPath),
    at: benchmark?.at ?? null,
    columns,
    triggers: triggerResults.flatMap(({ triggers }) => triggers),
    scan: null,
    warnings: [...auditRound(runs, columns, benchmark), ...triggerResults.flatMap(({ warnings }) => warnings)],
  }
}

function reportUndecided(runs: Run[], problems: ProblemList): void {
  for (const { graded } of runs) {
    for (const line of graded.undecided) {
      problems.warn(graded.file.path, {
        line,
        message: "This assertion's `passed` is neither true nor false, so it was left out.",
        remedy: 'Grade it and import the file again.',
      })
    }
  }
}

/** Definitions are expected beside results and inside a skill. Anywhere else, the user may take them for results. */
function remarkOnCompanions(
  { companions }: Contents,
  measurements: Measurement[],
  surroundings: Surroundings,
  problems: ProblemList,
): void {
  for (const { file } of companions) {
    const isExpected = measurements.length > 0 || surroundings.skillFolderAround(file.folder) !== undefined
    if (isExpected && !file.isNamed) continue
    problems.remark(file.path, {
      line: null,
      message: 'It describes eval cases or their runs, but holds no results.',
      remedy: 'Run the evals, then import the folder with their grading.json or benchmark.json.',
    })
  }
}
