// Builds transcript lines in the formats of Claude Code and Codex. test/live/usage-records.ts tests the parser on real
// transcripts.
import fs from 'node:fs'
import { createSkillMarkdown } from './environment.ts'

const DAY_MS = 86_400_000
export const getTimestampDaysAgo = (days, seconds = 0) =>
  Date.now() - (Date.now() % DAY_MS) - days * DAY_MS + seconds * 1000
const formatTranscriptLine = (timeMs, fields) =>
  `${JSON.stringify({ timestamp: new Date(timeMs).toISOString(), ...fields })}\n`

const formatUserLine = (timeMs, content, extraFields = {}) =>
  formatTranscriptLine(timeMs, { type: 'user', message: { role: 'user', content }, ...extraFields })
export const claudeTranscript = {
  formatPrompt: (timeMs, text: any = 'Please help', extraFields = {}) => formatUserLine(timeMs, text, extraFields),
  formatReply: (timeMs, text) =>
    formatTranscriptLine(timeMs, {
      type: 'assistant',
      message: { role: 'assistant', content: [{ type: 'text', text }] },
    }),
  /** An empty description lists the name alone. */
  formatListing: (timeMs, descriptions: Record<string, string>, isInitial = true) =>
    formatTranscriptLine(timeMs, {
      type: 'attachment',
      attachment: {
        type: 'skill_listing',
        content: Object.entries(descriptions)
          .map(([name, text]) => `- ${name}${text && `: ${text}`}`)
          .join('\n'),
        names: Object.keys(descriptions),
        isInitial,
      },
    }),
  formatSlashCommand: (timeMs, name) =>
    formatUserLine(timeMs, `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`),
  formatToolResult: (timeMs, content, extraFields = {}) =>
    formatUserLine(timeMs, [{ type: 'tool_result', tool_use_id: 't1', content }], extraFields),
  formatSkillCall: (timeMs, skill) =>
    formatTranscriptLine(timeMs, {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', name: 'Skill', input: { skill } }] },
    }),
  formatSkillUse: (timeMs, name) =>
    claudeTranscript.formatSkillCall(timeMs, name) +
    claudeTranscript.formatToolResult(timeMs, `Launching skill: ${name}`, {
      toolUseResult: { success: true, commandName: name },
    }) +
    formatUserLine(timeMs, [{ type: 'text', text: `Base directory for this skill: /skills/${name}` }], {
      isMeta: true,
    }),
}

const formatResponseItemLine = (timeMs, payload) => formatTranscriptLine(timeMs, { type: 'response_item', payload })
export const codexTranscript = {
  formatResponseItem: formatResponseItemLine,
  formatSessionMeta: (timeMs, payload) => formatTranscriptLine(timeMs, { type: 'session_meta', payload }),
  formatTurnStart(timeMs, timestampMs = timeMs) {
    const id = timeMs.toString(16).padStart(12, '0')
    const turn_id = `${id.slice(0, 8)}-${id.slice(8)}-7000-8000-000000000000`
    return formatTranscriptLine(timestampMs, { type: 'event_msg', payload: { type: 'task_started', turn_id } })
  },
  formatMessage: (timeMs, role, text) =>
    formatResponseItemLine(timeMs, { type: 'message', role, content: [{ type: 'input_text', text }] }),
  formatCommandCall: (timeMs, cmd, workdir?) =>
    formatResponseItemLine(timeMs, {
      type: 'function_call',
      name: 'exec_command',
      arguments: JSON.stringify({ cmd, workdir }),
    }),
}

/**
 * Writes 40 skills, which exceed Claude Code's listing budget, and three weeks of transcripts that use only job-0.
 * job-0 references job-1.
 */
export function writeOverBudgetClaudeFixture(environment) {
  for (let i = 0; i < 40; i++) {
    const file = `.claude/skills/job-${i}/SKILL.md`
    const description = `Use when the user asks for job ${i}. ${'It has many steps and covers many cases. '.repeat(30)}`
    environment.write({
      [file]: createSkillMarkdown(`job-${i}`, description, i === 0 ? 'Use the `job-1` skill first.' : undefined),
    })
    for (const relativePath of [file, `.claude/skills/job-${i}`])
      fs.utimesSync(environment.path(relativePath), 1e9, 1e9)
  }
  const turns = [22, 15, 9, 5, 2].map(
    (days) =>
      claudeTranscript.formatPrompt(getTimestampDaysAgo(days)) +
      claudeTranscript.formatSkillUse(getTimestampDaysAgo(days, 1), 'job-0'),
  )
  environment.write({ '.claude/projects/work/a.jsonl': turns.join('') })
}
