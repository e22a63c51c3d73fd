import * as z from 'zod'
import { getAgentName, resolveAgentId } from '../../shared/agents/catalog.ts'
import { createMessage, UserFacingError } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { maskSecrets } from '../../shared/secrets/mask.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { resolveAgentListing } from '../features/agents/listings.ts'
import { selectClosestSkill } from '../features/diagnosis/listing-causes.ts'
import { computeDirectoryId } from '../library/directory-id.ts'
import type { AppServices } from '../services.ts'
import { findNamedSkills } from './find-skills.ts'
import type { McpSkillProvider } from './skill-provider.ts'

export const diagnosisResultSchema = z.object({
  diagnoses: z.array(
    z.object({
      agent: z.string(),
      name: z.string(),
      path: z.string(),
      cause: z.string(),
      message: z.string(),
      evidence: z.string(),
      rival: z.string().nullable(),
      notes: z.array(z.string()),
    }),
  ),
  searchable: z.boolean(),
  note: z.string(),
})

/** Diagnoses for `agent`, or for each installed agent. It passes no request id, so no conversation is read. */
export async function diagnoseSkill(
  skillProvider: McpSkillProvider,
  {
    getLibrary,
    getDiagnosisService,
    getUploadTracker,
  }: Pick<AppServices, 'getLibrary' | 'getDiagnosisService' | 'getUploadTracker'>,
  input: { skill: string; request: string; agent?: string },
  t: Translate,
): Promise<z.infer<typeof diagnosisResultSchema>> {
  const service = await getDiagnosisService()
  const uploadTracker = await getUploadTracker()
  // A snapshot notices only changes of SKILL.md, and not those of an app's copy.
  const { skills: staleSkills } = skillProvider.getSnapshot()
  uploadTracker.refreshSkills(findNamedSkills(getLibrary().state, staleSkills, input.skill))
  const { skills, served } = skillProvider.getSnapshot()
  const { state } = getLibrary()
  const matches = findNamedSkills(state, skills, input.skill)
  const installedIds = state.agents.map(({ id }) => id)
  const resolvedId = input.agent && resolveAgentId(input.agent)
  // Claude Desktop's model calls itself "Claude", which is an alias of Claude Code.
  const isDesktopAlias = /^claude$/i.test(input.agent ?? '') && !installedIds.includes('claude-code')
  const requestedId = isDesktopAlias ? 'claude-desktop' : resolvedId
  if (requestedId && !installedIds.includes(requestedId))
    throw new UserFacingError('mcp.agentMissing', { agent: getAgentName(requestedId) })
  const projectId = state.projects[0] && computeDirectoryId('project', state.projects[0])
  const diagnoses = []
  for (const agentId of requestedId ? [requestedId] : installedIds) {
    const { agent, listing } = resolveAgentListing(state, { agentId, projectId })
    const skill = selectClosestSkill(listing, matches)
    if (!skill) continue
    const { cause, title, message, evidence, rival, notes } = await service.diagnose(
      { agent, listing, skill },
      input.request,
    )
    diagnoses.push({
      agent: agentId,
      name: maskSecrets(getSkillDocument(skill).name),
      path: skill.path,
      cause,
      message: maskSecrets(`${t(title)}\n${t(message)}`),
      evidence,
      rival: rival ? maskSecrets(rival.name) : null,
      notes: [...notes, createMessage(`diagnosis.evidence.${evidence}`)].map((note) => maskSecrets(t(note))),
    })
  }
  return {
    diagnoses,
    searchable: matches.some((skill) => served.includes(skill)),
    note: t(diagnoses.length > 0 ? 'mcp.diagnose.note' : 'mcp.diagnose.noAgent'),
  }
}
