import { createDefaultAgentSetup } from '../../shared/agents/catalog.ts'
import type { AgentId } from '../../shared/agents/agent.ts'
import { applyDraft } from '../../shared/agents/listing.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../shared/skill/skill.ts'
import {
  createSkillFinder,
  getRowExpectation,
  getWinnerName,
  type FindSkills,
} from '../../shared/trigger-tests/row-expectation.ts'
import { createPromptContext, createTestQueries, type PromptContext } from '../features/trigger-tests/prompt-context.ts'
import { parseColumnFlags, rethrowWithFlags, type ColumnFlags } from '../features/trigger-tests/queries/column-flags.ts'
import { readQueriesFile } from '../features/trigger-tests/queries/file.ts'
import { applySelectedModel } from '../../shared/agents/models.ts'
import { readSelectedModel } from '../library/agents/selected-models.ts'
import { SettingsFiles } from '../library/agents/settings-files.ts'
import { Library } from '../library/library.ts'
import { excludeDisabledSkills } from '../library/served-skills.ts'
import type { AppServices } from '../services.ts'
import { createLibraryScope, type Cli } from './cli.ts'
import { reportMatcherStatus } from './matcher-status.ts'
import type { NamedTestQuery } from './serializers/test.ts'

export interface QueryOptions extends ColumnFlags {
  /** If undefined, the saved suites are run. */
  queries?: string
  skill?: string
  contextTokens?: number
  retrieval?: number | true
  draft?: string
}

interface QuerySource {
  readonly promptContext: PromptContext
  readonly skills: readonly Skill[]
  readonly findSkills: FindSkills
}

/** Each draft replaces the installed skill with the same name, so that the two never compete. */
function applyDraftDirectory(cli: Cli, skills: readonly Skill[], directory: string): readonly Skill[] {
  return new Library(cli.host, createLibraryScope([directory])).state.skills.reduce((currentSkills, draft) => {
    const { name, text } = getSkillDocument(draft)
    const otherSkills = currentSkills.filter(({ id }) => id !== draft.id)
    const originalIds = createSkillFinder(otherSkills)(name)
    if (originalIds.length === 0) throw new UserFacingError('test.noOriginal', { name })
    return originalIds.reduce((updatedSkills, id) => applyDraft(updatedSkills, id, text), otherSkills)
  }, skills)
}

async function loadFileQueries(
  cli: Cli,
  file: string,
  { promptContext, skills, findSkills }: QuerySource,
  options: QueryOptions,
): Promise<NamedTestQuery[]> {
  const { skill } = options
  const parseOptions = {
    answers: parseColumnFlags(options),
    isSkillName: (name: string) => findSkills(name).length > 0,
  }
  const { rows, skippedSheets } = await readQueriesFile(file, parseOptions).catch(rethrowWithFlags)
  if (skippedSheets.length > 0) cli.writeStderr(cli.t('queries.skippedSheets', { names: skippedSheets }))
  const cases = rows.map((row) => ({
    ...row,
    skill: getWinnerName(row) ?? row.skill ?? skill,
    expect: getRowExpectation(row, findSkills, skill),
  }))
  const unassignedRowCount = rows.filter((row) => row.skill === undefined && !row.expectedSkill).length
  if (unassignedRowCount > 0 && !skill && skills.length > 1)
    cli.writeStderr(cli.t('test.rowsWithoutSkill', { count: unassignedRowCount }))
  return createTestQueries(promptContext, cases)
}

async function loadSuiteQueries(
  cli: Cli,
  services: AppServices,
  { promptContext, findSkills }: QuerySource,
  options: QueryOptions,
): Promise<NamedTestQuery[]> {
  if (parseColumnFlags(options).length > 0) throw new UserFacingError('test.columnFlagsNeedQueries')
  const { skill: name } = options
  const skillIds = name === undefined ? undefined : findSkills(name)
  if (name !== undefined && !skillIds?.length) throw new UserFacingError('test.noSuchSkill', { name })
  const triggerTests = await services.getTriggerTestService()
  const { testQueries, excludedCaseCount } = await triggerTests.createSuiteQueries(promptContext, skillIds)
  if (excludedCaseCount > 0) cli.writeStderr(cli.t('test.excludedCases', { count: excludedCaseCount }))
  if (testQueries.length === 0)
    throw name === undefined
      ? new UserFacingError('test.noSavedCases')
      : new UserFacingError('test.skillHasNoCases', { name })
  const getSkillName = (id?: SkillId) => id && getSkillDocument(services.getLibrary().getSkill(id)).name
  return testQueries.map((testQuery) => ({
    ...testQuery,
    skill: getSkillName(testQuery.testCase.skillId),
    expectedSkill: getSkillName(testQuery.testCase.other),
  }))
}

interface ListingChoice {
  readonly agentId?: AgentId
  /** Lists the skills for `agentId` even though they are not in its directories. */
  readonly assumeInstalled: boolean
}

function createPromptContextFromOptions(
  services: AppServices,
  skills: readonly Skill[],
  { agentId, assumeInstalled, contextTokens, retrieval }: QueryOptions & ListingChoice,
): PromptContext {
  const { state, host } = services.getLibrary()
  if (agentId) {
    const defaultSetup = createDefaultAgentSetup(agentId)
    const selectedModel = readSelectedModel(host, new SettingsFiles(), agentId)
    const agent = (!assumeInstalled && state.agents.find(({ id }) => id === agentId)) || {
      ...defaultSetup,
      settings: applySelectedModel(defaultSetup.settings, selectedModel),
    }
    const options = { assumeInstalled, contextTokens, project: state.projects[0], files: state.checkContext.files }
    return createPromptContext(skills, { kind: 'agent', agent, options })
  }
  const limit = retrieval === true ? undefined : retrieval
  return createPromptContext(
    excludeDisabledSkills(state, skills),
    retrieval ? { kind: 'retrieval', matcher: services.getMatcher(), limit } : { kind: 'open' },
  )
}

/** Returns the queries that the flags of `skilldesk test` select, from a file or from the saved suites. */
export async function loadTestQueries(
  cli: Cli,
  services: AppServices,
  options: QueryOptions & ListingChoice,
): Promise<NamedTestQuery[]> {
  const { state } = services.getLibrary()
  const skills = options.draft ? applyDraftDirectory(cli, state.skills, options.draft) : state.skills
  using _statusReporter = options.retrieval ? reportMatcherStatus(cli, services.getMatcher()) : undefined
  const promptContext = createPromptContextFromOptions(services, skills, options)
  const { entries } = promptContext.fullPrompt
  const listedIds = new Set(entries.flatMap(({ skillId }) => skillId ?? []))
  if (listedIds.size === 0) throw new UserFacingError('test.noSkills')
  const source = { promptContext, skills, findSkills: createSkillFinder(skills, entries) }
  const testQueries = await (options.queries === undefined
    ? loadSuiteQueries(cli, services, source, options)
    : loadFileQueries(cli, options.queries, source, options))
  for (const name of new Set(testQueries.flatMap(({ skill }) => skill ?? []))) {
    if (!source.findSkills(name).some((id) => listedIds.has(id))) cli.writeStderr(cli.t('test.notListed', { name }))
  }
  return testQueries
}
