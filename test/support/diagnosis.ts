import { createSkillMarkdown } from './environment.ts'
import { claudeTranscript, codexTranscript, getTimestampDaysAgo } from './transcripts.ts'

export const DESCRIPTIONS = {
  'trip-planner': 'Plans trips. Use when the user asks for a travel itinerary, flights or hotels.',
  'invoice-writer': 'Writes invoices. Use when the user asks to bill a client.',
  'recipe-finder': 'Finds recipes. Use when the user asks what to cook for dinner.',
  'sql-helper': 'Writes SQL. Use when the user asks for a database query.',
  'meeting-notes': 'Writes meeting minutes. Use when the user asks for action items or minutes of a meeting.',
  summarizer: 'Summarizes text. Use when the user asks to summarize an article or a transcript.',
  'house-style': 'Applies the Acme tone of voice. Use when the user asks to check copy against the brand guide.',
  'plant-care': 'Explains house plant care. Use when the user asks about watering or repotting a plant.',
}

/** For each cause: the expected skill, the recorded request, and the skill that the turn used. */
export const SCENARIOS = {
  'not-installed': { skill: 'trip-planner', query: 'Plan a travel itinerary for three days in Rome' },
  'not-loadable': { skill: 'invoice-writer', query: 'Write an invoice to bill my client for March' },
  disabled: { skill: 'recipe-finder', query: 'Find a recipe that I can cook for dinner' },
  'description-hidden': { skill: 'sql-helper', query: 'Write a SQL query for the orders database', agent: 'codex' },
  outranked: { skill: 'meeting-notes', query: 'Summarize the transcript of our call', used: 'summarizer' },
  'description-mismatch': { skill: 'house-style', query: 'Draft a newsletter for Margaret' },
  none: { skill: 'plant-care', query: 'How often should I be watering my house plant?' },
} as Record<string, any>

export const createSkillFile = (root, name, fileName = 'SKILL.md') => ({
  [`${root}/skills/${name}/${fileName}`]: createSkillMarkdown(name, DESCRIPTIONS[name]),
})

export function formatClaudeConversation(query, listing, { used, seconds = 0 }: any = {}) {
  const timeMs = getTimestampDaysAgo(1, seconds)
  return (
    claudeTranscript.formatPrompt(timeMs, query) +
    claudeTranscript.formatListing(timeMs, listing) +
    (used ? claudeTranscript.formatSkillUse(timeMs, used) : '')
  )
}

/** Returns a home directory in which each of `SCENARIOS` holds, with one recorded conversation for each. */
export function createDiagnosisFixture() {
  const listedNames = ['meeting-notes', 'summarizer', 'house-style', 'plant-care']
  const listing = Object.fromEntries(listedNames.map((name) => [name, DESCRIPTIONS[name]]))
  const timeMs = getTimestampDaysAgo(1)
  const conversations = Object.values(SCENARIOS).map(({ query, used, agent }, seconds) =>
    agent === 'codex'
      ? {
          '.codex/sessions/a.jsonl':
            codexTranscript.formatTurnStart(timeMs) + codexTranscript.formatMessage(timeMs, 'user', query),
        }
      : { [`.claude/projects/work/${seconds}.jsonl`]: formatClaudeConversation(query, listing, { used, seconds }) },
  )
  return Object.assign(
    {
      '.claude/settings.json': JSON.stringify({ skillOverrides: { 'recipe-finder': 'off' } }),
      '.codex/config.toml': '',
    },
    ...[...listedNames, 'recipe-finder'].map((name) => createSkillFile('.claude', name)),
    createSkillFile('.claude', 'invoice-writer', 'SKILL.md.txt'),
    createSkillFile('.codex', 'trip-planner'),
    createSkillFile('.codex', 'sql-helper'),
    ...conversations,
  )
}

/** Returns skills that sort first and fill Claude Code's listing budget at any context size. */
export const createFillerSkills = () =>
  Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [
      `.claude/skills/a-job-${index}/SKILL.md`,
      createSkillMarkdown(
        `a-job-${index}`,
        `Use when the user asks for job ${index}. ${'It has many steps. '.repeat(45)}`,
      ),
    ]),
  )
