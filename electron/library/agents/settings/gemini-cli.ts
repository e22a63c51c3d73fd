import path from 'node:path'
import type { AgentRoot } from '../../../../shared/agents/agent.ts'
import { matchesPattern } from '../../../../shared/agents/switches.ts'
import { isWithin } from '../../../platform/paths.ts'
import { listVisiblePaths } from '../locations.ts'
import { getNestedValue, toEntries, toNonEmptyString, toStringArray } from '../settings-text.ts'
import {
  parseDisabledNames,
  toPluginRoots,
  findDisablingFile,
  type ConfigurationReader,
  type SettingsContext,
} from './configuration.ts'

/** An extension is enabled unless the last rule that matches the working directory starts with `!`. */
export function readExtensionRoots(
  { locations, files, project }: SettingsContext,
  home: string,
  brand: 'gemini' | 'qwen',
): AgentRoot[] {
  const extensionsDirectory = files.watch(path.join(home, 'extensions'))
  const rules = files.readFields(path.join(extensionsDirectory, 'extension-enablement.json'))
  const workingDirectory = `/${project ?? locations.host.home}/`.replace(/[\\/]+/g, '/')
  return listVisiblePaths(extensionsDirectory).flatMap((installDirectory) => {
    const installMetadata = files.readFields(path.join(installDirectory, `.${brand}-extension-install.json`))
    const directory = (installMetadata?.type === 'link' && toNonEmptyString(installMetadata.source)) || installDirectory
    const name = toNonEmptyString(files.readFields(path.join(directory, `${brand}-extension.json`))?.name)
    if (!name) return []
    const rule = toStringArray(getNestedValue(rules, name, 'overrides')).findLast((rule) =>
      matchesPattern(rule.replace(/^!/, ''), workingDirectory),
    )
    return rule?.startsWith('!') ? [] : toPluginRoots(name, [path.join(directory, 'skills')])
  })
}

/** Gemini prompts for an unknown directory, so only an explicit `DO_NOT_TRUST` counts as untrusted. */
function isDistrusted({ locations, files, project }: SettingsContext, home: string): boolean {
  if (!project || locations.host.env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return false
  const nearestRule = toEntries(files.readFields(path.join(home, 'trustedFolders.json')))
    .filter(([directory, level]) => isWithin(level === 'TRUST_PARENT' ? path.dirname(directory) : directory, project))
    .sort(([a], [b]) => b.length - a.length)[0]
  return nearestRule?.[1] === 'DO_NOT_TRUST'
}

export const readGeminiCliConfiguration: ConfigurationReader = (context) => {
  const home = context.locations.resolveOrHome('$GEMINI_CLI_HOME/.gemini')
  const switchFile = path.join(home, 'settings.json')
  const untrusted = isDistrusted(context, home)
  const projectFiles = untrusted ? [] : context.locations.resolveAll('.gemini/settings.json', context.project)
  const layers = context.files.readLayers([switchFile, ...projectFiles])
  return {
    switchFile,
    extraRoots: readExtensionRoots(context, home, 'gemini'),
    settings: {
      switches: parseDisabledNames(layers, 'skills', 'disabled'),
      allDisabledBy: findDisablingFile(layers, 'skills', 'enabled'),
      untrusted,
    },
  }
}
