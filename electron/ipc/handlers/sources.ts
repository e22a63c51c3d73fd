import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { sourcesRequests } from '../../../shared/ipc/sources.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'
import { pickSourcePaths } from './install.ts'

export function createSourcesHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof sourcesRequests> {
  const { getInstallService, getSourceLinkService, getReapplyService } = services
  const getSkill = (skillId: string) => services.getLibrary().getSkill(skillId)
  return {
    async previewSourceLink({ skillIds, from }) {
      const input = from.kind === 'text' ? from : { paths: await pickSourcePaths(mainProcess, from.kind) }
      if ('paths' in input && input.paths.length === 0) return undefined
      const source = await (await getInstallService()).loadSource(input)
      return (await getSourceLinkService()).previewLinks(skillIds.map(getSkill), source)
    },
    getOverwriteSummary: async ({ skillId }) => (await getReapplyService()).getOverwriteSummary(getSkill(skillId)),
    listOverwrittenSkills: async () =>
      (await getReapplyService()).listAffectedSkillIds(services.getLibrary().state.skills),
    previewReapply: async ({ skillId, takeTheirs }) =>
      (await getReapplyService()).previewReapply(getSkill(skillId), takeTheirs),
    previewReapplyDismissal: async ({ skillId }) => (await getReapplyService()).previewDismissal(getSkill(skillId)),
  }
}
