import type { AgentId } from './agent.ts'
import { TESTED_AGENTS } from './catalog.ts'
import { compareVersions } from './version.ts'
import { getAgentKind } from '../agent-id.ts'

/**
 * The basis of a `LoadResult`: a run of the agent's executable, the vendor's documentation or source, or only the open
 * spec.
 */
export type Evidence =
  | {
      readonly kind: 'tested'
      readonly version: string
      /** The installed version, if it is known and later than `version`. */
      readonly newerVersion?: string
    }
  | { readonly kind: 'documented' | 'open-spec' }

export interface AgentTraits {
  /** The maximum directory depth of a skill below a root: 1 is `root/skill/SKILL.md`. */
  readonly maxDepth: number
  /**
   * Whether dot directories are scanned. `borrowed` means only in the roots shared with other agents, and `last` only
   * as the skill's own directory.
   */
  readonly dotDirectories: boolean | 'borrowed' | 'last'
  readonly loadsInsideSkills: boolean
  readonly followsFileLinks: boolean
  /** How a SKILL.md directly in a root is handled: it loads as a skill, or it turns the entire root into one skill. */
  readonly looseFile?: 'loads' | 'hides-the-rest'
  /** Whether `NAME.md` directly in a root loads as a skill. */
  readonly loadsNamedFiles?: boolean
  readonly duplicateNamePolicy: 'first-wins' | 'all-listed' | 'unpredictable'
  /** Descriptions are truncated to this many characters for the model. */
  readonly descriptionCap?: number
  /** A longer description prevents the skill from loading. */
  readonly descriptionLimit?: number
  /** The fields that the agent supports besides `name` and `description`. Complete only for a tested agent. */
  readonly fields: readonly string[]
  /** Requirements that are stricter than the open spec's recommendations for agent implementers. */
  readonly requirements?: readonly ('name' | 'name-as-folder' | 'plain-name' | 'valid-yaml')[]
}

/** The open spec's recommendations for agent implementers. */
const OPEN_SPEC_TRAITS: AgentTraits = {
  maxDepth: 4,
  dotDirectories: false,
  loadsInsideSkills: false,
  followsFileLinks: true,
  duplicateNamePolicy: 'first-wins',
  fields: [],
}

export const MANUAL_ONLY_FIELD = 'disable-model-invocation'
const CLAUDE_FIELDS =
  'when_to_use argument-hint arguments user-invocable allowed-tools disallowed-tools model effort context agent background hooks paths shell'

const TRAIT_OVERRIDES: Readonly<Record<AgentId, Partial<AgentTraits>>> = {
  'claude-code': {
    maxDepth: 1,
    dotDirectories: true,
    descriptionCap: 1536,
    fields: [MANUAL_ONLY_FIELD, ...CLAUDE_FIELDS.split(' ')],
  },
  codex: {
    maxDepth: 6,
    loadsInsideSkills: true,
    looseFile: 'loads',
    followsFileLinks: false,
    duplicateNamePolicy: 'all-listed',
    descriptionCap: 1024,
    fields: ['metadata'],
  },
  'gemini-cli': { maxDepth: 1, looseFile: 'loads' },
  opencode: {
    maxDepth: Infinity,
    dotDirectories: 'borrowed',
    loadsInsideSkills: true,
    looseFile: 'loads',
    duplicateNamePolicy: 'unpredictable',
  },
  'copilot-cli': {
    maxDepth: Infinity,
    looseFile: 'hides-the-rest',
    descriptionLimit: 1024,
    fields: [MANUAL_ONLY_FIELD, 'user-invocable', 'allowed-tools', 'argument-hint'],
  },
  'kimi-code-cli': {
    maxDepth: 9,
    dotDirectories: 'last',
    loadsNamedFiles: true,
    descriptionCap: 250,
    fields: [MANUAL_ONLY_FIELD, 'when_to_use', 'when-to-use', 'whenToUse', 'type', 'arguments'],
  },
  'qwen-code': {
    maxDepth: 1,
    dotDirectories: true,
    fields: [
      MANUAL_ONLY_FIELD,
      ...'when_to_use paths priority user-invocable argument-hint allowedTools model hooks'.split(' '),
    ],
  },
  openclaw: {
    maxDepth: 6,
    looseFile: 'hides-the-rest',
    followsFileLinks: false,
    fields: [MANUAL_ONLY_FIELD, 'user-invocable', 'metadata'],
  },
  'hermes-agent': {
    maxDepth: Infinity,
    dotDirectories: true,
    loadsInsideSkills: true,
    looseFile: 'loads',
    duplicateNamePolicy: 'all-listed',
    descriptionCap: 60,
    fields: ['platforms', 'metadata'],
  },
  amp: {},
  antigravity: {},
  'antigravity-cli': {},
  'claude-desktop': { maxDepth: 1 },
  cline: { requirements: ['name', 'name-as-folder'] },
  cursor: {
    maxDepth: Infinity,
    duplicateNamePolicy: 'all-listed',
    fields: [MANUAL_ONLY_FIELD, 'paths', 'globs', 'metadata'],
  },
  goose: { maxDepth: Infinity, requirements: ['name'] },
  pi: { maxDepth: Infinity, requirements: ['valid-yaml'], fields: [MANUAL_ONLY_FIELD] },
  roo: { maxDepth: 1, descriptionLimit: 1024, requirements: ['name', 'name-as-folder', 'plain-name', 'valid-yaml'] },
  windsurf: {},
}

const TRAITS = new Map(Object.entries(TRAIT_OVERRIDES).map(([id, traits]) => [id, { ...OPEN_SPEC_TRAITS, ...traits }]))

/** All agents without known traits share the `OPEN_SPEC_TRAITS` object. */
export function getAgentTraits(id: AgentId): AgentTraits {
  return TRAITS.get(getAgentKind(id)) ?? OPEN_SPEC_TRAITS
}

export function getAgentEvidence(id: AgentId, installedVersion?: string): Evidence {
  const version = TESTED_AGENTS.find((agent) => agent.id === getAgentKind(id))?.version
  if (!version) return { kind: TRAITS.has(getAgentKind(id)) ? 'documented' : 'open-spec' }
  // A prerelease of the tested version is not newer.
  const isNewer = installedVersion && compareVersions(installedVersion.replace(/[-+].*/, ''), version) > 0
  return { kind: 'tested', version, ...(isNewer && { newerVersion: installedVersion }) }
}
