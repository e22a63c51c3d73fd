import path from 'node:path'
import { isScalar } from '../../../../shared/agents/loaders/loader.ts'
import { getNestedValue, toArray, toStringArray, type Fields } from '../settings-text.ts'
import { toUserRoots, type ConfigurationReader } from './configuration.ts'

export const readHermesDisabledNames = (config?: Fields) =>
  toArray(getNestedValue(config, 'skills', 'disabled'))
    .filter(isScalar)
    .map((name) => String(name).trim())

export const readHermesConfiguration: ConfigurationReader = ({ locations, files }) => {
  const { env, platform } = locations.host
  const home = locations.resolveOrHome('$HERMES_HOME')
  const file = path.join(home, 'config.yaml')
  const config = files.readFields(file)
  const expandVariables = (text: string) =>
    text.replace(
      /\$(\w+)|\$\{(\w+)\}/g,
      (match, name?: string, bracedName?: string) => env[name ?? bracedName ?? ''] ?? match,
    )
  return {
    switchFile: file,
    extraRoots: toUserRoots(
      toStringArray(getNestedValue(config, 'skills', 'external_dirs')).flatMap((directory) =>
        locations.resolveConfiguredPath(expandVariables(directory), home),
      ),
    ),
    settings: {
      switches: readHermesDisabledNames(config).map((value) => ({ matchBy: 'name', value, state: 'off', file })),
      capabilities: { platform },
    },
  }
}
