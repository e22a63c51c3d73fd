import { SOURCE_EXTENSIONS } from '../../../shared/authoring/source.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { installRequests } from '../../../shared/ipc/install.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export async function pickSourcePaths(
  mainProcess: MainProcessApi,
  kind: 'files' | 'folder',
): Promise<readonly string[]> {
  if (kind === 'folder') return [(await mainProcess.pickDirectory()) ?? []].flat()
  return mainProcess.pickFiles({ extensions: ['zip', 'skill', ...SOURCE_EXTENSIONS], allowMultiple: true })
}

export function createInstallHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof installRequests> {
  const { getInstallService, getInstallSession, getUpdateService, getJobRunner } = services

  async function selectPaths(from: RequestInput<'openSource'>['from']): Promise<readonly string[]> {
    if (from.kind === 'arrived') return (await getInstallSession()).getReceivedPaths(from.id)
    return pickSourcePaths(mainProcess, from.kind === 'folder' ? 'folder' : 'files')
  }

  return {
    async openSource({ from }) {
      const input = from.kind === 'text' ? { text: from.text } : { paths: await selectPaths(from) }
      if (input.paths?.length === 0) return undefined
      try {
        return await (
          await getInstallSession()
        ).openSource(input, from.kind === 'text' && from.skill ? [from.skill] : [])
      } catch (error) {
        const { readRejectedInput } = await import('../../features/authoring/detect-source.ts')
        return { draftSource: await readRejectedInput(input, error) }
      }
    },
    closeSource: async ({ sourceId }) => (await getInstallSession()).closeSource(sourceId),
    stopDownloads() {
      for (const id of ['download', 'directory-search', 'update-check'] as const) getJobRunner().cancelJob(id)
    },
    searchRegistry: async ({ query }) => (await getInstallService()).searchRegistry(query),
    assessInstall: async (selection) => (await getInstallSession()).computeAddPreview(selection),
    getInstallOverlaps: async (selection) => (await getInstallSession()).findOverlaps(selection),
    getPackageFiles: async (input) => (await getInstallSession()).getFileDiffs(input),
    previewInstall: async (selection) => (await getInstallSession()).previewInstall(selection),
    getSkillSource: async ({ skillId }) => (await getUpdateService()).getSkillSource(skillId),
    previewSourceRemoval: async ({ skillId }) => (await getUpdateService()).previewSourceRemoval(skillId),
    checkUpdates: async ({ skillId }) => (await getUpdateService()).fetchUpdateStatuses(skillId),
    previewSafeUpdates: async ({ skillIds }) => (await getUpdateService()).previewSafeUpdates(skillIds),
    previewUpdate: async (input) => (await getUpdateService()).previewUpdate(input),
  }
}
