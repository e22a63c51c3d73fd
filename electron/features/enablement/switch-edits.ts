import path from 'node:path'
import { stringify } from 'smol-toml'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { findEffectiveSwitch } from '../../../shared/agents/switches.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { toFields } from '../../../shared/skill/yaml.ts'
import {
  findJsonProperties,
  removeJsonNodes,
  setJsonProperties,
  appendJsonEntries,
  findJsonNode,
  replaceJsonNode,
  setJsonValue,
} from '../../library/agents/edit-json.ts'
import { setYamlList } from '../../library/agents/edit-yaml.ts'
import {
  getNestedValue,
  toArray,
  parseSettings,
  toNonEmptyString,
  type Fields,
} from '../../library/agents/settings-text.ts'
import { resolveCodexSkillDirectory } from '../../library/agents/settings/codex.ts'
import { readHermesDisabledNames } from '../../library/agents/settings/hermes.ts'
import { parseOpenCodeSwitches } from '../../library/agents/settings/opencode.ts'
import { editOpenClawSwitches } from './openclaw-edits.ts'
import { parseWslPath } from '../../platform/paths.ts'

export interface SwitchRequest {
  /** The skill's name in this agent. */
  readonly name: string
  /** The second name under which the agent's settings refer to the skill; see `findMatchingSwitches`. */
  readonly switchName?: string
  /** The skill's real directory path. */
  readonly directory: string
  readonly on: boolean
  /** A wildcard rule disables the skill, so removing its own entry does not enable it. */
  readonly isDisabledByPattern: boolean
}

/** Returns the file's new text. Throws if the file's structure cannot be edited safely. */
type SettingsEditor = (text: string, requests: readonly SwitchRequest[]) => string

/** If several requests have the same name, the last one wins. */
const indexRequestsByName = (requests: readonly SwitchRequest[], normalizeName = (name: string) => name) =>
  new Map(requests.map((request) => [normalizeName(request.name), request]))

const removeProperties = (text: string, parentKeys: readonly string[], keys: { has(key: string): boolean }) =>
  removeJsonNodes(text, findJsonProperties(findJsonNode(text, parentKeys), keys))

function createListEditor(keys: readonly string[], normalizeName = (name: string) => name): SettingsEditor {
  return (text, requests) => {
    const requestsByName = indexRequestsByName(requests, normalizeName)
    const list = findJsonNode(text, keys)
    if (list && list.type !== 'null' && list.type !== 'array') throw new TypeError(`${keys.join('.')} is not a list`)
    const items = list?.children ?? []
    const listedNames = new Set(items.map(({ value }) => normalizeName(String(value))))
    const names = [...requestsByName].flatMap(([normalizedName, { name, on }]) =>
      on || listedNames.has(normalizedName) ? [] : name,
    )
    if (list?.type !== 'array') return names.length > 0 ? setJsonValue(text, keys, names) : text
    const prunedText = removeJsonNodes(
      text,
      items.filter(({ value }) => requestsByName.get(normalizeName(String(value)))?.on),
    )
    return appendJsonEntries(
      prunedText,
      findJsonNode(prunedText, keys) ?? list,
      names.map((value) => ({ value })),
    )
  }
}

const editClaudeCode: SettingsEditor = (text, requests) => {
  const requestsByName = indexRequestsByName(requests)
  const prunedText = removeProperties(text, ['skillOverrides'], {
    has: (name) => requestsByName.get(name)?.on === true,
  })
  return setJsonProperties(
    prunedText,
    ['skillOverrides'],
    new Map([...requestsByName].flatMap(([name, { on }]) => (on ? [] : [[name, 'off']]))),
  )
}

/** The last matching rule wins, so the skill's own rule is appended last. */
const editOpenCode: SettingsEditor = (text, requests) => {
  if (requests.some(({ name }) => /[*?]/.test(name))) throw new TypeError('the name would be read as a pattern')
  const keys = ['permission', 'skill']
  const requestsByName = indexRequestsByName(requests)
  const requestsNeedingRule = [...requestsByName.values()].filter(
    ({ on, isDisabledByPattern }) => !on || isDisabledByPattern,
  )
  let editedText = removeProperties(text, keys, requestsByName)
  if (requestsNeedingRule.length === 0) return editedText
  for (const parentKeys of [keys.slice(0, 1), keys]) {
    const action = findJsonNode(editedText, parentKeys)
    if (action?.type === 'string') editedText = replaceJsonNode(editedText, action, { '*': action.value as string })
  }
  editedText = setJsonProperties(
    editedText,
    keys,
    new Map(requestsNeedingRule.map(({ name, on }) => [name, on ? 'allow' : 'deny'])),
  )
  const switches = parseOpenCodeSwitches({ file: '', data: parseSettings('.json', editedText) ?? {} })
  if (requestsNeedingRule.some(({ name }) => findEffectiveSwitch('opencode', { switches }, name)?.value !== name))
    throw new TypeError('a later rule overrides it')
  return editedText
}

