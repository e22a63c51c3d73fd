import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { getAgentName, createDefaultAgentSetup } from '../../../shared/agents/catalog.ts'
import { applyDraft, type Listing } from '../../../shared/agents/listing.ts'
import type { PromptModeId, TestsView } from '../../../shared/ipc/trigger-tests.ts'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument, parseSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import { PROVIDERS } from '../../../shared/trigger-tests/providers.ts'
import type { TestCase } from '../../../shared/trigger-tests/suite.ts'
import { classifyServedSkills, excludeDisabledSkills } from '../../library/served-skills.ts'
import type { LibraryState } from '../../library/state.ts'
import type { ModelService } from '../../llm/model-service.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { Library } from '../../library/library.ts'
import type { DraftStore } from '../editor/draft-store.ts'
import { getPromptModeId } from './prompt-mode-id.ts'
import { createPromptContext, type PromptContext } from './prompt-context.ts'

/** The full text of an unsaved SKILL.md. */
export interface SkillTextDraft {
  readonly skillId: SkillId
  readonly text: string
}

const findModeListing = (state: LibraryState, promptMode: PromptModeId) =>
  state.listings.find((listing) => getPromptModeId(listing) === promptMode)

const findListingEntry = (listing: Listing, id?: SkillId) => listing.entries.find(({ skillId }) => skillId === id)

function createModeLabel({ agent, project }: Listing): Message {
  const values = { agent: getAgentName(agent), project: path.basename(project ?? '') }
  return createMessage(project === undefined ? 'tests.form.agent' : 'tests.form.project', values)
}

function createModeNotice(state: LibraryState, promptMode: PromptModeId, skillId?: SkillId): Message | undefined {
  const [listing, skill] = [findModeListing(state, promptMode), state.byId.get(skillId ?? '')]
  if (!listing)
    return skill && classifyServedSkills(state).disabled.has(skill) ? createMessage('tests.notice.off') : undefined
  const agent = getAgentName(listing.agent)
  const shown = findListingEntry(listing, skillId)?.shown
  if (skillId && !shown) return createMessage('tests.notice.notListed', { agent })
  if (listing.namesOnly) return createMessage('tests.notice.namesOnly', { agent })
  return shown && shown !== 'full' ? createMessage(`tests.notice.${shown}`, { agent }) : undefined
}

export interface PromptContextProviderDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly models: ModelService
  readonly drafts: DraftStore
}

/** Resolves a prompt mode id to the prompt that the selected model receives. */
export class PromptContextProvider {
  private readonly getPromptContextCache = memoize(
    (_state: LibraryState) => new Map<string, PromptContext | undefined>(),
  )
  private readonly dependencies: PromptContextProviderDependencies

  constructor(dependencies: PromptContextProviderDependencies) {
    this.dependencies = dependencies
  }

  /** Returns the editor's unsaved text for `skillId`, if it changes the name or description. */
  getUnsavedDrafts(skillId?: SkillId): SkillTextDraft[] {
    const skill = this.dependencies.library.state.byId.get(skillId ?? '')
    const text = skill && this.dependencies.drafts.getDraftText(skill)
    if (!skill || text === undefined) return []
    const [savedDocument, editedDocument] = [getSkillDocument(skill), parseSkillDocument(text, skill.directoryName)]
    return savedDocument.name === editedDocument.name && savedDocument.description === editedDocument.description
      ? []
      : [{ skillId: skill.id, text }]
  }

