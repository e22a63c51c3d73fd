import fs from 'node:fs'
import { getAgentSettings, type AgentSetup } from '../../../shared/agents/agent.ts'
import { isDeniedByRule } from '../../../shared/agents/deny-rules.ts'
import { selectSkills } from '../../../shared/agents/selection.ts'
import { findMatchingSwitches } from '../../../shared/agents/switches.ts'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { Skill, SkillFiles } from '../../../shared/skill/skill.ts'
import { isNotFoundError } from '../../platform/file-errors.ts'
import { parseJson5, parseSettings, parseStrictJson } from '../../library/agents/settings-text.ts'
import { narrowDenyRules } from './deny-rule-edits.ts'
import { SWITCH_EDITORS } from './switch-edits.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

export function readSettings(file: string, parse: typeof parseSettings): { base: Uint8Array | null; text: string } {
  try {
    const base = fs.readFileSync(file)
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(base)
    if (parse(file, text)) return { base, text }
  } catch (error) {
    if (isNotFoundError(error)) return { base: null, text: '' }
  }
  throw new UserFacingError('agents.switch.unreadable', { file })
}

/** `edit` receives the text without its byte order mark, and throws if it cannot change it safely. */
export function createSettingsEditSteps(agent: AgentSetup, file: string, edit: (text: string) => string): ChangeStep[] {
  const parse =
    getAgentKind(agent.id) === 'claude-code'
      ? parseStrictJson
      : getAgentKind(agent.id) === 'openclaw'
        ? parseJson5
        : parseSettings
  const { base, text } = readSettings(file, parse)
  const byteOrderMark = text.startsWith('\uFEFF') ? '\uFEFF' : ''
  let editedText: string
  try {
    editedText = byteOrderMark + edit(text.slice(byteOrderMark.length))
    if (!parse(file, editedText)) throw new SyntaxError('the result does not parse')
  } catch {
    throw new UserFacingError('agents.switch.unusualLayout', { file, agent: agent.name })
  }
  return editedText === text
    ? []
    : [{ kind: 'write-settings', path: file, bytes: new TextEncoder().encode(editedText), base }]
}

export interface EnablementRequest {
  readonly agent: AgentSetup
  readonly skill: Skill
  readonly on: boolean
  /** The project whose settings also apply to a user-level skill. */
  readonly project?: string
}

export interface SwitchContext {
  readonly files?: SkillFiles
  /** Every skill in the library. The others that a narrowed deny rule blocks must stay blocked. */
  readonly skills?: readonly Skill[]
  readonly onWarning?: (warning: Message) => void
}

