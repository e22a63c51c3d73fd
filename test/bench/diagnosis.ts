import assert from 'node:assert/strict'
import { CureService } from '../../electron/features/diagnosis/cure-service.ts'
import { DiagnosisService } from '../../electron/features/diagnosis/diagnosis-service.ts'
import { Matcher } from '../../electron/matching/matcher.ts'
import { getSkillMetadata } from '../../electron/matching/skill-metadata.ts'
import { createTestBackend } from '../support/backend.ts'
import { formatClaudeConversation } from '../support/diagnosis.ts'
import { bundleDir, indexHome } from './matching-home.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'
import { writeTranscripts } from './usage.ts'

const REQUEST = 'Summarize yesterday’s customer call and list who has to do what by Friday'
const agentId = 'claude-code'

/** Claude Code's budget is lifted, so that every diagnosis reaches the matcher, which is the slowest case. */
export async function benchDiagnosis(environment) {
  await indexHome(environment, { '.claude/settings.json': JSON.stringify({ skillListingBudgetFraction: 1 }) })
  const { bytes } = writeTranscripts(environment)
  const { services, invokeRequest, close } = createTestBackend(environment)
  const library = services.getLibrary()
  const { rows, entries } = library.state.listings.find(({ agent }) => agent === agentId)
  const listing = Object.fromEntries(rows.map(({ name, shownDescription }) => [name, shownDescription]))
  environment.write({ '.claude/projects/work/latest.jsonl': formatClaudeConversation(REQUEST, listing) })
  await (await services.getUsageService()).computeLibraryUsage()
  await invokeRequest('setConversationConsent', { isGranted: true })

  // The backend's own matcher has no models when it runs from source.
  await using matcher = new Matcher(environment.host, { bundleDir })
  await matcher.indexSkills([...library.state.skills.map(getSkillMetadata), ...rows])
  const diagnosis = new DiagnosisService({ ...((await services.getDiagnosisService()) as any).dependencies, matcher })
  const cures = new CureService({ ...((await services.getCureService()) as any).dependencies, diagnosis })

  const { requests } = await benchOperation(`Recent requests, from ${(bytes / 1e6).toFixed(0)} MB of records`, () =>
    invokeRequest('listRecentRequests'),
  )
  const requestId = requests.find(({ text }) => text === REQUEST).id
  await benchOperation('The same again', () => invokeRequest('listRecentRequests'))
  await benchOperation(`The likely skills, of ${library.state.skills.length}`, () =>
    diagnosis.listLikelySkills(REQUEST),
  )
  const diagnose = (round) =>
    cures.diagnoseWithCure({ skillId: entries[round].skillId, agentId, text: REQUEST, requestId })
  const { evidence } = await benchOperation(`First diagnosis and cure, ${entries.length} listed`, diagnose)
  assert.equal(evidence, 'estimate')
  await benchOperation('For another skill', (round) => diagnose(round + 1), 5)
  await close()
  benchCliCommand(
    environment,
    'diagnose',
    'diagnose',
    '--skill',
    entries[0].name,
    '--agent',
    agentId,
    '--query',
    REQUEST,
  )
}
