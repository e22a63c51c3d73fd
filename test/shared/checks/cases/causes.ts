import { createPluginFiles } from '../../../support/claude-plugin.ts'
import {
  VALID_CASE,
  createBodyCase,
  createFieldsCase,
  createNameCase,
  formatCaseSkill,
  installForAgent,
  type RuleCases,
} from './case.ts'

const inClaude = (tree) => installForAgent('.claude', tree)
const inCodex = (tree) => installForAgent('.codex', tree)
const withDenyRules = (...deny) => ({
  ...inClaude(VALID_CASE),
  '.claude/settings.json': JSON.stringify({ permissions: { deny } }),
})
const withPluginEntries = (entries, skills) => (environment) => createPluginFiles(environment, [{ entries, skills }])
const withInstructions = (text, file = '.claude/CLAUDE.md') => ({ ...inClaude(VALID_CASE), [file]: text })
const withCode = (code) => inClaude(createBodyCase(`\`\`\`bash\n${code}\n\`\`\``))
const withScript = (line) => createBodyCase(line, { 'scripts/list.mjs': 'console.log(1)\n' })
const withOriginal = (files) => ({ ...installForAgent('.agents', VALID_CASE), '.claude/settings.json': '{}', ...files })
const inOpenClaw = (block) =>
  installForAgent('.openclaw', createFieldsCase(`metadata: ${JSON.stringify({ openclaw: block })}`))
const inHermes = (platforms) => installForAgent('.hermes', createFieldsCase(`platforms: ${platforms}`))
const withManualOverride = (fields) => ({
  '.claude/settings.json': '{"skillOverrides":{"meals":"user-invocable-only"}}',
  '.claude/skills/meals/SKILL.md': `---\nname: meals\ndescription: Plans meals.\n${fields}\n---\nPlan.\n`,
})