/** Returns no requests if the switch is already in the requested state. A project skill is evaluated in its project. */
function createSwitchRequests(
  { agent, skill, on, project: requestedProject }: EnablementRequest,
  skillFiles?: SkillFiles,
) {
  const roots = agent.roots.filter((root) => skill.locations.some((location) => location.root.path === root.path))
  const project =
    roots.every((root) => root.project) && !roots.some((root) => root.project === requestedProject)
      ? roots[0]?.project
      : requestedProject
  const { selected, omitted } = selectSkills(agent, [skill], { files: skillFiles, project })
  const item: { name: string; alias?: string; switchName?: string } = selected[0] ??
    omitted[0] ?? { name: skill.directoryName }
  const { name, switchName } = item
  const values = { name, agent: agent.name }
  const settings = getAgentSettings(agent, project)
  if (!agent.switchFile && !(on && SWITCH_EDITORS[getAgentKind(agent.id)]))
    throw new UserFacingError('agents.switch.none', values)
  if (selected.length + omitted.length === 0) throw new UserFacingError('agents.switch.notItsSkill', values)
  const isInPlugin = getAgentKind(agent.id) === 'claude-code' && name.includes(':') && roots.some((root) => root.plugin)
  const denyRules = on ? (settings.denyRules ?? []).filter((denyRule) => isDeniedByRule(denyRule, item)) : []
  const lockedRule = denyRules.find(({ isEditable }) => !isEditable)
  if (lockedRule)
    throw new UserFacingError('agents.switch.ruleNotEditable', { rule: lockedRule.rule, file: lockedRule.file })
  const pluginFile = on && roots.map((root) => settings.pluginDisabledBy?.[root.path]).find(Boolean)
  if (pluginFile) throw new UserFacingError('agents.switch.pluginOff', { ...values, file: pluginFile })
  if (isInPlugin && !(on && selected.length + denyRules.length > 0)) {
    throw new UserFacingError('agents.switch.plugin', values)
  }
  const allDisabledBy = settings.allDisabledBy ?? (roots[0] && settings.rootKindDisabledBy?.[roots[0].kind])
  if (on && allDisabledBy) throw new UserFacingError('agents.switch.allOff', { ...values, file: allDisabledBy })

  const matchingSwitches = findMatchingSwitches(agent.id, settings, name, skill.path, switchName)
  const effectiveSwitch = matchingSwitches.at(-1)
  const isDisabledByPattern = matchingSwitches.findLast(({ matchBy }) => matchBy === 'pattern')?.state === 'off'
  // Enabling clears every entry that is not `on`. Disabling writes to the file with the highest precedence.
  const filesToClear = matchingSwitches.filter(({ state }) => state !== 'on').map(({ file }) => file)
  const isAlreadyApplied = (effectiveSwitch?.state ?? 'on') === (on ? 'on' : 'off')
  const files = isAlreadyApplied ? [] : on ? filesToClear : [effectiveSwitch?.file ?? agent.switchFile ?? []].flat()
  return [...new Set([...files, ...denyRules.map(({ file }) => file)])].map((file) => ({
    agent,
    file,
    name,
    switchName,
    directory: skill.path,
    on,
    isDisabledByPattern,
    denyRules: denyRules.filter((denyRule) => denyRule.file === file),
  }))
}

function throwError(userFacingError: UserFacingError): never {
  throw userFacingError
}

/**
 * Enables or disables skills through the agents' native switches, preserving their other settings. Each file is edited
 * once. A request that fails is reported to `onError`, and the others are still applied.
 */
export function createSwitchSteps(
  enablementRequests: readonly EnablementRequest[],
  { files, skills = [], onWarning }: SwitchContext = {},
  onError: (userFacingError: UserFacingError) => void = throwError,
): ChangeStep[] {
  function runOrRecover<Item>(
    action: () => Item[],
    recover = (userFacingError: UserFacingError): Item[] => (onError(userFacingError), []),
  ): Item[] {
    try {
      return action()
    } catch (error) {
      if (!(error instanceof UserFacingError)) throw error
      return recover(error)
    }
  }
  const requests = enablementRequests.flatMap((enablementRequest) =>
    runOrRecover(() => createSwitchRequests(enablementRequest, files)),
  )
  for (const { rule, target } of new Set(requests.flatMap(({ denyRules }) => denyRules)))
    onWarning?.(
      createMessage(target?.matchBy === 'name' ? 'agents.switch.removesRule' : 'agents.switch.narrowsRule', { rule }),
    )
  return [...Map.groupBy(requests, ({ file }) => file)].flatMap(([file, fileRequests]) => {
    const createEditSteps = (batch: typeof fileRequests) => {
      const byAgent = [...Map.groupBy(batch, ({ agent }) => agent.id)]
      const applyRequests = (text: string) =>
        byAgent.reduce(
          (currentText, [id, agentRequests]) => SWITCH_EDITORS[getAgentKind(id)]?.(currentText, agentRequests) ?? '',
          text,
        )
      const agent = batch[0]?.agent
      if (!agent) return []
      const denyRules = batch.flatMap((request) => request.denyRules)
      const allowedNames = new Set(batch.flatMap(({ on, name }) => (on ? name : [])))
      return createSettingsEditSteps(agent, file, (text) =>
        narrowDenyRules(applyRequests(text), agent, skills, denyRules, allowedNames),
      )
    }
    const getApplicableRequests = () =>
      fileRequests.filter((request) => runOrRecover(() => createEditSteps([request])).length > 0)
    return runOrRecover(
      () => createEditSteps(fileRequests),
      () => runOrRecover(() => createEditSteps(getApplicableRequests())),
    )
  })
}
