import path from 'node:path'
import type { AgentRoot } from '../../../../shared/agents/agent.ts'
import { getNestedValue, toStringArray } from '../settings-text.ts'
import {
  findDefiningFile,
  getEffectiveSetting,
  parseDisabledNames,
  toUserRoots,
  type ConfigurationReader,
} from './configuration.ts'
import { readExtensionRoots } from './gemini-cli.ts'

/** Qwen Code merges each list under `skills` as the union of the user's and the project's. */
export const readQwenCodeConfiguration: ConfigurationReader = (context) => {
  const { locations, files, project } = context
  const home = locations.resolveOrHome('$QWEN_HOME')
  const switchFile = path.join(home, 'settings.json')
  const layers = files.readLayers([switchFile, ...locations.resolveAll('.qwen/settings.json', project)])
  const readList = (key: string) => layers.flatMap(({ data }) => toStringArray(getNestedValue(data, 'skills', key)))
  const readSwitches = (key: string) =>
    parseDisabledNames(layers, 'skills', key).map((entry) => ({ ...entry, value: entry.value.trim().toLowerCase() }))
  const enabledNames = new Set(readSwitches('enabled').map(({ value }) => value))
  const findLevelDisablingFile = (level: string) =>
    readSwitches('disabledLevels').find(({ value }) => value === level)?.file
  const extraRoots: AgentRoot[] = [
    ...toUserRoots(readList('directories').flatMap((directory) => locations.resolveConfiguredPath(directory, project))),
    ...readExtensionRoots(context, home, 'qwen'),
  ]
  return {
    switchFile,
    extraRoots,
    settings: {
      switches: [
        ...readSwitches('defaultDisabled').filter(({ value }) => !enabledNames.has(value)),
        ...readSwitches('disabled'),
      ],
      builtInsDisabledBy: findLevelDisablingFile('bundled'),
      rootKindDisabledBy: {
        user: findLevelDisablingFile('user'),
        project: findLevelDisablingFile('project'),
        plugin: findLevelDisablingFile('extension'),
      },
      showsDescriptions: getEffectiveSetting(layers, 'skills', 'listing') !== 'names',
      budgetFile: findDefiningFile(layers, 'skills', 'listing'),
    },
  }
}