  /**
   * Returns the prompt modes that apply to `skillId`, or to the whole library, and the active mode: the user's choice if
   * it is one of them.
   */
  selectPromptModes(suite: readonly TestCase[], skillId?: SkillId): Pick<TestsView, 'form' | 'forms' | 'notice'> {
    const { state } = this.dependencies.library
    const providerAgentId = this.getProviderAgentId()
    const isRelevant = (listing: Listing) =>
      skillId
        ? findListingEntry(listing, skillId) || listing.omitted.some((omittedSkill) => omittedSkill.skillId === skillId)
        : listing.entries.some(({ root }) => root.kind !== 'built-in')
    const listings = state.listings.filter(
      (listing) => listing.agent === (providerAgentId ?? listing.agent) && isRelevant(listing),
    )
    const promptModes = [
      ...listings.map((listing) => ({ id: getPromptModeId(listing), label: createModeLabel(listing) })),
      { id: 'open', label: createMessage('tests.form.open') },
      ...(providerAgentId ? [] : [{ id: 'retrieval', label: createMessage('tests.form.retrieval') }]),
    ]
    const listingsWithSkill = listings.filter((listing) => !skillId || findListingEntry(listing, skillId))
    const testedSkillIds = new Set(suite.map((testCase) => testCase.skillId))
    const listingsWithTests = listingsWithSkill.filter(({ entries }) =>
      entries.some((entry) => testedSkillIds.has(entry.skillId)),
    )
    // Prefer listings with test cases. Among those, the largest most likely belongs to the user's primary agent.
    const [primaryListing = {}] = (listingsWithTests.length > 0 ? listingsWithTests : listingsWithSkill).toSorted(
      (a, b) => +a.namesOnly - +b.namesOnly || b.entries.length - a.entries.length,
    )
    const defaultMode = getPromptModeId(primaryListing)
    const promptMode = promptModes.find(({ id }) => id === this.dependencies.models.options.form)?.id ?? defaultMode
    return { form: promptMode, forms: promptModes, notice: createModeNotice(state, promptMode, skillId) }
  }

  private buildPromptContext(promptMode: PromptModeId, skills: readonly Skill[]): PromptContext | undefined {
    const { state } = this.dependencies.library
    const { files } = state.checkContext
    const listing = findModeListing(state, promptMode)
    const agent = state.agents.find(({ id }) => id === listing?.agent)
    if (!agent && promptMode !== 'open' && promptMode !== 'retrieval') return undefined
    const providerAgentId = this.getProviderAgentId()
    if (providerAgentId && providerAgentId !== agent?.id) {
      // An installed agent always uses its own listing format, so `promptMode` only selects which skills it receives.
      const includedSkills = listing
        ? skills.filter(({ id }) => findListingEntry(listing, id))
        : excludeDisabledSkills(state, skills)
      return createPromptContext(includedSkills, {
        kind: 'agent',
        agent: createDefaultAgentSetup(providerAgentId),
        options: { assumeInstalled: true, files },
      })
    }
    if (agent)
      return createPromptContext(skills, { kind: 'agent', agent, options: { project: listing?.project, files } })
    return createPromptContext(
      excludeDisabledSkills(state, skills),
      promptMode === 'open' ? { kind: 'open' } : { kind: 'retrieval', matcher: this.dependencies.matcher },
    )
  }

  /** Undefined if the agent or project of `promptMode` no longer exists. */
  getCachedPromptContext(promptMode: PromptModeId): PromptContext | undefined {
    const { state } = this.dependencies.library
    const promptContexts = this.getPromptContextCache(state)
    const key = `${promptMode} ${this.getProviderAgentId()}`
    if (!promptContexts.has(key)) promptContexts.set(key, this.buildPromptContext(promptMode, state.skills))
    return promptContexts.get(key)
  }

  /** Each of `drafts` replaces its installed original. */
  resolvePromptContext(
    promptMode: PromptModeId,
    drafts: readonly SkillTextDraft[] = [],
    baseSkills = this.dependencies.library.state.skills,
  ): PromptContext {
    const skills = drafts.reduce<readonly Skill[]>(
      (currentSkills, { skillId, text }) => applyDraft(currentSkills, skillId, text),
      baseSkills,
    )
    const promptContext =
      skills === this.dependencies.library.state.skills
        ? this.getCachedPromptContext(promptMode)
        : this.buildPromptContext(promptMode, skills)
    if (!promptContext) throw new UserFacingError('tests.formGone')
    return promptContext
  }

  /** Returns the agent id if the selected provider is an installed agent rather than an API. */
  private getProviderAgentId(): AgentId | undefined {
    const provider = this.dependencies.models.choice?.provider
    return provider && PROVIDERS[provider].kind === 'agent' ? provider : undefined
  }
}
