import * as z from 'zod'
import { CHAT_SERVICE_NAMES } from '../../shared/agents/chat-apps.ts'
import { compareBySeverity, SEVERITIES } from '../../shared/checks/engine.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { maskSecrets } from '../../shared/secrets/mask.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { AppServices } from '../services.ts'
import { findNamedSkills } from './find-skills.ts'
import type { McpSkillProvider } from './skill-provider.ts'

/** Bounds the share of the client's context that one result takes. */
const MAX_FINDINGS = 50
const MAX_SKILLS_PER_FINDING = 10

export const checkResultSchema = z.object({
  skillCount: z.number(),
  findingCount: z.number(),
  findings: z.array(
    z.object({
      skills: z.array(z.object({ name: z.string(), path: z.string() })),
      rule: z.string(),
      severity: z.enum(SEVERITIES),
      title: z.string(),
      message: z.string(),
      advice: z.string(),
      agents: z.array(z.string()),
      fixable: z.boolean(),
      dismissed: z.boolean(),
    }),
  ),
  uploadCount: z.number(),
  uploads: z.array(z.object({ name: z.string(), agent: z.string(), state: z.string(), message: z.string() })),
  note: z.string(),
})

/** Returns no excerpts, because a finding can be in a file that `read_skill` refuses. */
export async function checkSkills(
  skillProvider: McpSkillProvider,
  {
    getLibrary,
    getDismissalStore,
    getUploadTracker,
  }: Pick<AppServices, 'getLibrary' | 'getDismissalStore' | 'getUploadTracker'>,
  nameOrPath: string | undefined,
  t: Translate,
): Promise<z.infer<typeof checkResultSchema>> {
  const uploadTracker = await getUploadTracker()
  const library = getLibrary()
  const { skills: allSkills } = skillProvider.getSnapshot()
  const checkedSkills = nameOrPath ? findNamedSkills(library.state, allSkills, nameOrPath) : allSkills
  // A snapshot notices only changes of SKILL.md, and the checks read every file.
  uploadTracker.refreshSkills(checkedSkills)
  const checkedIds = new Set(checkedSkills.map(({ id }) => id))
  const skillsById = new Map(allSkills.map((skill) => [skill.id, skill]))
  const findings = library.state.findings
    .filter(({ skillIds, severity }) => (nameOrPath || severity !== 'tip') && skillIds.some((id) => checkedIds.has(id)))
    .toSorted(compareBySeverity)
  const uploads = library.state.skills
    .filter(({ id }) => checkedIds.has(id))
    .flatMap((skill) => uploadTracker.listStatuses(skill).map((status) => ({ skill, ...status })))
    .filter(({ state }) => state !== 'current')
  return {
    skillCount: checkedSkills.length,
    findingCount: findings.length,
    findings: findings.slice(0, MAX_FINDINGS).map((finding) => ({
      skills: finding.skillIds
        .flatMap((id) => skillsById.get(id) ?? [])
        .slice(0, MAX_SKILLS_PER_FINDING)
        .map((skill) => ({ name: maskSecrets(getSkillDocument(skill).name), path: skill.path })),
      rule: finding.rule,
      severity: finding.severity,
      title: maskSecrets(t(finding.title)),
      message: maskSecrets(t(finding.message)),
      advice: maskSecrets(t(finding.advice)),
      agents: [...(finding.agents ?? [])],
      fixable: finding.fix === 'automatic',
      dismissed: getDismissalStore().isDismissed(finding),
    })),
    uploadCount: uploads.length,
    uploads: uploads.slice(0, MAX_FINDINGS).map(({ skill, appId, state }) => ({
      name: maskSecrets(getSkillDocument(skill).name),
      agent: appId,
      state,
      message: t(`chat.why.${state}`, { app: CHAT_SERVICE_NAMES[appId] }),
    })),
    note: t('mcp.check.note'),
  }
}
