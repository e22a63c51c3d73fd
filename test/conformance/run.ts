import { isDeepStrictEqual, parseArgs } from 'node:util'
import { parseAgentListing, predictListing, type ListingEntry } from './listing.ts'
import { installAgents, getInstalledAgentVersion, REAL_AGENTS, recordRequest } from './real-agents.ts'
import { readRecording, saveRecording, saveVerdicts } from './recordings.ts'
import { predictListingResults, getRealListingResults, loadSamples, type SkillSample } from './samples.ts'
import {
  createLibraryScenarios,
  runScenario,
  createSummaryPredictor,
  SCENARIOS,
  summarizeListing,
  type Scenario,
} from './scenarios.ts'
import { verifySharing } from './sharing.ts'
import {
  generateCombinedSamples,
  MUTATION_SETS,
  createSingleMutationSamples,
  generateTypoSamples,
} from './variations.ts'

const { values: options, positionals: directories } = parseArgs({
  allowPositionals: true,
  options: {
    agent: { type: 'string', multiple: true, default: Object.keys(REAL_AGENTS) },
    set: { type: 'string', multiple: true, default: Object.keys(MUTATION_SETS) },
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
    count: { type: 'string', default: '200' },
    title: { type: 'string', default: '' },
    scenarios: { type: 'boolean' },
    sharing: { type: 'boolean' },
    variations: { type: 'boolean' },
    'no-install': { type: 'boolean' },
    typos: { type: 'boolean' },
    show: { type: 'boolean' },
    record: { type: 'boolean' },
  },
})

/** The agents whose scenarios are recorded with their version. */
const VERSIONED_AGENTS = ['claude-code', 'kimi-code-cli', 'qwen-code', 'openclaw', 'hermes-agent']

const formatTruncated = (value) => JSON.stringify(value).replace(/^(.{110}).{20,}(.{50})$/s, '$1…$2')

async function compareSamples(title: string, samples: SkillSample[]) {
  let matchCount = 0
  for (const agent of options.agent) {
    const [actual, predicted] = [
      await getRealListingResults(agent, samples),
      await predictListingResults(agent, samples),
    ]
    const mismatchIndexes = [...samples.keys()].filter((i) => !isDeepStrictEqual(actual[i], predicted[i]))
    console.log(
      `${agent} ${getInstalledAgentVersion(agent)}: ${samples.length - mismatchIndexes.length} of ${samples.length}`,
    )
    for (const i of mismatchIndexes)
      console.log(
        `  ${samples[i].kind}\n    real ${formatTruncated(actual[i])}\n    ours ${formatTruncated(predicted[i])}`,
      )
    matchCount += samples.length - mismatchIndexes.length
  }
  const total = samples.length * options.agent.length
  console.log(`== ${title}: ${matchCount} of ${total} verdicts agree (${((100 * matchCount) / total).toFixed(1)}%)\n`)
  if (matchCount < total) process.exitCode = 1
}

/** Checks the real `listing` after a plan: pinned skills are described in full, and only disabled skills are missing. */
function reportFitResult({ agent, title, fitArguments }: Scenario, environment, listing: ListingEntry[]) {
  const descriptions = new Map(listing.map(({ name, description }) => [name, description]))
  const rows = predictListing(agent, environment).filter(({ isBuiltIn }) => !isBuiltIn)
  const describedNames = rows
    .filter((row) => descriptions.get(row.name) === row.fullDescription)
    .map(({ name }) => name)
  const pinnedNames = fitArguments.slice(fitArguments.indexOf('--keep') + 1)
  const pinnedCount = pinnedNames.filter((name) => describedNames.includes(name)).length
  const listedCount = rows.filter(({ name }) => descriptions.has(name)).length
  console.log(
    `${agent}, ${title}: ${pinnedCount} of ${pinnedNames.length} pinned and ${describedNames.length} in all described, ${listedCount} listed`,
  )
  if (pinnedCount < pinnedNames.length || listedCount < rows.length) process.exitCode = 1
}

/** Compares complete environments: directories, name conflicts, enablement settings, plugins and budgets. */
async function compareScenarios(allScenarios = SCENARIOS) {
  const scenarios = allScenarios.filter(
    ({ agent, title }) => options.agent.includes(agent) && title.includes(options.title),
  )
  const recorded = []
  let matchCount = 0
  for (const scenario of scenarios) {
    const { agent, title } = scenario
    const version = VERSIONED_AGENTS.includes(agent) ? getInstalledAgentVersion(agent) : undefined
    const predicted = await runScenario(scenario, createSummaryPredictor(version))
    const actual = await runScenario(scenario, async (_, environment, env) => {
      const listing = parseAgentListing(agent, await recordRequest(agent, environment, { env }))
      if (scenario.fitArguments) reportFitResult(scenario, environment, listing)
      return summarizeListing(agent, listing)
    })
    recorded.push({ agent, version, title, lines: actual })
    if (isDeepStrictEqual(actual, predicted)) matchCount++
    else {
      const formatDifference = (lines, excludedLines) =>
        formatTruncated(lines.filter((line) => !excludedLines.includes(line)))
      console.log(
        `${agent}, ${title}\n    only real ${formatDifference(actual, predicted)}\n    only ours ${formatDifference(predicted, actual)}`,
      )
      process.exitCode = 1
    }
  }
  console.log(`== Scenarios: ${matchCount} of ${scenarios.length} listings agree\n`)
  if (!options.record || allScenarios !== SCENARIOS) return
  const getKey = ({ agent, version, title }) => JSON.stringify([agent, version, title])
  saveRecording('scenarios', [
    ...new Map([...readRecording('scenarios'), ...recorded].map((row) => [getKey(row), row])).values(),
  ])
}

async function collectRealLoadResults(samples: SkillSample[]) {
  const rows = samples.map(() => ({}))
  for (const agent of options.agent) {
    for (const [i, loadResult] of (await getRealListingResults(agent, samples)).entries()) rows[i][agent] = loadResult
  }
  return rows
}

/** Records what the real agents list for every single mutation, for `npm test` to replay. */
async function recordVariations() {
  for (const set of options.set) {
    const samples = createSingleMutationSamples(set)
    for (const agent of options.agent) saveVerdicts(set, samples, agent, await getRealListingResults(agent, samples))
  }
}

if (!options['no-install']) installAgents(options.agent)
if (options.show) {
  const samples = directories.flatMap(loadSamples)
  const rows = await collectRealLoadResults(samples)
  console.log(
    JSON.stringify(
      samples.map(({ directory }, i) => ({ folder: directory, ...rows[i] })),
      null,
      2,
    ),
  )
} else if (options.typos) {
  await compareSamples(
    `Typos, seed ${options.seed}`,
    await generateTypoSamples(directories.flatMap(loadSamples), Number(options.seed), Number(options.count)),
  )
} else if (options.scenarios) {
  await compareScenarios(directories.length > 0 ? createLibraryScenarios(directories.flatMap(loadSamples)) : SCENARIOS)
} else if (directories.length > 0) {
  for (const directory of directories) await compareSamples(directory, loadSamples(directory))
} else if (options.sharing) {
  await verifySharing(options.agent)
} else if (options.record) {
  await recordVariations()
  await compareScenarios()
} else {
  for (const set of options.set) await compareSamples(`Single changes, ${set}`, createSingleMutationSamples(set))
  await compareSamples(
    `Combinations, seed ${options.seed}`,
    await generateCombinedSamples(options.set, Number(options.seed), Number(options.count)),
  )
  if (!options.variations) {
    await compareScenarios()
    await verifySharing(options.agent)
  }
}