const CODEX_ENTRY = /^\s*\[\[\s*skills\s*\.\s*config\s*\]\]/
const getCodexEntries = (data?: Fields) => toArray(getNestedValue(data, 'skills', 'config'))

/** Removes the lines of each entry whose index is true in `removalMask`, and preserves comments. */
function removeCodexEntries(text: string, removalMask: readonly boolean[]): string {
  const retainedLines: string[] = []
  let [entryIndex, isDropping] = [0, false]
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) {
      isDropping = CODEX_ENTRY.test(line) && removalMask[entryIndex++] === true
      if (isDropping && retainedLines.at(-1)?.trim() === '') retainedLines.pop()
    }
    if (!isDropping || /^\s*(#|$)/.test(line)) retainedLines.push(line)
  }
  return retainedLines.join('')
}

/** Kimi Code has the same `[[skills.config]]` entries, and compares their names without case. */
/** An agent inside WSL knows a file by its Linux path. */
const toNativePath = (file: string) => parseWslPath(file)?.linuxPath ?? file

const editCodex: SettingsEditor = (text, requests) => {
  const originalSettings = parseSettings('.toml', text)
  const requestsByDirectory = new Map(requests.map((request) => [request.directory, request]))
  const getEntryPath = (entry: unknown) => toNonEmptyString(getNestedValue(entry, 'path')) ?? ''
  const removalMask = getCodexEntries(originalSettings)
    .map(getEntryPath)
    .map((file) => path.isAbsolute(file) && requestsByDirectory.has(resolveCodexSkillDirectory(file) ?? ''))
  const otherEntries = getCodexEntries(originalSettings).filter((_, entryIndex) => !removalMask[entryIndex])
  // Enabling needs an explicit entry only if another entry may match the same skill.
  const otherNames = new Set(
    otherEntries.map((entry) => toNonEmptyString(getNestedValue(entry, 'name'))?.toLowerCase()),
  )
  const hasRelativePath = otherEntries.map(getEntryPath).some((file) => file !== '' && !path.isAbsolute(file))
  const newEntries = [...requestsByDirectory.values()]
    .filter(({ name, on }) => !on || hasRelativePath || otherNames.has(name.toLowerCase()))
    .map(({ directory, on }) => ({ path: toNativePath(path.join(directory, SKILL_FILE_NAME)), enabled: on }))

  let editedText = removeCodexEntries(text, removalMask)
  if (newEntries.length > 0) {
    const separator = editedText === '' ? '' : editedText.endsWith('\n') ? '\n' : '\n\n'
    const lines = separator + stringify({ skills: { config: newEntries } })
    editedText += text.includes('\r\n') ? lines.replaceAll('\n', '\r\n') : lines
  }
  // Line-based edits can corrupt TOML: a multi-line string can look like an entry, and an inline array cannot be
  // extended.
  const editedSettings = parseSettings('.toml', editedText)
  const serializeForComparison = (data: Fields | undefined, config: unknown[]) =>
    stringify({
      rest: { ...data, skills: undefined },
      skills: { ...toFields(data?.skills), config: undefined },
      config,
    })
  if (
    !editedSettings ||
    serializeForComparison(editedSettings, getCodexEntries(editedSettings)) !==
      serializeForComparison(originalSettings, [...otherEntries, ...newEntries])
  ) {
    throw new TypeError('skills.config is not a plain list of tables')
  }
  return editedText
}

const normalizeQwenName = (name: string) => name.trim().toLowerCase()
const editQwenDisabled = createListEditor(['skills', 'disabled'], normalizeQwenName)
const editQwenDefaultDisabled = createListEditor(['skills', 'defaultDisabled'], normalizeQwenName)

const editQwenCode: SettingsEditor = (text, requests) =>
  editQwenDefaultDisabled(
    editQwenDisabled(text, requests),
    requests.filter(({ on }) => on),
  )

const editHermes: SettingsEditor = (text, requests) => {
  const names = new Set(readHermesDisabledNames(parseSettings('.yaml', text)))
  for (const { name, switchName = name, on } of requests) {
    if (on) for (const key of [name, switchName]) names.delete(key)
    else names.add(name)
  }
  return setYamlList(text, 'skills', 'disabled', [...names])
}

export const SWITCH_EDITORS: Readonly<Record<AgentId, SettingsEditor>> = {
  'claude-code': editClaudeCode,
  codex: editCodex,
  'gemini-cli': createListEditor(['skills', 'disabled'], (name) => name.toLowerCase()),
  opencode: editOpenCode,
  'copilot-cli': createListEditor(['disabledSkills']),
  'kimi-code-cli': editCodex,
  'qwen-code': editQwenCode,
  openclaw: editOpenClawSwitches,
  'hermes-agent': editHermes,
}
