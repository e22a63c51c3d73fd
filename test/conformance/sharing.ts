import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { computeDirectoryId } from '../../electron/library/directory-id.ts'
import { isCellEnabled } from '../../shared/enablement/cell.ts'
import { createTestBackend } from '../support/backend.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { parseAgentListing } from './listing.ts'
import { getInstalledAgentVersion, REAL_AGENTS, recordRequest } from './real-agents.ts'

const SKILL_NAMES = ['given', 'withheld', 'switched', 'parked', 'travelled', 'copied']
/** Hermes has no project directory, and the OpenClaw command that is recorded ignores the working directory. */
const AGENTS_WITHOUT_PROJECT = ['openclaw', 'hermes-agent']
const createSkillFile = (directory, name) => ({
  [`${directory}/${name}/SKILL.md`]: createSkillMarkdown(name, `The ${name} skill.`),
})

/**
 * Each stage changes several skills as the renderer would, and yields the names that the real agent is then expected to
 * list.
 */
async function* runStages(agent, environment, { services, invokeRequest, applyRequest, getSkillId }) {
  const setSkillsEnabled = (names, on, agentId = agent) =>
    applyRequest('previewEnablement', { skillIds: names.map(getSkillId), agentIds: [agentId], on })
  const project = path.join(environment.base, 'project')
  yield ['before any change', ['switched', 'parked', 'travelled']]

  await setSkillsEnabled(['given', 'copied'], true)
  await setSkillsEnabled(['switched'], false)
  await setSkillsEnabled(['parked'], false, 'cursor')
  if (AGENTS_WITHOUT_PROJECT.includes(agent)) {
    yield ['linked, copied, switched off and parked', ['given', 'copied', 'travelled']]
  } else {
    await invokeRequest('addDirectory', { kind: 'project' })
    await applyRequest('previewMove', {
      skillIds: [getSkillId('travelled'), getSkillId('switched')],
      projectId: computeDirectoryId('project', project),
    })
    if (!services.getLibrary().getSkill(getSkillId('travelled')).path.startsWith(project))
      throw new Error('The skill did not move')
    yield ['linked, copied, switched off, parked and moved into a project', ['given', 'copied', 'travelled']]
  }

  await setSkillsEnabled(['switched'], true)
  await setSkillsEnabled(['parked'], true, 'cursor')
  await setSkillsEnabled(['given'], false)
  if (!AGENTS_WITHOUT_PROJECT.includes(agent))
    await applyRequest('previewMove', { skillIds: [getSkillId('travelled')] })
  yield ['on again, a linked skill off, and moved back', ['switched', 'parked', 'travelled', 'copied']]

  await applyRequest('previewEnablement', {
    skillIds: ['given', 'withheld'].map(getSkillId),
    agentIds: [agent],
    on: true,
    only: true,
  })
  yield ['only a set', ['given', 'withheld']]
}

async function verifyAgentSharing(agent): Promise<boolean[]> {
  // Cursor has no enablement setting, and shares this directory with the agent. None of the tested agents reads Roo's
  // directory.
  const sharedRoot = agent === 'claude-code' ? '.claude/skills' : '.agents/skills'
  const { root, files = {} } = REAL_AGENTS[agent]
  const environment = createTestEnvironment({
    ...Object.fromEntries(Object.entries(files).map(([file, settings]) => [file, JSON.stringify(settings)])),
    ...(agent === 'hermes-agent' && { '.hermes/config.yaml': 'skills:\n  external_dirs: [~/.agents/skills]\n' }),
    ...Object.fromEntries(
      ['.cursor', '.roo', agent === 'codex' ? '.codex' : root, '../project'].map((directory) => [
        directory,
        { folder: true },
      ]),
    ),
    ...createSkillFile('.roo/skills', 'given'),
    ...createSkillFile('.roo/skills', 'withheld'),
    ...createSkillFile(sharedRoot, 'switched'),
    ...createSkillFile(sharedRoot, 'parked'),
    ...createSkillFile(sharedRoot, 'travelled'),
    '.roo/skills/copied.md': createSkillMarkdown('copied', 'A lone file, which is copied into a folder.'),
  })
  const backend = createTestBackend(environment, { pickDirectory: async () => path.join(environment.base, 'project') })
  const results = []
  try {
    for await (const [title, expected] of runStages(agent, environment, backend) as any) {
      const listedNames = parseAgentListing(agent, await recordRequest(agent, environment)).map(({ name }) => name)
      const { agents, cells } = await backend.invokeRequest('getEnablementGrid')
      const column = agents.findIndex(({ id }) => id === agent)
      const enabledSkillIds = Object.keys(cells).filter((id) => isCellEnabled(cells[id][column]))
      const actualNames = listedNames.filter((name) => SKILL_NAMES.includes(name)).sort()
      const gridNames = enabledSkillIds
        .map((id) => backend.services.getLibrary().getSkill(id).directoryName)
        .filter((name) => SKILL_NAMES.includes(name))
      results.push(
        isDeepStrictEqual(actualNames, expected.toSorted()) && isDeepStrictEqual(actualNames, gridNames.sort()),
      )
      if (!results.at(-1)) console.log(`${agent}, ${title}`, { expected, actualNames, gridNames })
    }
  } finally {
    await backend.close()
    environment.remove()
  }
  return results
}

/**
 * Shares, enables and disables skills through the product's IPC requests, and verifies what each real agent then lists
 * to its model.
 */
export async function verifySharing(agents: string[]) {
  const allResults = []
  for (const agent of agents) {
    const results = await verifyAgentSharing(agent)
    console.log(`${agent} ${getInstalledAgentVersion(agent)}: ${results.filter(Boolean).length} of ${results.length}`)
    allResults.push(...results)
  }
  console.log(
    `== Sharing and switching: ${allResults.filter(Boolean).length} of ${allResults.length} listings confirmed\n`,
  )
  if (allResults.includes(false)) process.exitCode = 1
}
