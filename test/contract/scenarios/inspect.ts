import { claudeTranscript, codexTranscript } from '../../support/transcripts.ts'
import { BODY, createLongSkills, createSkill, DANGEROUS_BODY, NOTES, TRIPS } from './fixtures.ts'

const UNQUOTED_COLON = `---\nname: colon\ndescription: Plans meals. Use when: the user asks for a menu\n---\n${BODY}`

export async function recordCheck({ environment, recordCommand }) {
  environment.write({
    ...createSkill('.claude/skills/trips'),
    ...createSkill('.claude/skills/notes', NOTES),
    ...createSkill('.claude/skills/vague', 'Helps.'),
    ...createSkill('.claude/skills/setup', TRIPS, { body: DANGEROUS_BODY }),
    ...createSkill('.claude/skills/extra', TRIPS, { fields: 'colour: blue\n' }),
    ...createSkill('work/.claude/skills/notes', 'Files receipts. Use when the user asks to log an expense.'),
    '.claude/skills/headless/SKILL.md': `Plans meals for a week when the user asks for a menu.\n\n${BODY}`,
    '.copilot/skills/colon/SKILL.md': UNQUOTED_COLON,
  })
  await recordCommand('list')
  await recordCommand('list work/.claude/skills')
  await recordCommand('check .claude/skills/trips')
  await recordCommand('check --project work')
  await recordCommand('check .copilot/skills --fix')
}

export async function recordSees({ environment, recordCommand }) {
  environment.write({
    ...createSkill('.claude/skills/notes', NOTES),
    ...createSkill('.claude/skills/disabled'),
    ...createSkill('.claude/skills/bare'),
    ...createSkill('.claude/skills/manual', TRIPS, { fields: 'disable-model-invocation: true\n' }),
    ...createSkill('.claude/skills/scoped', TRIPS, { fields: 'paths: "*.csv"\n' }),
    ...createSkill('.claude/skills/group/inner/deep'),
    ...createSkill('.claude/skills/notes/nested'),
    ...createSkill('.claude/skills/synced'),
    '.claude/skills/lone.md': createSkill('lone')['lone/SKILL.md'],
    '.claude/settings.json': '{"skillOverrides": {"disabled": "off", "bare": "name-only"}}',
    ...createSkill('work/.claude/skills/notes'),
    ...createSkill('work/.gemini/skills/local'),
    '.gemini/trustedFolders.json': JSON.stringify({ [environment.path('work')]: 'DO_NOT_TRUST' }),
    ...createSkill('.gemini/skills/.hidden'),
    ...createSkill('.claude/skills/.hidden'),
    '.gemini/skills/unnamed/SKILL.md': `---\ndescription: ${TRIPS}\n---\n${BODY}`,
    '.gemini/skills/marked/SKILL.md': `\uFEFF${createSkill('marked')['marked/SKILL.md']}`,
    '.gemini/skills/empty': { folder: true },
    '.codex/skills/unclosed/SKILL.md': '---\nname: unclosed\n',
    '.codex/skills/latin/SKILL.md': Buffer.from(createSkill('latin', 'Café menus.')['latin/SKILL.md'], 'latin1'),
    '.codex/skills/linked/SKILL.md': { link: '.claude/skills/bare/SKILL.md' },
    ...createSkill(`.codex/skills/${'n'.repeat(65)}`),
    ...createSkill('.copilot/skills/verbose', 'word '.repeat(210)),
    ...createSkill('.copilot/skills/typed', TRIPS, { fields: 'argument-hint: [a, b]\n' }),
    ...createSkill('.copilot/skills/会议'),
    '.copilot/skills/colon/SKILL.md': UNQUOTED_COLON,
    '.copilot/skills/headless/SKILL.md': BODY,
    '.gemini/skills/undescribed/SKILL.md': `---\nname: undescribed\n---\n${BODY}`,
    '.codex/config.toml': '[features]\nomit_skill_descriptions = false\n',
    ...createLongSkills('.codex/skills', 4),
  })
  await Promise.all([
    recordCommand('sees claude-code --project work --context-tokens 200k'),
    recordCommand('sees gemini-cli --project work'),
    recordCommand('sees copilot-cli'),
    recordCommand('sees codex --context-tokens 20000'),
    recordCommand('sees codex --context-tokens 1000'),
    recordCommand('sees cursor'),
    recordCommand('sees adal'),
  ])
}

export async function recordUsage({ environment, recordCommand }) {
  const timeMs = Date.UTC(2026, 11, 1)
  environment.write({
    ...createSkill('.claude/skills/notes', NOTES),
    ...createSkill('.claude/skills/unused'),
    ...createSkill('.codex/skills/trips'),
    ...createSkill('.claude/skills/shared-name'),
    ...createSkill('.claude/skills-off/shared-name', NOTES),
  })
  await recordCommand('usage without records', 'usage')
  environment.write({
    '.claude/projects/work/a.jsonl':
      claudeTranscript.formatPrompt(timeMs) + claudeTranscript.formatSkillUse(timeMs + 1000, 'notes'),
    '.codex/sessions/2026/12/01/rollout-a.jsonl':
      codexTranscript.formatTurnStart(timeMs) +
      codexTranscript.formatCommandCall(timeMs + 1000, `cat ${environment.path('.codex/skills/trips/SKILL.md')}`),
  })
  await recordCommand('usage')
  environment.write({ '.codex/sessions/2026/12/01/rollout-b.jsonl.zst': 'not a zstd frame' })
  await recordCommand('usage with an unreadable record', 'usage')
}

export async function recordErrors({ environment, recordCommand }) {
  environment.write({ ...createSkill('.claude/skills/trips'), 'empty.txt': '' })
  await Promise.all(
    [
      'no-such-command',
      'list missing',
      'check missing',
      'sees nobody',
      'overlaps --top many',
      'route',
      'test --queries missing.json --provider ollama --model m',
      'history missing',
      'restore .claude/skills/trips 99',
      'add ./missing --agent claude-code',
      'update missing',
      'enable missing --agent claude-code',
      'export missing',
      'backup empty.txt',
      'restore-backup empty.txt',
      'report --out empty.txt',
      'usage --project missing',
    ].map((commandLine) => recordCommand(commandLine)),
  )
}
