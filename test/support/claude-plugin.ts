import { createSkillMarkdown } from './environment.ts'

export interface PluginInstallation {
  scope?: string
  /** Relative to the home. */
  project?: string
  /** The `skills` list of the manifest. */
  entries?: string[]
  /** Skill directories, relative to the plugin. */
  skills: string[]
}

export const getPluginDirectory = (index = 0) => `.claude/plugins/cache/shop/kit/${index + 1}.0.0`

/** Returns the files of the enabled Claude Code plugin `kit`, with one version per installation. */
export function createPluginFiles(environment, installations: PluginInstallation[], settings = {}) {
  const toJson = (value) => JSON.stringify(value, null, 2)
  const marketplace = '.claude/plugins/marketplaces/shop'
  return {
    '.claude/settings.json': toJson({ enabledPlugins: { 'kit@shop': true }, ...settings }),
    '.claude/plugins/installed_plugins.json': toJson({
      version: 2,
      plugins: {
        'kit@shop': installations.map(({ scope = 'user', project }, index) => ({
          scope,
          projectPath: project && environment.path(project),
          installPath: environment.path(getPluginDirectory(index)),
          version: `${index + 1}.0.0`,
        })),
      },
    }),
    '.claude/plugins/known_marketplaces.json': toJson({
      shop: {
        source: { source: 'github', repo: 'example/shop' },
        installLocation: environment.path(marketplace),
        lastUpdated: new Date(0),
      },
    }),
    [`${marketplace}/.claude-plugin/marketplace.json`]: toJson({
      name: 'shop',
      owner: { name: 'Example' },
      plugins: [{ name: 'kit', source: './kit' }],
    }),
    ...Object.fromEntries(
      installations.flatMap(({ entries, skills }, index) => [
        [`${getPluginDirectory(index)}/.claude-plugin/plugin.json`, toJson({ name: 'kit', skills: entries })],
        ...skills.map((directory) => [
          `${getPluginDirectory(index)}/${directory}/SKILL.md`,
          createSkillMarkdown(directory.split('/').at(-1), directory),
        ]),
      ]),
    ),
  }
}
