import { CLASH_CHECK_ANSWERS } from '../../shared/composition/clash-prompt.ts'
import { createSkillMarkdown } from './environment.ts'

export const createSkillFile = (name, body) => ({
  [`.claude/skills/${name}/SKILL.md`]: createSkillMarkdown(name, `Handles ${name}. Use when asked for ${name}.`, body),
})

export const createClashFixture = () => ({
  ...createSkillFile(
    'report',
    'Apply the style skill first.\nReply with **JSON only**.\nRun `scripts/sum.py --out FILE`.\n',
  ),
  '.claude/skills/report/scripts/sum.py': 'parser.add_argument("--target")\n',
  '.claude/skills/report/scripts/unnamed.py': 'print("never sent")\n',
  ...createSkillFile('style', 'Always answer in\nplain prose.\n'),
  ...createSkillFile('travel', 'Book trips.\n\n## Related\n\nUse the `report` skill.\n'),
})

export const FORMAT_CLASH = {
  firstQuote: 'Reply with JSON only.',
  secondQuote: 'Always answer in plain prose.',
  reason: 'They demand two formats.',
}
export const SCRIPT_CLASH = {
  firstQuote: '--out FILE',
  secondQuote: '"--target"',
  reason: 'The option does not exist.',
}

/** `findings` has one array for each comparison of `prompt`. */
export function createClashReply(prompt, findings = [[FORMAT_CLASH], [SCRIPT_CLASH]], check = CLASH_CHECK_ANSWERS) {
  const comparisons = findings.map((entries, index) => ({ id: index + 1, findings: entries }))
  const reply = { prompt_id: /with the value "(\w+)"/.exec(prompt)[1], check, comparisons }
  return `Here you are:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``
}
