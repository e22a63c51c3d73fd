import fs from 'node:fs'
import path from 'node:path'
import { getListingStyle } from '../../shared/agents/presentation.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { Library } from '../../electron/library/library.ts'
import { createTestEnvironment } from '../support/environment.ts'
import { parseAgentListing, predictListing, type ListingEntry } from './listing.ts'
import { createOpenClawModels, REAL_AGENTS, recordRequest } from './real-agents.ts'

/** One SKILL.md and the name of its directory. `names` are other names that an agent might list it under. */
export interface SkillSample {
  directory: string
  bytes: Uint8Array
  kind: string
  names?: string[]
}

export type ListingResult = { name: string; description: string } | null

/** Settings that raise an agent's listing budget as far as possible, so that it shows everything it parsed. */
const UNLIMITED_BUDGET_SETTINGS = {
  '.codex/config.toml': '[features]\nomit_skill_descriptions = false\n[skills]\nmax_context_tokens = 10000\n',
  '.claude/settings.json': '{"skillListingBudgetFraction": 1}',
  '.openclaw/openclaw.json': JSON.stringify({
    skills: {
      limits: {
        maxSkillsInPrompt: 2000,
        maxSkillsPromptChars: 2e6,
        maxSkillsLoadedPerSource: 2000,
        maxCandidatesPerRoot: 2000,
      },
    },
    agents: { defaults: { model: 'mock/m' } },
    models: createOpenClawModels(10_000_000),
  }),
  '.qwen/settings.json': '{"skills": {"disabledLevels": ["bundled"]}}',
}
/** Maximum bytes of front matter per run, for agents whose budget cannot be raised further. */
const MAX_BATCH_BYTES = { codex: 32_000, 'copilot-cli': 12_000, 'qwen-code': 7_800 }

const AGENTS_WITHOUT_LOCATIONS = ['copilot-cli', 'kimi-code-cli', 'qwen-code']
/** A line of these agents' listings is ambiguous when the name contains a colon. */
const AGENTS_WITH_COLON_SEPARATOR = ['codex', 'kimi-code-cli', 'hermes-agent']

function splitIntoBatches(agent, samples: SkillSample[]): SkillSample[][] {
  const batches: { samples: SkillSample[]; names: Set<string>; size: number }[] = []
  for (const sample of samples) {
    const names = [sample.directory, ...(sample.names ?? [])].map((name) => name.toLowerCase())
    const end = Buffer.from(sample.bytes).indexOf('\n---', 4)
    const size = Math.min(end < 0 ? sample.bytes.length : end, 3_200) + 120
    const canFitSample = (batch) =>
      batch.size + size <= (MAX_BATCH_BYTES[agent] ?? 400_000) && !names.some((name) => batch.names.has(name))
    const batch = batches.find(canFitSample) ?? batches[batches.push({ samples: [], names: new Set(), size: 0 }) - 1]
    batch.samples.push(sample)
    batch.size += size
    for (const name of names) batch.names.add(name)
  }
  return batches.map((batch) => batch.samples)
}

function findListingResult(sample: SkillSample, listing: ListingEntry[], agent): ListingResult {
  const names = [sample.directory, ...(sample.names ?? [])].flatMap((name) => [name, name.replaceAll(' ', '-')])
  const isSampleEntry = ({ name, file = '' }: ListingEntry) => {
    if (agent === 'claude-code') return name === sample.directory || name.startsWith(`${sample.directory} (`)
    if (!AGENTS_WITHOUT_LOCATIONS.includes(agent)) return file.endsWith(`/${sample.directory}/SKILL.md`)
    return names.includes(name) || (/^v\d+$/.test(sample.directory) && name.includes(sample.directory.slice(1)))
  }
  const matchedEntry = listing.find(isSampleEntry)
  const [name, ...rest] =
    AGENTS_WITH_COLON_SEPARATOR.includes(agent) && matchedEntry
      ? [matchedEntry.name, matchedEntry.description].filter(Boolean).join(': ').split(': ')
      : []
  if (name !== undefined) return { name, description: rest.join(': ') }
  return matchedEntry ? { name: matchedEntry.name, description: matchedEntry.description } : null
}

async function collectResultsInBatches(
  agent,
  samples: SkillSample[],
  getListing: (environment) => ListingEntry[] | Promise<ListingEntry[]>,
) {
  const results = new Map<SkillSample, ListingResult>()
  for (const batch of splitIntoBatches(agent, samples)) {
    const files = batch.map(({ directory, bytes }) => [`${REAL_AGENTS[agent].root}/${directory}/SKILL.md`, bytes])
    const environment = createTestEnvironment({ ...UNLIMITED_BUDGET_SETTINGS, ...Object.fromEntries(files) })
    try {
      const listing = await getListing(environment)
      for (const sample of batch) results.set(sample, findListingResult(sample, listing, agent))
    } finally {
      environment.remove()
    }
  }
  return samples.map((sample) => results.get(sample)!)
}

/** Returns what the real agent lists for each sample, in order. */
export function getRealListingResults(agent, samples: SkillSample[]) {
  const isBuiltIn = ({ name, file = '' }: ListingEntry) =>
    /built-?in|^r\d+\//.test(file) &&
    getListingStyle(agent).builtIns.some(([builtIn]) => builtIn === name) &&
    !file.startsWith('r0/')
  return collectResultsInBatches(agent, samples, async (environment) =>
    parseAgentListing(agent, await recordRequest(agent, environment)).filter((entry) => !isBuiltIn(entry)),
  )
}

/** Returns what Skill Desk predicts for each sample, in order. */
export function predictListingResults(agent, samples: SkillSample[]) {
  return collectResultsInBatches(agent, samples, (environment) =>
    predictListing(agent, environment).filter((entry) => !entry.isBuiltIn),
  )
}

/**
 * Loads every SKILL.md under `location`, which may instead be a JSONL file with `path` and `skill_md`, or a directory
 * of such files.
 */
export function loadSamples(location: string): SkillSample[] {
  const candidateFiles = fs.statSync(location).isFile()
    ? [location]
    : fs.readdirSync(location).map((name) => path.join(location, name))
  const rows = candidateFiles
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => fs.readFileSync(file, 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line))
  const getDirectoryName = (row) => path.basename(row.path.replace(/\/?SKILL\.md$/i, '')) || 'skill'
  const environment = createTestEnvironment(
    Object.fromEntries(rows.map((row, i) => [`${i}/${getDirectoryName(row)}/SKILL.md`, row.skill_md])),
  )
  const { skills } = new Library(environment.host, {
    directories: [rows.length > 0 ? environment.home : location],
    directoriesOnly: true,
  }).state
  environment.remove()
  return skills.flatMap((skill) =>
    skill.source.kind === 'file' && skill.source.fileName === 'SKILL.md'
      ? [
          {
            directory: skill.directoryName,
            bytes: skill.source.bytes,
            kind: skill.directoryName,
            names: [getSkillDocument(skill).name],
          },
        ]
      : [],
  )
}
