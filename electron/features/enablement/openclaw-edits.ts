import type { BudgetSettings } from '../../../shared/fit/levers.ts'
import { appendJsonEntries, findJsonNode, setJsonValue } from '../../library/agents/edit-json.ts'
import { editJson5 } from '../../library/agents/edit-json5.ts'
import { getNestedValue, parseJson5 } from '../../library/agents/settings-text.ts'
import {
  DEFAULT_CANDIDATE_LIMIT,
  findOpenClawBudgetKeys,
  findOpenClawSettingKeys,
} from '../../library/agents/settings/openclaw.ts'
import type { SwitchRequest } from './switch-edits.ts'

/** A skill's entry can hold its API key, so enabling keeps the entry. It also adds the skill to the agent's allowlist. */
export function editOpenClawSwitches(text: string, requests: readonly SwitchRequest[]): string {
  const config = parseJson5('', text)
  const allowlistKeys = findOpenClawSettingKeys(config, ['skills'])
  return editJson5(text, (json) =>
    requests.reduce((currentJson, { name, switchName = name, on, isDisabledByPattern }) => {
      const keys = ['skills', 'entries', switchName, 'enabled']
      const needsEntry = !on || getNestedValue(config, ...keys) === false
      const editedJson = needsEntry ? setJsonValue(currentJson, keys, on) : currentJson
      const allowlist = on && isDisabledByPattern ? findJsonNode(editedJson, allowlistKeys) : undefined
      return allowlist ? appendJsonEntries(editedJson, allowlist, [{ value: name }]) : editedJson
    }, json),
  )
}

export function setOpenClawLimits(text: string, { budgetLimit, countLimit, rootLimit }: BudgetSettings): string {
  const config = parseJson5('', text)
  const getLimitKeys = (key: string) => ['skills', 'limits', key]
  const candidateKeys = getLimitKeys('maxCandidatesPerRoot')
  const candidateLimit = Number(getNestedValue(config, ...candidateKeys) ?? DEFAULT_CANDIDATE_LIMIT)
  const values = [
    [findOpenClawBudgetKeys(config), budgetLimit],
    [getLimitKeys('maxSkillsInPrompt'), countLimit],
    [getLimitKeys('maxSkillsLoadedPerSource'), rootLimit],
    [candidateKeys, rootLimit && rootLimit > candidateLimit ? rootLimit : undefined],
  ] as const
  return editJson5(text, (json) =>
    values.reduce((currentJson, [keys, value]) => (value ? setJsonValue(currentJson, keys, value) : currentJson), json),
  )
}