export const causes: Record<string, RuleCases> = {
  'skill-denied': {
    warning: ['Skill', 'Skill(meals)', 'Skill(me *)', '*'].map((rule) => withDenyRules('WebFetch', rule)),
    valid: [
      withDenyRules('Skill(other)', 'Skill(meal)', 'Bash'),
      { '.claude/settings.json': '{"permissions":{"deny":["Skill"]}}' },
    ],
  },
  'no-invoker': {
    warning: [
      createFieldsCase('disable-model-invocation: true\nuser-invocable: false'),
      inClaude(createFieldsCase('user-invocable: "false"\r\ndisable-model-invocation: true')),
    ],
    valid: [createFieldsCase('disable-model-invocation: true'), createFieldsCase('user-invocable: false')],
  },
  'setting-leaves-no-invoker': {
    warning: [withManualOverride('user-invocable: false')],
    valid: [
      withManualOverride('user-invocable: true'),
      withManualOverride('user-invocable: false\ndisable-model-invocation: true'),
    ],
  },
  'plugin-entry-invalid': {
    error: [
      withPluginEntries(['./more/a/SKILL.md'], ['more/a']),
      withPluginEntries('more/a/SKILL.md', ['more/a', 'skills/b']),
    ],
    valid: [withPluginEntries(['./more/a'], ['more/a']), withPluginEntries(['./skills/a/SKILL.md'], ['skills/a'])],
  },
  'requirement-unmet': {
    warning: [
      inOpenClaw({ requires: { bins: ['pantryctl'] } }),
      inOpenClaw({ os: ['macos'] }),
      inHermes('[any]'),
      inHermes('\n  - all'),
    ],
    tip: [inOpenClaw({ requires: { env: ['PANTRY_KEY'] } }), inHermes('[macos]')],
    valid: [inOpenClaw({ os: ['linux'] }), inHermes('[Linux]'), inClaude(createFieldsCase('platforms: [any]'))],
  },
  'built-in-replaced': {
    warning: ['code-review', 'init', 'debug', 'compact'].map((name) => inClaude(createNameCase(name))),
    valid: [
      inClaude(createNameCase('team-code-review')),
      inCodex(createNameCase('code-review')),
      withPluginEntries(undefined, ['skills/code-review']),
      { ...inClaude(createNameCase('loop')), '.claude/settings.json': '{"disableBundledSkills":true}' },
    ],
  },
  'instructions-stale': {
    warning: [
      withInstructions('# Rules\r\n\r\nUse the `trip-plan` skill for journeys.\r\n'),
      withInstructions('- If the user travels, invoke the trip-plan skill. Be brief.\n', '.codex/AGENTS.md'),
      withInstructions('预订行程前，请先使用 `trip-plan` 技能。\n', '.gemini/GEMINI.md'),
      withInstructions('预订行程前，请先调用 trip-plan skill。\n'),
      withInstructions('Before you book, call Skill(travel:trip-plan).\n'),
      withInstructions('The `trip-plan` skill handles journeys.\n'),
    ],
    valid: [
      'Always use the `meals` skill.',
      'Use the `code-review` skill.',
      'Do not use the `trip-plan` skill.',
      '不要使用 `trip-plan` 技能。',
      'The `trip-plan` skill was removed.',
      'If it is installed, use the `trip-plan` skill.',
      'Use the `trip-plan` skill in tools/trip-plan/SKILL.md.',
      'Use the right skill, such as a domain-specific skill.',
      '```\nUse the `trip-plan` skill.\n```',
    ].map((text) => withInstructions(text)),
  },
  'link-as-text': {
    error: [
      withOriginal({ '.claude/skills/meals/SKILL.md': '../../../.agents/skills/meals/SKILL.md' }),
      withOriginal({
        '.claude/skills/meals/SKILL.md': '../../../.agents/skills/meals/SKILL.md',
        '.claude/skills/meals/a.txt': 'a',
      }),
      withOriginal({ '.claude/skills/meals': '../../.agents/skills/meals' }),
      withOriginal({ '.claude/skills/menus': '..\\..\\.agents\\skills\\meals\r\n' }),
      withOriginal({ '.claude/skills': '../.agents/skills' }),
      withOriginal({ '.claude/skills/gone': '../../.agents/skills/gone' }),
    ],
    warning: [{ ...createBodyCase('Run it.', { scripts: '../../scripts' }), 'scripts/run.sh': '' }],
    valid: [
      withOriginal({
        '.claude/skills/notes': 'Buy milk',
        '.claude/skills/VERSION': '1.2.0\n',
        '.claude/skills/last.txt': '../../.agents/skills/meals',
      }),
      { 'skills/meals/SKILL.md': 'See ../other/SKILL.md' },
      { 'skills/meals/SKILL.md': formatCaseSkill(), 'skills/meals/OUTPUT': '../meals' },
    ],
  },
  'argument-substituted': {
    warning: [
      withCode("awk -F',' -v n=2 '{ total += $2 } END { print total, $0 }' a.csv"),
      withCode("awk '\r\n  NR > 1 { print $1 }\r\n' a.csv"),
      withCode('greet() {\n  echo "Hello $1"\n}'),
      withCode('cd "$(dirname "$0")"'),
      withCode(`find . -exec sh -c 'wc "$1"' _ {} +`),
      inClaude(createBodyCase("运行 `awk '/x/ {print $1}' a.csv`。")),
    ],
    tip: [withCode('SELECT * FROM meals WHERE id = $1')],
    valid: [
      withCode("awk '{print $1}' a.csv | awk -F, '{ print $1, $2 }'"),
      withCode("awk '{ total += \\$1 }' a.csv"),
      withCode('gh issue view $1'),
      inClaude(createBodyCase('It costs $1,500, $0.05 or $5. Review $1 next.')),
      inCodex(createBodyCase("Run `awk '{ total += $1 }'`.")),
    ],
  },
  'variable-not-substituted': {
    warning: [
      inCodex(withScript('Run `node "${CLAUDE_SKILL_DIR}/scripts/list.mjs"`.')),
      inCodex(withScript('Write to logs/${CLAUDE_SESSION_ID}.log.')),
      inClaude(withScript('Run `node $CLAUDE_SKILL_DIR/scripts/list.mjs`.')),
      inClaude(withScript('Run `node ${CLAUDE_PLUGIN_ROOT}/skills/meals/scripts/list.mjs`.')),
    ],
    tip: [withScript('Run `node ${CLAUDE_SKILL_DIR}/scripts/list.mjs`.')],
    valid: [
      inClaude(withScript('Run `node ${CLAUDE_SKILL_DIR}/scripts/list.mjs`.')),
      inCodex(withScript('Run `node scripts/list.mjs`.')),
      inCodex(withScript('Run `node ${CLAUDE_SKILL_DIR:-.}/scripts/list.mjs`.')),
      inCodex(withScript('A hook looks like `"command": "${CLAUDE_PLUGIN_ROOT}/run.sh"`.')),
    ],
  },
}
