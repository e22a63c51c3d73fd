import {
  VALID_CASE,
  createDescriptionCase,
  DEFAULT_DESCRIPTION,
  createSkillCase,
  installForAgent,
  createNameCase,
  DEFAULT_BODY,
  formatCaseSkill,
  createFieldsCase,
  type RuleCases,
} from './case.ts'

const wide = (content) => Buffer.from(content, 'utf16le')
const BOMB = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`).join()}]`).join(
  '\n',
)
const COLON = createDescriptionCase('Plans meals. Use when: hungry.')
const inner = (directory, body = DEFAULT_BODY) => ({
  ...createSkillCase(formatCaseSkill({ body })),
  [`skills/meals/${directory}/SKILL.md`]: formatCaseSkill({
    name: 'desserts',
    description: 'Bakes cakes. Use for dessert.',
  }),
})

export const loading: Record<string, RuleCases> = {
  'folder-empty': { error: [{ 'skills/meals': { folder: true } }], valid: [VALID_CASE] },
  'file-missing': {
    error: [{ 'skills/meals/README.md': formatCaseSkill() }, { 'skills/meals/meals.zip': 'PK' }],
    tip: [{ ...VALID_CASE, 'skills/_shared/tone.md': 'Be kind.' }],
    valid: [VALID_CASE],
  },
  'link-broken': {
    error: [{ 'skills/meals': { link: 'gone' } }, { 'skills/meals': { link: 'skills/meals' } }],
    valid: [{ 'store/meals/SKILL.md': formatCaseSkill(), 'skills/meals': { link: 'store/meals' } }],
  },
  'file-unreadable': { error: [{ 'store/a': '', ...createSkillCase({ link: 'store' }) }], valid: [VALID_CASE] },
  'file-too-large': {
    error: [createSkillCase(formatCaseSkill({ body: 'word '.repeat(200_001) }))],
    valid: [VALID_CASE],
  },
  'folder-too-large': {
    error: [Object.fromEntries(Array.from({ length: 2_001 }, (_, n) => [`skills/all/${n}`, { folder: true }]))],
    valid: [VALID_CASE],
  },
  'file-not-text': {
    error: [createSkillCase(Buffer.from([0x50, 0x4b, 3, 4, 0, 0xff])), createSkillCase('{\\rtf1\\ansi x}')],
    valid: [VALID_CASE],
  },
  'file-empty': { error: [createSkillCase(''), createSkillCase(' \n')], valid: [VALID_CASE] },
  'file-name': {
    error: [{ 'skills/meals/skill.md': formatCaseSkill() }, { 'skills/meals/SKILL.md.txt': formatCaseSkill() }],
    valid: [VALID_CASE],
  },
  'file-is-link': {
    error: [{ 'store/meals.md': formatCaseSkill(), ...createSkillCase({ link: 'store/meals.md' }) }],
    tip: [
      {
        'store/meals.md': formatCaseSkill(),
        ...installForAgent('.gemini', createSkillCase({ link: 'store/meals.md' })),
      },
    ],
    valid: [VALID_CASE],
  },
  'encoding-utf16': {
    error: [
      createSkillCase(wide(`\uFEFF${formatCaseSkill()}`)),
      createSkillCase(wide(`\uFEFF${formatCaseSkill()}`).swap16()),
    ],
    valid: [VALID_CASE],
  },
  'encoding-unknown': {
    error: [
      createSkillCase(Buffer.from(formatCaseSkill({ body: `${DEFAULT_BODY}Café menus` }), 'latin1')),
      createSkillCase(wide(formatCaseSkill())),
    ],
    valid: [createSkillCase(formatCaseSkill({ body: `${DEFAULT_BODY}Café \uFFFD` }))],
  },
  'byte-order-mark': {
    error: [createSkillCase(`\uFEFF${formatCaseSkill()}`)],
    tip: [installForAgent('.gemini', createSkillCase(`\uFEFF${formatCaseSkill()}`))],
    valid: [VALID_CASE, createSkillCase(wide(`\uFEFF${formatCaseSkill()}`))],
  },
  'old-line-ends': {
    error: [createSkillCase(formatCaseSkill().replaceAll('\n', '\r'))],
    valid: [createSkillCase(formatCaseSkill().replaceAll('\n', '\r\n'))],
  },
  'header-missing': {
    error: [createSkillCase('# Meals\n\nPlans a week of meals when asked.\n')],
    valid: [VALID_CASE, createSkillCase('')],
  },
  'text-above-header': {
    error: [createSkillCase(`\n${formatCaseSkill()}`), createSkillCase(`<!-- MIT -->\n${formatCaseSkill()}`)],
    valid: [VALID_CASE],
  },
  'pasted-code-fence': {
    error: [createSkillCase(`\`\`\`markdown\n${formatCaseSkill()}\`\`\`\n`)],
    valid: [VALID_CASE],
  },
  'header-dashes': {
    error: [
      createSkillCase(formatCaseSkill().replaceAll('---', '—')),
      createSkillCase(formatCaseSkill().replaceAll('---\n', '')),
      createSkillCase(formatCaseSkill().replace('---', '—').replace('\n---', '')),
    ],
    valid: [createSkillCase(formatCaseSkill().replaceAll('---', '--- '))],
  },
  'header-unclosed': { error: [createSkillCase(formatCaseSkill().replace('\n---', ''))], valid: [VALID_CASE] },
  'header-too-complex': {
    error: [
      createFieldsCase(`l0: &l0 [x]\n${BOMB}`),
      createFieldsCase(`a: ${'['.repeat(70)}${']'.repeat(70)}`),
      createFieldsCase('a: b\n'.repeat(150_000)),
      createSkillCase(`---\nname: meals\n${'a: b\n'.repeat(150_000)}`),
    ],
    valid: [createFieldsCase(`a: ${'b'.repeat(99_000)}`), createFieldsCase('a: &a [x]\nb: *a')],
  },
  'header-unreadable': { error: [createFieldsCase('metadata:\n    a: 1\n  b: 2')], valid: [COLON] },
  'field-label': {
    error: [createSkillCase(formatCaseSkill().replace('name: ', 'name：').replace('descr', 'Descr'))],
    valid: [VALID_CASE],
  },
  'field-indent': {
    error: [createFieldsCase('metadata:\n\tby: me'), createDescriptionCase('Plans meals.\nUse when hungry.')],
    valid: [VALID_CASE],
  },
  'field-needs-quotes': {
    error: [COLON, createFieldsCase('argument-hint: [day] [people]')],
    tip: [installForAgent('.gemini', COLON)],
    valid: [
      createDescriptionCase('"Plans meals. Use when: hungry."'),
      createDescriptionCase(`${DEFAULT_DESCRIPTION}\0`),
    ],
  },
  'field-control-character': {
    error: [
      createDescriptionCase(`${DEFAULT_DESCRIPTION}\0`),
      createDescriptionCase('Plans meals.\x07 Use when hungry.'),
    ],
    valid: [COLON, createDescriptionCase('"Plans meals.\\u0007 Use when hungry."')],
  },
  'field-given-twice': {
    error: [createFieldsCase('name: meals'), createFieldsCase('description: Use to shop.')],
    valid: [VALID_CASE],
  },
  'description-cut-at-hash': {
    error: [createDescriptionCase('Use for menu #12 and more')],
    valid: [createDescriptionCase('Use for C# code')],
  },
  'description-comment': {
    warning: [createDescriptionCase('Use to plan meals. # keep short')],
    valid: [createDescriptionCase('"Use it." # a')],
  },
  'description-is-list': {
    error: [createDescriptionCase('\n  - Plans meals\n  - Use when hungry')],
    valid: [VALID_CASE],
  },
  'description-missing': {
    error: [createDescriptionCase('""'), createSkillCase('---\nname: meals\n---\nPlans meals.\n')],
    valid: [VALID_CASE],
  },
  'name-missing': { error: [createSkillCase(formatCaseSkill().replace('name: meals\n', ''))], valid: [VALID_CASE] },
  'field-wrong-type': {
    error: [
      createFieldsCase('metadata: mine'),
      createFieldsCase('argument-hint: [day]'),
      createFieldsCase('user-invocable: "no"'),
    ],
    valid: [createFieldsCase('argument-hint: "[day]"\nmetadata:\n  by: me')],
  },
  'header-misread': {
    error: [
      createDescriptionCase('Plans meals --- use when hungry.'),
      createFieldsCase('\t'),
      createNameCase('2027-01-02'),
    ],
    valid: [createDescriptionCase('|\n  Plans.\n  Use it.')],
  },

  'file-without-folder': {
    error: [{ 'skills/meals.md': formatCaseSkill() }],
    valid: [{ ...VALID_CASE, 'skills/notes.md': '# Notes' }],
  },
  'folder-nested-twice': {
    error: [createNameCase('meals', 'meals/meals'), installForAgent('.gemini', createNameCase('meals', 'meals/meals'))],
    valid: [VALID_CASE, installForAgent('.codex', createNameCase('meals', 'meals/meals'))],
  },
  'folder-too-deep': {
    error: [
      installForAgent('.gemini', createNameCase('meals', 'home/food/meals')),
      { ...createNameCase('trips'), ...createNameCase('meals', 'a/meals') },
    ],
    valid: [
      createNameCase('meals', 'repository/skills/meals'),
      installForAgent('.gemini', createNameCase('meals', '.trash/meals')),
    ],
  },
  'folder-hidden': {
    error: [createNameCase('meals', '.meals')],
    valid: [{ ...VALID_CASE, ...createNameCase('meals', '.meals-backup') }],
  },
  'link-refused': {
    error: [
      { ...installForAgent('store', VALID_CASE), '.openclaw/workspace/skills/meals': { link: 'store/skills/meals' } },
    ],
    valid: [
      { ...installForAgent('store', VALID_CASE), '.openclaw/skills/meals': { link: 'store/skills/meals' } },
      installForAgent('.openclaw/workspace', VALID_CASE),
    ],
  },
  'folder-name-reserved': {
    error: [installForAgent('.claude', createNameCase('anthropic-skills'))],
    valid: [VALID_CASE],
  },
  'skill-inside-skill': {
    error: [inner('desserts')],
    tip: [inner('desserts', `${DEFAULT_BODY}See desserts/SKILL.md.`)],
    valid: [inner('examples/desserts')],
  },
}
