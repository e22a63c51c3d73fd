import writeFileAtomic from 'write-file-atomic'
import type { overlapsRequests } from '../../../shared/ipc/overlaps.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'
import { retryWhileLocked } from '../../platform/retry-locked.ts'

const importRemoveModule = () => import('../../features/overlaps/remove.ts')

export function createOverlapsHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof overlapsRequests> {
  const { getLibrary, getOverlapService, getOverlapTracker, getRewordingService } = services
  const { getResolutionService, getRewriteDraftService, getVerificationService } = services
  const getSkill = (id: SkillId) => getLibrary().getSkill(id)
  const getUniqueSkills = (ids: readonly SkillId[]) => [...new Set(ids)].map(getSkill)
  return {
    subscribeToOverlaps: async () => (await getOverlapTracker()).subscribe(),
    getOverlapMap: async ({ agent }) => (await getOverlapTracker()).getOverlapMap(agent),
    listAcceptedOverlaps: async () => (await getOverlapTracker()).view?.accepted ?? [],
    getOverlapGroups: async ({ skillId }) => (await getOverlapTracker()).cards.getSkillCards(skillId),
    findWorstPair: async ({ skillIds }) => (await getOverlapTracker()).findWorstPair(skillIds),
    setOverlapAccepted: async ({ skillIds, isAccepted }) =>
      (await getOverlapTracker()).setOverlapAccepted(getUniqueSkills(skillIds), isAccepted),
    explainOverlapGroup: async ({ skillIds }) =>
      (await getOverlapService()).explainOverlapGroup(getUniqueSkills(skillIds)),
    getOverlapTrends: async ({ skillId, ...draftMetadata }) =>
      (await getOverlapService()).computeOverlapTrends(getSkill(skillId), draftMetadata),

    suggestRewordings: async ({ decision }) => (await getRewordingService()).planRewordings(decision).rewordings,
    predictRewordingEffects: async ({ decision, rewordings }) =>
      (await getRewordingService()).predictRewordingEffects(decision, rewordings),
    previewRewordings: async ({ decision, rewordings }) =>
      (await getResolutionService()).previewOverlapResolution(decision, rewordings),
    async previewBatchResolution({ decisions }) {
      const { planBatchRewordings } = await import('../../features/overlaps/batch-rewording.ts')
      const { rewordings, warnings } = planBatchRewordings(getLibrary(), await getRewordingService(), decisions)
      return (await getResolutionService()).previewBatchResolution(decisions, rewordings, warnings)
    },
    estimateRewordingCost: async ({ decision }) => (await getRewriteDraftService()).estimateCost(decision),
    generateRewordings: async ({ decision }) => (await getRewriteDraftService()).draftRewordings(decision),
    generateIntent: async ({ decision }) => (await getRewriteDraftService()).draftIntent(decision),
    estimateDraftVerificationCost: async ({ decision, rewordings }) =>
      (await getVerificationService()).estimateDraftVerificationCost(decision, rewordings),
    estimateVerificationCost: async ({ changeId }) =>
      (await getVerificationService()).estimateVerificationCost(changeId),
    verifyResolution: async ({ changeId }) => (await getVerificationService()).verifyResolution(changeId),
    async previewSkillDisable({ skillId, competitorIds }) {
      const [{ previewDisableOverlappingSkill }, enablement] = await Promise.all([
        importRemoveModule(),
        services.getEnablementService(),
      ])
      return previewDisableOverlappingSkill(
        getLibrary().state,
        enablement,
        getSkill(skillId),
        getUniqueSkills(competitorIds),
      )
    },
    async previewDuplicateRemoval({ keep, remove }) {
      const { previewRemoveDuplicate } = await importRemoveModule()
      return previewRemoveDuplicate(getLibrary(), services.getPendingChanges(), getSkill(keep), getSkill(remove))
    },

    async saveMapImage({ format, bytes }) {
      const t = await services.getTranslator()
      const file = await mainProcess.pickSavePath(`${t('map.fileName')}.${format}`)
      if (file) await retryWhileLocked(() => writeFileAtomic(file, Buffer.from(bytes)))
      return file !== undefined
    },
  }
}
