import JSON5 from 'json5'
import { memoize } from '../memoize.ts'
import { decodeUtf8, decodeUtf8Cached } from '../skill/decode.ts'
import { getSkillDocument } from '../skill/document.ts'
import type { Skill, SkillFiles } from '../skill/skill.ts'
import { toFields } from '../skill/yaml.ts'
import type { AgentId, HostCapabilities } from './agent.ts'
import { isTruthyFlag } from './loaders/claude-code.ts'
import { parseHermesFrontMatter } from './loaders/hermes.ts'
import { parseOpenClawFields } from './loaders/openclaw.ts'
import { getAgentTraits } from './traits.ts'
import { getAgentKind } from '../agent-id.ts'

/** A condition in a skill's front matter that this host does not meet. */
export interface UnmetRequirement {
  /** The front matter key that declares the condition. */
  readonly key: 'bins' | 'anyBins' | 'env' | 'config' | 'os' | 'platforms'
  /** The declared values that are not met. */
  readonly names: readonly string[]
  readonly platform: string
}

type EligibilityCheck = (
  skill: Skill,
  capabilities: HostCapabilities,
  switchName: string,
) => Omit<UnmetRequirement, 'platform'> | undefined

/** OpenClaw accepts a list, or one comma-separated string. */
const toNameList = (value: unknown) =>
  (typeof value === 'string' ? value.split(',') : Array.isArray(value) ? value : [])
    .map((item) => String(item).trim())
    .filter(Boolean)

const OPENCLAW_ORIGIN_FILE = '.openclaw/source-origin.json'

function parseJson5Fields(text: string) {
  try {
    return toFields(JSON5.parse(text))
  } catch {
    return undefined
  }
}

/** An inline `metadata` is parsed as JSON5, not as YAML, so one with unquoted strings has no effect. */
const parseOpenClawMetadata = memoize(({ source }: Skill) => {
  const fields = parseOpenClawFields(source.kind === 'file' ? decodeUtf8Cached(source.bytes) : '')
  const blocks = 'cause' in fields ? undefined : parseJson5Fields(fields.getField('metadata') || '{}')
  return toFields(blocks?.openclaw) ?? toFields(blocks?.clawdbot) ?? {}
})

/** Returns the key of the skill in OpenClaw's `skills.entries`, if it can differ from the name. */
export function findOpenClawSkillKey(skill: Skill, files?: SkillFiles): string | undefined {
  const { skillKey } = parseOpenClawMetadata(skill)
  if (typeof skillKey === 'string' && skillKey) return skillKey
  const bytes = skill.files.includes(OPENCLAW_ORIGIN_FILE) && files?.readBytes(skill, OPENCLAW_ORIGIN_FILE)
  const slug = bytes ? parseJson5Fields(decodeUtf8(bytes))?.slug : undefined
  return (typeof slug === 'string' && slug.trim()) || undefined
}

const checkOpenClawEligibility: EligibilityCheck = (skill, capabilities, switchName) => {
  const { platform, programs, variables, truthySettings } = capabilities
  const metadata = parseOpenClawMetadata(skill)
  const systems = toNameList(metadata.os)
  if (systems.length > 0 && !systems.includes(platform)) return { key: 'os', names: systems }
  if (metadata.always === true) return undefined

  const entryPath = `skills.entries.${switchName}`
  const hasSetting = (settingPath: string) => truthySettings?.has(settingPath) ?? true
  const hasProgram = (name: string) =>
    // A path is not looked up on the PATH, so its result is unknown.
    /[\\/]/.test(name) || (programs?.has(platform === 'linux' ? name : name.toLowerCase()) ?? true)
  const hasVariable = (name: string) =>
    (variables?.has(name) ?? true) ||
    hasSetting(`${entryPath}.env.${name}`) ||
    (metadata.primaryEnv === name && hasSetting(`${entryPath}.apiKey`))
  const predicates = [
    ['bins', hasProgram],
    ['anyBins', hasProgram],
    ['env', hasVariable],
    ['config', hasSetting],
  ] as const
  for (const [key, isMet] of predicates) {
    const declaredNames = toNameList(toFields(metadata.requires)?.[key])
    const names = declaredNames.filter((name) => !isMet(name))
    if (names.length > 0 && (key !== 'anyBins' || names.length === declaredNames.length)) return { key, names }
  }
  return undefined
}

const HERMES_PLATFORM_ALIASES = new Map([
  ['macos', 'darwin'],
  ['windows', 'win32'],
])

/** Hermes accepts any prefix of Python's `sys.platform`, which has the same values as Node's `process.platform`. */
export function matchesHermesPlatform(value: string, platform: string): boolean {
  const name = value.trim().toLowerCase()
  return platform.startsWith(HERMES_PLATFORM_ALIASES.get(name) ?? name)
}

const getHermesPlatforms = memoize(({ source }: Skill) =>
  source.kind === 'file'
    ? parseHermesFrontMatter({ bytes: source.bytes, text: decodeUtf8Cached(source.bytes) }).fields.platforms
    : undefined,
)

/** In invalid YAML, `platforms: [linux]` is the text `[linux]`, which matches no system. */
const checkHermesEligibility: EligibilityCheck = (skill, { platform }) => {
  const platforms = getHermesPlatforms(skill)
  const names = platforms ? [platforms].flat().map(String) : []
  const isEligible = names.length === 0 || names.some((name) => matchesHermesPlatform(name, platform))
  return isEligible ? undefined : { key: 'platforms', names }
}

const ELIGIBILITY_CHECKS: Readonly<Record<AgentId, EligibilityCheck>> = {
  openclaw: checkOpenClawEligibility,
  'hermes-agent': checkHermesEligibility,
}

/** Returns the first requirement for which `agent` hides `skill`. The agent's settings reader supplies `capabilities`. */
export function findUnmetRequirement(
  agent: AgentId,
  skill: Skill,
  capabilities?: HostCapabilities,
  switchName = getSkillDocument(skill).name,
): UnmetRequirement | undefined {
  if (!capabilities) return undefined
  const requirement = ELIGIBILITY_CHECKS[getAgentKind(agent)]?.(skill, capabilities, switchName)
  return requirement && { ...requirement, platform: capabilities.platform }
}

/** Claude Code treats every value that is not truthy as false. */
export function isHiddenFromUser(agent: AgentId, skill: Skill): boolean {
  if (!getAgentTraits(agent).fields.includes('user-invocable')) return false
  const value = getSkillDocument(skill).fields['user-invocable']
  return getAgentKind(agent) === 'claude-code'
    ? value !== undefined && value !== null && !isTruthyFlag(value)
    : value === false
}
