import { PASTED_MODEL } from '../../../shared/trigger-tests/providers.ts'
import {
  createCheckPrompt,
  scoreCheckReply,
  UNRELATED_REQUEST,
  type PastedCheckResult,
} from '../../../shared/diagnosis/check-prompt.ts'
import type { DiagnosisQuery } from '../../../shared/ipc/diagnosis.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { extractOwnRequests } from '../../../shared/overlaps/own-requests.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { createAgentModePrompt } from '../../../shared/trigger-tests/skill-prompt.ts'
import { createPortablePrompt, parsePortableReply } from '../../llm/portable-prompt.ts'
import type { EventBus } from '../../platform/events.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { getPromptModeId } from '../trigger-tests/prompt-mode-id.ts'
import type { PromptContextProvider } from '../trigger-tests/prompt-modes.ts'
import type { TestResultStore } from '../trigger-tests/result-store.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import type { DiagnosisService } from './diagnosis-service.ts'
import type { DiagnosisTarget } from './listing-causes.ts'

const RIVAL_COUNT = 2

/** Creates a check of the agent's current listing that the user runs by copy and paste. */
async function createPastedCheck(matcher: Matcher, { listing, skill }: DiagnosisTarget, text: string) {
  const rivals = listing.entries.filter(({ skillId, shown }) => skillId !== skill.id && shown === 'full')
  const { ranked } = await matcher.rank(text, rivals, { limit: RIVAL_COUNT })
  const contestedText = `${text}\n${getSkillDocument(skill).description}`
  const controlRequests = ranked.flatMap((rival) =>
    extractOwnRequests(rival.skill.description, contestedText).slice(0, 1),
  )
  const requests = [text, ...controlRequests, UNRELATED_REQUEST]
  const skillPrompt = createAgentModePrompt(listing)
  const prompt = createPortablePrompt(createCheckPrompt(skillPrompt, requests))
  return {
    prompt: { id: prompt.id, text: prompt.text },
    /** The prompt's id is a hash of the listing, so a reply from before a change is rejected. */
    scoreReply(reply: string) {
      const { promptId, value } = parsePortableReply(reply)
      if (promptId !== prompt.id) throw new UserFacingError('diagnosis.check.otherPrompt')
      const result = scoreCheckReply(skillPrompt, skill.id, requests, value)
      if (!result) throw new UserFacingError('paste.incomplete')
      return result
    },
  }
}

export interface PastedCheckServiceDependencies {
  readonly matcher: Matcher
  readonly diagnosis: DiagnosisService
  readonly suites: SuiteStore
  readonly resultStore: TestResultStore
  readonly promptContextProvider: PromptContextProvider
  readonly events: EventBus
}

export class PastedCheckService {
  private readonly dependencies: PastedCheckServiceDependencies

  constructor(dependencies: PastedCheckServiceDependencies) {
    this.dependencies = dependencies
  }

  async createPrompt(query: DiagnosisQuery) {
    const { matcher, diagnosis } = this.dependencies
    return (await createPastedCheck(matcher, diagnosis.resolveTarget(query), query.text)).prompt
  }

  /** Stores the result only if the request is kept as a test. */
  async submitReply(query: DiagnosisQuery, reply: string): Promise<PastedCheckResult> {
    const { matcher, diagnosis, suites, resultStore, promptContextProvider, events } = this.dependencies
    const target = diagnosis.resolveTarget(query)
    const result = (await createPastedCheck(matcher, target, query.text)).scoreReply(reply)
    const testCase = suites
      .getCases(target.skill.id)
      .find(({ kind, query: text }) => kind === 'trigger' && text === query.text.trim())
    // A model that also selects the skill for control requests is no evidence of a pass.
    if (!testCase || result.outcome === 'overreach') return result
    const promptMode = getPromptModeId(target.listing)
    const recordResult = resultStore.createRecorder(
      promptMode,
      promptContextProvider.resolvePromptContext(promptMode),
      PASTED_MODEL,
    )
    const isPass = result.outcome !== 'fail'
    // A rival's id is omitted, because one reply does not confirm an overlap.
    const counts = [{ name: result.selectedName, skillId: isPass ? target.skill.id : undefined, count: 1 }]
    recordResult(testCase, { outcome: isPass ? 'pass' : 'fail', counts })
    resultStore.save()
    events.emit('testsChanged', null)
    return result
  }
}
