import { memoize } from '../memoize.ts'
import { decodeUtf8Cached } from '../skill/decode.ts'
import { SKILL_FILE_NAME, type Skill } from '../skill/skill.ts'
import type { AgentId } from './agent.ts'
import { loadClaudeCodeSkill } from './loaders/claude-code.ts'
import { loadCodexSkill } from './loaders/codex.ts'
import { loadCopilotCliSkill } from './loaders/copilot-cli.ts'
import { loadGeminiCliSkill } from './loaders/gemini-cli.ts'
import { loadHermesSkill } from './loaders/hermes.ts'
import { loadKimiCodeSkill } from './loaders/kimi-code.ts'
import { createFailedLoad, type Loader, type SkillFile, type LoadResult } from './loaders/loader.ts'
import { loadOpenSpecSkill } from './loaders/open-spec.ts'
import { loadOpenClawSkill } from './loaders/openclaw.ts'
import { loadOpenCodeSkill } from './loaders/opencode.ts'
import { loadQwenCodeSkill } from './loaders/qwen-code.ts'
import { getAgentTraits, type AgentTraits } from './traits.ts'
import { getAgentKind } from '../agent-id.ts'

export type { SuccessfulLoad, LoadFailure, FailedLoad, LoadResult } from './loaders/loader.ts'

const LOADERS: Readonly<Record<AgentId, Loader>> = {
  'claude-code': loadClaudeCodeSkill,
  codex: loadCodexSkill,
  'gemini-cli': loadGeminiCliSkill,
  opencode: loadOpenCodeSkill,
  'copilot-cli': loadCopilotCliSkill,
  'kimi-code-cli': loadKimiCodeSkill,
  'qwen-code': loadQwenCodeSkill,
  openclaw: loadOpenClawSkill,
  'hermes-agent': loadHermesSkill,
}

/** Returns how `agent` would load `bytes` as the SKILL.md of a directory named `directoryName`. */
export function computeLoadResultFromBytes(
  agent: AgentId,
  bytes: Uint8Array,
  directoryName: string,
  isStandalone = false,
): LoadResult {
  const file: SkillFile = { bytes, text: decodeUtf8Cached(bytes), directoryName, isStandalone }
  return LOADERS[getAgentKind(agent)]?.(file) ?? loadOpenSpecSkill(file, getAgentTraits(agent))
}

function computeLoadResult(agent: AgentId, { source, isStandaloneFile }: Skill, directoryName: string): LoadResult {
  if (source.kind === 'unusable') return createFailedLoad(source.cause === 'link-as-text' ? source.cause : 'unusable')
  const isNamedFile = isStandaloneFile && source.fileName !== SKILL_FILE_NAME && source.fileName.endsWith('.md')
  if (isNamedFile && getAgentTraits(agent).loadsNamedFiles)
    return computeLoadResultFromBytes(agent, source.bytes, directoryName, true)
  if ((isStandaloneFile && !getAgentTraits(agent).looseFile) || source.fileName !== SKILL_FILE_NAME)
    return createFailedLoad('wrong-file-name')
  if (source.isLink && !getAgentTraits(agent).followsFileLinks) return createFailedLoad('linked-file')
  return computeLoadResultFromBytes(agent, source.bytes, directoryName)
}

const getLoadResultCache = memoize((_skill: Skill) => new Map<AgentTraits, LoadResult>())

/**
 * Returns how `agent` loads a skill that it has found; `findReachabilityProblem` determines whether it finds it. Pass
 * `directoryName` if the agent reaches the skill through a symlink with a different name.
 */
export function getLoadResult(agent: AgentId, skill: Skill, directoryName = skill.directoryName): LoadResult {
  if (directoryName !== skill.directoryName) return computeLoadResult(agent, skill, directoryName)
  const cache = getLoadResultCache(skill)
  const loadResult = cache.get(getAgentTraits(agent)) ?? computeLoadResult(agent, skill, directoryName)
  cache.set(getAgentTraits(agent), loadResult)
  return loadResult
}
