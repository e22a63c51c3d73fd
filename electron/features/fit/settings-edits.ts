import path from 'node:path'
import { getAgentSettings, type AgentSetup } from '../../../shared/agents/agent.ts'
import { findMatchingSwitches } from '../../../shared/agents/switches.ts'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import type { BudgetSettings } from '../../../shared/fit/levers.ts'
import type { FitEntry, FitPlan } from '../../../shared/fit/plan.ts'
import {
  findJsonNode,
  findJsonProperties,
  removeJsonNodes,
  setJsonProperties,
  setJsonValue,
} from '../../library/agents/edit-json.ts'
import { setTomlValue } from '../../library/agents/edit-toml.ts'
import { BUDGET_VARIABLE } from '../../library/agents/settings/claude-code.ts'
import type { LibraryState } from '../../library/state.ts'
import { enableDescriptions } from '../agents/show-descriptions.ts'
import { setOpenClawLimits } from '../enablement/openclaw-edits.ts'
import { createSettingsEditSteps } from '../enablement/switch-change.ts'
import { SWITCH_EDITORS } from '../enablement/switch-edits.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

type FileEdit = readonly [file: string, edit: (text: string) => string]

const OVERRIDES_KEYS = ['skillOverrides']

function setBudget(agent: AgentSetup, text: string, budgetSettings: BudgetSettings): string {
  if (getAgentKind(agent.id) === 'openclaw') return setOpenClawLimits(text, budgetSettings)
  const { budgetLimit, budgetFraction } = budgetSettings
  if (budgetLimit === undefined) return setJsonValue(text, ['skillListingBudgetFraction'], budgetFraction)
  return getAgentKind(agent.id) === 'codex'
    ? setTomlValue(text, 'skills', 'max_context_tokens', budgetLimit)
    : setJsonValue(text, ['env', BUDGET_VARIABLE], String(budgetLimit))
}

/** Each value is written to the file that takes precedence for it, and each file is written once. */
export function createFitSettingsSteps(agent: AgentSetup, plan: FitPlan, { byId }: LibraryState): ChangeStep[] {
  const { switchFile } = agent
  if (!switchFile) return []
  const { budgetSettings, before } = plan
  const settings = getAgentSettings(agent, before.project)
  const getDirectory = ({ skillId }: FitEntry) => byId.get(skillId)?.path ?? ''
  const findSwitches = (entry: FitEntry) =>
    findMatchingSwitches(agent.id, settings, entry.name, getDirectory(entry), entry.switchName)
  const createEdits = (
    entries: readonly FitEntry[],
    defaultFile: string,
    edit: (text: string, fileEntries: readonly FitEntry[]) => string,
  ) =>
    [...Map.groupBy(entries, (entry) => findSwitches(entry).at(-1)?.file ?? defaultFile)].map(
      ([file, fileEntries]): FileEdit => [file, (text) => edit(text, fileEntries)],
    )
  const setOverrides = (text: string, entries: readonly FitEntry[], state: string) =>
    setJsonProperties(text, OVERRIDES_KEYS, new Map(entries.map(({ name }) => [name, state])))
  function restoreDescriptions(text: string, entries: readonly FitEntry[]): string {
    // Removing an override would expose one with a lower precedence.
    const overridingEntries = entries.filter((entry) => findSwitches(entry).length > 1)
    const properties = findJsonProperties(findJsonNode(text, OVERRIDES_KEYS), new Set(entries.map(({ name }) => name)))
    return setOverrides(removeJsonNodes(text, properties), overridingEntries, 'on')
  }
  function disableSkills(text: string, entries: readonly FitEntry[]): string {
    const requests = entries.map((entry) => ({
      name: entry.name,
      switchName: entry.switchName,
      directory: getDirectory(entry),
      on: false,
      isDisabledByPattern: false,
    }))
    return SWITCH_EDITORS[getAgentKind(agent.id)]?.(text, requests) ?? text
  }

  // A project's plan must not remove descriptions in other projects.
  const overridesFile = before.project ? path.join(before.project, '.claude', 'settings.local.json') : switchFile
  const edits = [
    ...createEdits(plan.restoredSkills, switchFile, restoreDescriptions),
    ...createEdits(plan.nameOnlySkills, overridesFile, (text, entries) => setOverrides(text, entries, 'name-only')),
    ...createEdits(plan.disabledSkills, switchFile, disableSkills),
  ]
  if (budgetSettings)
    edits.unshift([settings.budgetFile ?? switchFile, (text) => setBudget(agent, text, budgetSettings)])
  if (plan.enablesDescriptions)
    edits.unshift(
      getAgentKind(agent.id) === 'qwen-code'
        ? [settings.budgetFile ?? switchFile, (text) => setJsonValue(text, ['skills', 'listing'], 'full')]
        : [switchFile, enableDescriptions],
    )
  return [...Map.groupBy(edits, ([file]) => file)].flatMap(([file, fileEdits]) =>
    createSettingsEditSteps(agent, file, (text) => fileEdits.reduce((editedText, [, edit]) => edit(editedText), text)),
  )
}
