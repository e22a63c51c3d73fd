import { isChinese, joinDescription, terminateSentence } from '../editor/when-not.ts'
import type { DraftContent } from './skill-draft.ts'

export const toSingleLine = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, '').trim())
    .filter(Boolean)
    .reduce(
      (joined, line) => (joined ? `${joined}${/[.!?:;,。！？：；，]$/.test(joined) ? '' : ';'} ${line}` : line),
      '',
    )

function formatSentence(text: string): string {
  const sentence = terminateSentence(text, isChinese(text))
  // A word such as "iOS" keeps its case.
  return sentence.replace(/^[a-z](?=[a-z]*\b)/, (letter) => letter.toUpperCase())
}

/** Turns any answer to "When should the AI use it?" into a sentence that an agent recognizes as a trigger. */
function formatTrigger(when: string): string {
  if (isChinese(when)) return formatSentence(/使用|适用|用于|触发/.test(when) ? when : `适用场景：${when}`)
  if (/^(?:use|trigger|invoke|activate)\b/i.test(when)) return formatSentence(when)
  if (/^(?:when(?:ever)?|if|for|before|after|during|while|every time|any ?time|only)\b/i.test(when))
    return formatSentence(`Use ${when.charAt(0).toLowerCase()}${when.slice(1)}`)
  const isClause =
    /^(?:I|we|you|someone|somebody|anyone|people|(?:the |a )?users?|(?:an?|the|my|our) \w+ (?:asks|wants|needs|sends|says|gives|pastes))\b/i.test(
      when,
    )
  const clause = /^I\b/.test(when) ? when : when.charAt(0).toLowerCase() + when.slice(1)
  return formatSentence(isClause ? `Use when ${clause}` : `When to use: ${when}`)
}

const joinSentences = (sentences: readonly string[]) => sentences.join(' ').replace(/(?<=[。！？]) /g, '')

/** Builds the description from the three answers, without dropping a word of them. */
export function composeDescription(content: Omit<DraftContent, 'instructions'>): string {
  const [purpose, when] = [toSingleLine(content.purpose), toSingleLine(content.when)]
  const sentences = [purpose && formatSentence(purpose), when && formatTrigger(when)].filter(Boolean)
  return joinDescription({ when: joinSentences(sentences), whenNot: toSingleLine(content.whenNot) })
}
