import type { ChangeStep } from '../../../shared/changes/change.ts'
import { findEffectiveSwitch } from '../../../shared/agents/switches.ts'
import { setJsonProperties } from '../../library/agents/edit-json.ts'
import { createSettingsEditSteps } from '../enablement/switch-change.ts'
import type { LibraryState } from '../../library/state.ts'
import type { BackedUpSkill } from './backup-schema.ts'

export function isOverrideMissing({ agents }: LibraryState, { claudeOverride }: BackedUpSkill): boolean {
  const agent = agents.find(({ id }) => id === 'claude-code')
  return Boolean(agent && claudeOverride && !findEffectiveSwitch(agent.id, agent.settings, claudeOverride.name))
}

/**
 * Adds Claude Code's `name-only` and `manual-only` overrides to `steps`. Existing entries in the local settings are
 * preserved.
 */
export function addOverrideSteps(
  state: LibraryState,
  steps: readonly ChangeStep[],
  skills: readonly BackedUpSkill[],
): ChangeStep[] {
  const agent = state.agents.find(({ id }) => id === 'claude-code')
  if (!agent?.switchFile) return [...steps]
  const overrides = skills
    .filter((skill) => isOverrideMissing(state, skill))
    .flatMap(({ claudeOverride }) => claudeOverride ?? [])
    .map(({ name, state }) => [name, state === 'manual-only' ? 'user-invocable-only' : state] as const)
  if (overrides.length === 0) return [...steps]
  // Each file is written once, so this edit builds on any existing step for the same file.
  const existingStep = steps
    .filter((step) => step.kind === 'write-settings')
    .find(({ path }) => path === agent.switchFile)
  const editSettings = (text: string) =>
    setJsonProperties(
      (existingStep ? new TextDecoder().decode(existingStep.bytes) : text) || '{}\n',
      ['skillOverrides'],
      new Map(overrides),
    )
  return [
    ...steps.filter((step) => step !== existingStep),
    ...createSettingsEditSteps(agent, agent.switchFile, editSettings),
  ]
}
