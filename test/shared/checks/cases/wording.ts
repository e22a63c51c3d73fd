import {
  VALID_CASE,
  createDescriptionCase,
  DEFAULT_DESCRIPTION,
  installForAgent,
  createNameCase,
  createFieldsCase,
  type RuleCases,
} from './case.ts'

const FILLER = 'Plans meals. '.repeat(85)

export const wording: Record<string, RuleCases> = {
  'name-refused': {
    error: [createNameCase('会议纪要'), createNameCase('meal'.repeat(17))],
    valid: [installForAgent('.gemini', createNameCase('会议纪要'))],
  },
  'name-format': {
    tip: [createNameCase('Meal Plans'), createNameCase('meal_plans')],
    valid: [VALID_CASE, createNameCase('会议纪要')],
  },
  'name-differs-from-folder': { tip: [createNameCase('menus', 'meals')], valid: [VALID_CASE] },
  'description-too-long': {
    error: [createDescriptionCase(`Use when hungry. ${FILLER}`)],
    tip: [installForAgent('.gemini', createDescriptionCase(FILLER))],
    valid: [createDescriptionCase(FILLER.slice(0, 1024))],
  },
  'compatibility-too-long': {
    tip: [createFieldsCase(`compatibility: ${FILLER}`)],
    valid: [createFieldsCase('compatibility: Any')],
  },
  'upload-reserved-word': { tip: [createNameCase('claude-meals')], valid: [VALID_CASE] },
  'upload-angle-brackets': { tip: [createDescriptionCase('Plans <b>meals</b> when asked.')], valid: [VALID_CASE] },
  'field-misspelt': {
    warning: [createFieldsCase('disable_model_invocation: true')],
    tip: [installForAgent('.gemini', createFieldsCase('allowed_tools: Read'))],
    valid: [createFieldsCase('allowed-tools: Read')],
  },
  'field-unknown': {
    tip: [createFieldsCase('mood: cheerful')],
    valid: [createFieldsCase('version: 1\nwhen_to_use: a\nwhen_not_to_use: b\ninputs: c\noutputs: d\npriority: 1')],
  },
  'field-ignored': {
    warning: [
      createDescriptionCase('Plans meals.', 'when_to_use: When hungry.'),
      createFieldsCase('disable-model-invocation: true'),
    ],
    tip: [createFieldsCase('when_not_to_use: When full.'), createFieldsCase('priority: 1')],
    valid: [createFieldsCase('version: 2'), createFieldsCase('disable-model-invocation: false')],
  },

  'description-placeholder': {
    warning: [
      '"[TODO: say what it does]"',
      'Replace with description of the skill.',
      '待补充',
      'Coming soon',
      '这里写技能描述',
    ].map((d) => createDescriptionCase(d)),
    valid: [
      'TODO list manager. Use to track chores.',
      'Finds TODO comments in code.',
      '"Finds TODO: notes in code."',
    ].map((d) => createDescriptionCase(d)),
  },
  'description-vague': {
    warning: [
      'Helps with documents.',
      'A useful skill for various tasks',
      'Meals',
      '帮助用户处理各种任务',
      '处理文档',
    ].map((d) => createDescriptionCase(d)),
    valid: [VALID_CASE, createDescriptionCase('整理会议纪要和待办事项'), createDescriptionCase('Aide pour les tâches')],
  },
  'description-no-trigger': {
    warning: [createDescriptionCase('Plans weekly meals.'), createDescriptionCase('整理会议纪要和待办事项')],
    tip: [
      createDescriptionCase('Plans a week of breakfasts, lunches and dinners, and writes the shopping list by aisle.'),
    ],
    valid: [
      VALID_CASE,
      createDescriptionCase('整理会议纪要。当用户提供会议录音时使用。'),
      createDescriptionCase('Planifica el menú de la semana.'),
    ],
  },
  'description-cut': {
    warning: [installForAgent('.codex', createDescriptionCase(`${FILLER}Use when hungry.`))],
    valid: [installForAgent('.codex', createDescriptionCase(`${DEFAULT_DESCRIPTION} ${FILLER}`))],
  },
  'name-vague': {
    warning: [createNameCase('helper'), installForAgent('.codex', createNameCase('my-skill-2'))],
    valid: [createNameCase('i18n-helper'), installForAgent('.gemini', createNameCase('helper'))],
  },
}
