import { describe, expect, test } from 'vitest'
import { TESTED_AGENTS } from '../../shared/agents/catalog.ts'
import { compareVersions } from '../../shared/agents/version.ts'
import { runCli, createTemporaryEnvironment } from '../support/unit.ts'
import observed from './recorded/observed-cases.json' with { type: 'json' }
import { REAL_AGENTS } from './real-agents.ts'
import { expandVerdicts, readRecording } from './recordings.ts'
import { predictListingResults } from './samples.ts'
import {
  CODEX_DESCRIPTIONS_CONFIG,
  generateAgentSkills,
  runScenario,
  createSummaryPredictor,
  SCENARIOS,
} from './scenarios.ts'
import { MUTATION_SETS, createSingleMutationSamples } from './variations.ts'

/** Node can decode legacy encodings but not encode them, so the table is built by decoding every byte pair. */
function encodeText(text, encoding) {
  if (encoding === 'utf-8') return text
  if (encoding === 'utf-16-le') return Buffer.from(text, 'utf16le')
  if (encoding === 'cp1252') return Buffer.from(text, 'latin1')
  const decoder = new TextDecoder(encoding)
  const pairs = Array.from({ length: 0x8000 }, (_, i) => Buffer.from([0x80 + (i >> 8), i & 0xff]))
  const table = new Map(pairs.map((pair) => [decoder.decode(pair), pair]))
  return Buffer.concat([...text].map((character) => table.get(character) ?? Buffer.from(character)))
}

const recordedScenarios = readRecording('scenarios')

test('TESTED_AGENTS lists the recorded agent versions', () => {
  const getLatestVersion = (id) =>
    recordedScenarios
      .flatMap(({ agent, version }) => (agent === id && version) || [])
      .sort(compareVersions)
      .at(-1) ?? observed.agents[id].version
  expect(TESTED_AGENTS).toEqual(Object.keys(REAL_AGENTS).map((id) => ({ id, version: getLatestVersion(id) })))
})

describe.each(Object.entries(observed.agents))('%s', (agent, { root }) => {
  test('sees reports the recorded load result for each of the 61 skill directories', async () => {
    const files = observed.cases.flatMap((directory) => Object.entries<any>(directory.files))
    const tree = files.map(([file, { text, encoding, link, folder }]) => [
      file.startsWith('~/') ? file.slice(2) : `${root}/${file}`,
      link ? { link: link.slice(2) } : folder ? { folder } : encodeText(text, encoding),
    ])
    const { listing, leftOut } = (
      await runCli(createTemporaryEnvironment(Object.fromEntries(tree)), ['sees', agent, '--json'])
    ).json()

    expect(observed.cases).toHaveLength(61)
    for (const { id, names, observed: entryByAgent } of observed.cases) {
      if (agent === 'opencode' && id === 'js-front') {
        expect(leftOut.find(({ name }) => name === id)).toMatchObject({ cause: 'runs-code' })
        continue
      }
      const entry = listing.find(({ callName }) => names.includes(callName))
      expect.soft(entry ? { name: entry.name, description: entry.description } : null, id).toEqual(entryByAgent[agent])
    }
  })
})

describe('listing budget: the number of skills, out of 20, 60 and 300, that keep their full description', () => {
  test.each([
    ['claude-code', ['--context-tokens', '200000'], [3, 3, 0]],
    ['claude-code', [], [20, 57, 53]],
    ['codex', [], [0, 0, 0]],
    ['copilot-cli', [], [20, 30, 30]],
    ['gemini-cli', [], [20, 60, 300]],
    ['opencode', [], [20, 60, 300]],
  ])('%s %j', async (agent, flags, expectedFullCounts) => {
    for (const [i, count] of [20, 60, 300].entries()) {
      const { listing } = (
        await runCli(createTemporaryEnvironment(generateAgentSkills(agent, count)), ['sees', agent, '--json', ...flags])
      ).json()
      expect(listing).toHaveLength(count)
      expect(listing.filter(({ shown }) => shown === 'full')).toHaveLength(expectedFullCounts[i])
    }
  })

  test.each([
    [20, 400],
    [60, 310],
    [300, 38],
  ])('Codex with descriptions enabled truncates those of %i skills to about %i characters', async (count, length) => {
    const environment = createTemporaryEnvironment({
      ...generateAgentSkills('codex', count),
      '.codex/config.toml': CODEX_DESCRIPTIONS_CONFIG,
    })
    const { listing } = (await runCli(environment, ['sees', 'codex', '--json'])).json()
    const longest = Math.max(...listing.map(({ shownDescription }) => shownDescription.length))
    expect(Math.abs(longest - length)).toBeLessThanOrEqual(length * 0.05)
  })
})

/** Cases where the prediction is known to differ from the real agent. */
const KNOWN_DIFFERENCES = ['claude-code: description "description: TEXT \\u001b[1m\\n"', 'codex: extra "[a]: b\\n"']

test('predictions match the recorded results for front matter variations', async () => {
  const differences = []
  for (const set of Object.keys(MUTATION_SETS)) {
    const [samples, recorded] = [createSingleMutationSamples(set), readRecording(set)]
    expect(samples.map(({ kind }) => kind)).toEqual(recorded.map(({ kind }) => kind))
    for (const [column, { id }] of TESTED_AGENTS.entries()) {
      for (const [i, loadResult] of (await predictListingResults(id, samples)).entries()) {
        const recordedResult = expandVerdicts(recorded[i].verdicts)[column]
        const isSame = JSON.stringify(loadResult && Object.values(loadResult)) === JSON.stringify(recordedResult)
        if (!isSame) differences.push(`${id}: ${samples[i].kind}`)
      }
    }
  }
  expect(differences).toEqual(KNOWN_DIFFERENCES)
})

test.each(SCENARIOS)('$agent: $title', async (scenario) => {
  const recordings = recordedScenarios.filter(
    ({ agent, title }) => agent === scenario.agent && title === scenario.title,
  )
  expect(recordings).not.toEqual([])
  for (const { version, lines } of recordings)
    expect(await runScenario(scenario, createSummaryPredictor(version)), version).toEqual(lines)
})
