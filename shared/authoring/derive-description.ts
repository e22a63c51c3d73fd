import { extractFirstParagraph } from '../checks/loading/first-paragraph.ts'
import { isChinese, splitSentences } from '../editor/when-not.ts'
import { parseSkillDocument } from '../skill/document.ts'
import { composeDescription, toSingleLine } from './description.ts'
import { findTitle } from './source.ts'

const MAX_SUMMARY_CHARACTERS = 300

/** For the command line, which asks no questions: derives a description from the opening of `text`. */
export function deriveDescription(text: string, name: string): string {
  const document = parseSkillDocument(text, name)
  if (document.description) return document.description
  const plainText = document.body
    .slice(0, 4_000)
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\*\*(.+)\*\*\n/, '# $1\n')
    .replace(/\[([^\]\n]*)\]\([^)\n]*\)/g, '$1')
    .replace(/[*`<>]/g, '')
  const opening =
    extractFirstParagraph({ ...document, body: plainText }) ||
    toSingleLine(plainText.replace(/^#.*|^[-|: ]+$/gm, '').replace(/ *\| */g, ' '))
  const [firstSentence = '', ...otherSentences] = splitSentences(opening)
  let summary = firstSentence.slice(0, 2 * MAX_SUMMARY_CHARACTERS).replace(/[\uD800-\uDBFF]$/, '')
  for (const sentence of otherSentences) {
    if (summary.length + sentence.length > MAX_SUMMARY_CHARACTERS) break
    summary += sentence
  }
  const topic = findTitle(plainText) ?? name.replaceAll('-', ' ')
  const hasTrigger = /\buse (?:\w+ ){0,2}(?:when|for|to)\b|使用|适用/i.test(summary)
  const when = isChinese(summary || topic)
    ? `当用户的请求涉及“${topic}”时使用`
    : `Use when a request is about “${topic}”`
  return composeDescription({ purpose: summary, when: hasTrigger ? '' : when, whenNot: '' })
}
