import { getProjectSearchDirectories } from '../locations.ts'
import { toStringArray } from '../settings-text.ts'
import { parseSkillConfigSwitches } from './codex.ts'
import { findDisablingFile, getEffectiveSetting, toUserRoots, type ConfigurationReader } from './configuration.ts'

export const readKimiCodeConfiguration: ConfigurationReader = (context) => {
  const { locations, files, project } = context
  const switchFile = locations.resolveOrHome('$KIMI_CODE_HOME/config.toml')
  const layers = files.readLayers([switchFile])
  const [projectRoot] = project ? getProjectSearchDirectories(project, 'repository-root', locations.host.home) : []
  return {
    switchFile,
    extraRoots: toUserRoots(
      toStringArray(getEffectiveSetting(layers, 'extra_skill_dirs')).flatMap((directory) =>
        locations.resolveConfiguredPath(directory, projectRoot),
      ),
    ),
    settings: {
      switches: layers.flatMap((layer) => parseSkillConfigSwitches(layer, context)),
      builtInsDisabledBy: findDisablingFile(layers, 'builtin_product_skills'),
    },
  }
}
