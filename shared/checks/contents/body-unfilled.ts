import { formatQuote } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'

/** The prompts of the template that earlier releases wrote, in both languages. */
const TEMPLATE_LINES = [
  '- Describe a situation that calls for this skill, in the words that people would use.',
  '- Describe a request that sounds similar but needs something else.',
  '2. Describe the main work here, one action to a step.',
  '**Request:** a sentence that someone would really type.',
  '- 用人们平时的说法，描述一个需要这个技能的场景。',
  '- 描述一个听起来相似、其实需要别的做法的请求。',
  '2. 在这里写下主要工作，每一步只做一件事。',
  '**请求：** 一句用户真的会输入的话。',
  // From skill-creator's initializer and the template skill.
  '[TODO: 1-2 sentences explaining what this skill enables]',
  '# Insert instructions below',
]
const TEMPLATE_LINE = new RegExp(`^(?:${TEMPLATE_LINES.map((line) => RegExp.escape(line)).join('|')})\\r?$`, 'm')
/** A longer skill has been written, whatever remains of its template. This also bounds the search. */
const MAX_TEMPLATE_CHARACTERS = 6_000

export const bodyUnfilled: SkillRule = {
  id: 'body-unfilled',
  severity: 'warning',
  impact: 'execution',
  needs: 'fields',
  description: 'The instructions still hold a template’s prompts, such as "Describe the main work here".',
  check({ doc: { body, text } }) {
    const match = body.length <= MAX_TEMPLATE_CHARACTERS ? TEMPLATE_LINE.exec(body) : null
    if (!match) return undefined
    const isFenced = (body.slice(0, match.index).match(/^ *(?:```|~~~)/gm)?.length ?? 0) % 2 === 1
    const isFilledBelow = match[0].startsWith('#') && /\S/.test(body.slice(match.index + match[0].length))
    if (isFenced || isFilledBelow) return undefined
    const from = text.length - body.length + match.index
    return { values: { text: formatQuote(match[0].trim()) }, range: { from, to: from + match[0].length } }
  },
}
