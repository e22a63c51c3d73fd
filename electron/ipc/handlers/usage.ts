import type { usageRequests } from '../../../shared/ipc/usage.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { scheduleUsageRefresh } from '../../features/usage/refresh-schedule.ts'
import type { AppServices } from '../../services.ts'

export function createUsageHandlers({
  disposables,
  getUsageService,
}: AppServices): RequestHandlers<typeof usageRequests> {
  disposables.use(scheduleUsageRefresh(async () => (await getUsageService()).startRefresh()))
  return {
    getSkillUsage: async ({ skillId }) => (await getUsageService()).getSkillUsage(skillId),
    getSkillCalls: async ({ skillId }) => (await getUsageService()).findRelatedSkills(skillId),
    getUnusedSkills: async (scope) => (await getUsageService()).findUnusedSkills(scope),
  }
}
