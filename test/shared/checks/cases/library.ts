import {
  VALID_CASE,
  DEFAULT_DESCRIPTION,
  createSkillCase,
  installForAgent,
  createNameCase,
  createBodyCase,
  DEFAULT_BODY,
  formatCaseSkill,
  type RuleCases,
} from './case.ts'

const OTHER = createSkillCase(
  formatCaseSkill({ description: 'Counts calories. Use when dieting.', body: '1. Weigh.\n2. Add.\n3. Tell.\n' }),
)
const EDITED = createSkillCase(formatCaseSkill({ body: `${DEFAULT_BODY}4. Price it.\n` }))
const NEEDS = createBodyCase('First, use the `pantry-check` skill.')

const withFiles = (one, other) => ({
  ...installForAgent('.codex', createSkillCase(formatCaseSkill(), { 'deck.pptx': one })),
  ...installForAgent('.agents', createSkillCase(formatCaseSkill(), { 'deck.pptx': other })),
})
const large = (last) => Buffer.concat([Buffer.alloc(1_100_000), Buffer.from(last)])

export const many = (count, description = DEFAULT_DESCRIPTION) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `skills/menu-${n}/SKILL.md`,
      formatCaseSkill({ name: `menu-${n}`, description: `${description} Week ${n}.` }),
    ]),
  )

export const library: Record<string, RuleCases> = {
  'same-name': {
    error: [{ ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.agents', OTHER) }],
    warning: [{ ...installForAgent('.codex', VALID_CASE), ...installForAgent('.agents', OTHER) }],
    valid: [
      { ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.codex', OTHER) },
      { ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.agents', VALID_CASE) },
    ],
  },
  'identical-copies': {
    warning: [
      { ...installForAgent('.codex', VALID_CASE), ...installForAgent('.agents', VALID_CASE) },
      { ...VALID_CASE, ...createNameCase('menus') },
      withFiles(large('a'), large('a')),
      withFiles({ link: 'one' }, { link: 'one' }),
    ],
    tip: [
      {
        ...installForAgent('.gemini', VALID_CASE),
        ...installForAgent('.codex', createSkillCase(formatCaseSkill().replaceAll('\n', '\r\n'))),
      },
    ],
    valid: [
      { ...installForAgent('.gemini', VALID_CASE), '.codex/skills/meals': { link: '.gemini/skills/meals' } },
      withFiles(Buffer.from([0x89, 0xfe]), Buffer.from([0x89, 0xff])),
      withFiles(large('a'), large('b')),
      withFiles({ link: 'one' }, { link: 'two' }),
    ],
  },
  'copies-drifted': {
    warning: [
      { ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.codex', EDITED) },
      {
        ...installForAgent('.gemini', createSkillCase(formatCaseSkill(), { 'a.md': '1' })),
        ...installForAgent('.codex', createSkillCase(formatCaseSkill(), { 'a.md': '2' })),
      },
    ],
    valid: [
      { ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.codex', OTHER) },
      { ...installForAgent('.gemini', VALID_CASE), ...installForAgent('.agents', EDITED) },
    ],
  },
  'backup-loads': {
    warning: [
      ...['meals copy', 'meals.bak', 'meals - 副本', 'meals (1)'].map((directory) => ({
        ...VALID_CASE,
        ...createNameCase('meals', directory),
      })),
      installForAgent('.claude', { ...VALID_CASE, ...createNameCase('meals', '.meals-backup') }),
      installForAgent('.codex', createNameCase('meals', 'archive/meals')),
    ],
    valid: [
      installForAgent('.gemini', { ...VALID_CASE, ...createNameCase('meals', '.meals-backup') }),
      {
        ...VALID_CASE,
        'skills/meals-backup/SKILL.md': formatCaseSkill({ name: 'meals-backup', description: 'Use to save menus.' }),
      },
    ],
  },
  'needs-other-skill': {
    warning: [
      NEEDS,
      createBodyCase('先调用 pantry-check 技能。'),
      createBodyCase('This requires the `pantry-check` skill.'),
      createBodyCase('使用「pantry-check」技能。'),
      installForAgent('.gemini', {
        ...NEEDS,
        ...createNameCase('pantry-check'),
        'settings.json': '{"skills":{"disabled":["pantry-check"]}}',
      }),
    ],
    tip: [
      createBodyCase('If `pantry-check` is available, prefer it.\n\nUse the `pantry-check` skill.'),
      createBodyCase('For stock, see the `pantry-check` skill.'),
      createBodyCase('Start here. For\nstock levels, use the `pantry-check` skill.'),
      createBodyCase('## When not to use\n\n- Stock: use the `pantry-check` skill.'),
    ],
    valid: [
      { ...NEEDS, ...createNameCase('pantry-check') },
      createBodyCase('Use the right skill. Use a domain-specific skill.'),
    ],
  },
  'listing-full': {
    warning: [installForAgent('.copilot', many(60, DEFAULT_DESCRIPTION.repeat(7)))],
    valid: [installForAgent('.copilot', many(3)), installForAgent('.gemini', many(60, DEFAULT_DESCRIPTION.repeat(7)))],
  },
  'names-only': {
    warning: [installForAgent('.codex', many(3))],
    valid: [
      installForAgent('.codex', { ...VALID_CASE, 'config.toml': '[features]\nomit_skill_descriptions = false\n' }),
    ],
  },
  'too-many-skills': {
    warning: [installForAgent('.gemini', many(101))],
    valid: [installForAgent('.gemini', many(20))],
  },
  'agent-settings-unreadable': {
    warning: [installForAgent('.gemini', { ...VALID_CASE, 'settings.json': '{"skills": ' })],
    valid: [installForAgent('.gemini', { ...VALID_CASE, 'settings.json': '{}' })],
  },
}
