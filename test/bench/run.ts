// npm run bench -- [DIRECTORY] [--skills N] [--repeat] [--rounds N] [--minutes N] [--only NAME,NAME]
import os from 'node:os'
import { parseArgs } from 'node:util'
import { benchAgents } from './agents.ts'
import { benchCommandLine } from './command-line.ts'
import { benchDiffs, benchHistory } from './history.ts'
import { benchSaving, benchTyping } from './editor.ts'
import { createBenchEnvironment } from './home.ts'
import { benchLimits, benchNodeModules } from './limits.ts'
import { benchLongLines } from './long-lines.ts'
import { benchSoak } from './soak.ts'
import { benchFirstIndex, benchMatching } from './matching.ts'
import { benchWatching } from './watching.ts'
import { benchStress } from './stress.ts'
import { benchMcp } from './mcp.ts'
import { benchCounts, benchUsage } from './usage.ts'
import { benchMap } from './map.ts'
import { benchDiagnosis } from './diagnosis.ts'
import { benchAdding, benchInstall } from './install.ts'
import { benchBackup, benchReport, benchSharing } from './sharing.ts'
import { benchTriggerTests } from './triggers.ts'
import { benchIdle } from './idle.ts'
import { benchChanges, benchLaunch, benchResponses } from './window.ts'
import { benchWritingLimits } from './writing-limits.ts'
import { benchWritingWindow } from './writing-window.ts'

const BENCHMARKS = {
  'command-line': (environment) => benchCommandLine(environment, rounds),
  launch: (environment) => benchLaunch(environment, rounds),
  idle: (environment) => benchIdle(environment, minutes),
  responses: benchResponses,
  agents: benchAgents,
  changes: benchChanges,
  watching: benchWatching,
  install: benchInstall,
  adding: benchAdding,
  typing: benchTyping,
  saving: benchSaving,
  'writing-window': benchWritingWindow,
  matching: benchMatching,
  map: benchMap,
  mcp: benchMcp,
  usage: benchUsage,
  counts: benchCounts,
  diagnosis: benchDiagnosis,
  'trigger-tests': benchTriggerTests,
  history: benchHistory,
  diffs: benchDiffs,
  sharing: benchSharing,
  backup: benchBackup,
  report: benchReport,
}

/** These take minutes, so they run only when named in `--only`. */
const STRESS_BENCHMARKS = {
  'long-lines': benchLongLines,
  limits: benchLimits,
  'first-index': benchFirstIndex,
  'writing-limits': benchWritingLimits,
  stress: benchStress,
  'node-modules': benchNodeModules,
  soak: (environment) => benchSoak(environment, minutes),
}
const ALL_BENCHMARKS = { ...BENCHMARKS, ...STRESS_BENCHMARKS }

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    skills: { type: 'string', default: '1000' },
    only: { type: 'string' },
    repeat: { type: 'boolean' },
    rounds: { type: 'string' },
    minutes: { type: 'string' },
  },
})
const [directory] = positionals
const rounds = values.rounds ? Number(values.rounds) : undefined
const minutes = values.minutes ? Number(values.minutes) : undefined
console.log(
  `Up to ${values.skills} ${directory ? 'given' : 'generated'} skills, ${os.cpus().length} cores, Node ${process.version}`,
)

for (const name of values.only?.split(',') ?? Object.keys(BENCHMARKS)) {
  if (!ALL_BENCHMARKS[name])
    throw new Error(`No part named ${name}. There are: ${Object.keys(ALL_BENCHMARKS).join(', ')}`)
  console.log(`\n${name}`)
  const environment = await createBenchEnvironment(directory, Number(values.skills), values.repeat)
  try {
    await ALL_BENCHMARKS[name](environment)
  } finally {
    environment.remove()
  }
}
