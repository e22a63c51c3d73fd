import path from 'node:path'
import { onTestFinished } from 'vitest'
import { computeDirectoryId } from '../../electron/library/directory-id.ts'
import { createTestBackend } from './backend.ts'
import { createSkillMarkdown } from './environment.ts'
import { createTemporaryEnvironment } from './unit.ts'

export const createDirectoryTree = (...directories) =>
  Object.fromEntries(directories.map((directory) => [directory, { folder: true }]))
export const createSkillsTree = (...directories) =>
  Object.fromEntries(
    directories.map((directory) => [
      `${directory}/SKILL.md`,
      createSkillMarkdown(path.basename(directory), `Does ${directory}.`),
    ]),
  )

/** Opens the app services on `tree`, with stubbed file dialogs that return `picked.path`. */
export function createSharingFixture(tree) {
  const environment = createTemporaryEnvironment(tree)
  const picked = { path: '' }
  const getSelectedPath = async () => picked.path
  const app = createTestBackend(environment, {
    setAppearance: async () => {},
    pickDirectory: getSelectedPath,
    pickSavePath: getSelectedPath,
    pickFiles: async () => [picked.path],
  })
  onTestFinished(app.close)
  const { services, invokeRequest, applyRequest, getSkillId } = app
  const createEnablementRequest = (names, agents, isEnabled, isExclusive?) => ({
    skillIds: [names].flat().map(getSkillId),
    agentIds: [agents].flat(),
    on: isEnabled,
    only: isExclusive,
  })
  return {
    ...app,
    environment,
    picked,
    previewEnablement: (names, agents, isEnabled, isExclusive?) =>
      invokeRequest('previewEnablement', createEnablementRequest(names, agents, isEnabled, isExclusive)),
    setEnabled: (names, agents, isEnabled, isExclusive?) =>
      applyRequest('previewEnablement', createEnablementRequest(names, agents, isEnabled, isExclusive)),
    async getGridRow(name) {
      const { agents, cells } = await invokeRequest('getEnablementGrid')
      return Object.fromEntries(agents.map(({ id }, columnIndex) => [id, cells[getSkillId(name)][columnIndex]]))
    },
    getListedNames: (agent, project?) =>
      services
        .getLibrary()
        .state.listings.find(
          (listing) => listing.agent === agent && listing.project === (project && environment.path(project)),
        )
        ?.entries.map(({ name }) => name)
        .sort(),
    async addProject(directory) {
      picked.path = environment.path(directory)
      await invokeRequest('addDirectory', { kind: 'project' })
      return computeDirectoryId('project', picked.path)
    },
  }
}
