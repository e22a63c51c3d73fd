import type { LibraryRule } from '../rule.ts'

export const agentSettingsUnreadable: LibraryRule = {
  id: 'agent-settings-unreadable',
  severity: 'warning',
  impact: 'loading',
  needs: 'library',
  description: "An agent's settings file cannot be parsed, so which skills it turns off is unknown.",
  check: ({ agents }) =>
    agents.flatMap(({ id, settings, projectSettings }) => {
      const files = new Set(
        [settings, ...Object.values(projectSettings)].flatMap(({ unreadableFiles = [] }) => unreadableFiles),
      )
      return [...files].map((file) => ({ skills: [], agents: [id], about: `${id}:${file}`, values: { file } }))
    }),
}
