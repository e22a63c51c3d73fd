import { isInCodeBlock } from '../checks/contents/links.ts'
import type { SkillDocument } from '../skill/document.ts'
import { detectLineEnding } from '../skill/lines.ts'
import { applyEdits, createInsertion, createReplacement, type Span } from '../skill/text-edit.ts'

/** By skill name. */
export interface Precedence {
  readonly leader: string
  readonly follower: string
}

const SENTENCE_PATTERN =
  /^(?:If `([^`\n]+)` and `([^`\n]+)` are both in use and their instructions disagree, follow `\1`\.|同时使用 `([^`\n]+)` 和 `([^`\n]+)` 且两者的说明冲突时，以 `\3` 为准。)[ \t]*$/gm

/** Whether `text` is mostly Chinese. One character carries about as much as three letters. */
export const isChineseText = (text: string) =>
  (text.match(/\p{Script=Han}/gu)?.length ?? 0) * 3 > (text.match(/[a-z]/gi)?.length ?? 0)

const formatSentence = ({ leader, follower }: Precedence, isChinese: boolean) =>
  isChinese
    ? `同时使用 \`${leader}\` 和 \`${follower}\` 且两者的说明冲突时，以 \`${leader}\` 为准。`
    : `If \`${leader}\` and \`${follower}\` are both in use and their instructions disagree, follow \`${leader}\`.`

export const findPrecedences = (text: string): (Precedence & Span)[] =>
  [...text.matchAll(SENTENCE_PATTERN)].map((match) => ({
    leader: match[1] ?? match[3] ?? '',
    follower: match[2] ?? match[4] ?? '',
    from: match.index,
    to: match.index + match[0].length,
  }))

export const removePrecedences = (text: string) => text.replace(SENTENCE_PATTERN, '')

export const isAboutPair = ({ leader, follower }: Precedence, a: string, b: string) =>
  (leader === a && follower === b) || (leader === b && follower === a)

/** Returns the text of `doc` with one added sentence, or with the earlier sentence about the same pair replaced. */
export function setPrecedence(doc: SkillDocument, precedence: Precedence): string {
  const { text, body } = doc
  const sentence = formatSentence(precedence, isChineseText(removePrecedences(body)))
  const edits = findPrecedences(text)
    .filter((earlier) => isAboutPair(earlier, precedence.leader, precedence.follower))
    .map((earlier) => createReplacement(earlier, sentence))
  if (edits.length > 0) return applyEdits(text, edits)
  const lineEnding = detectLineEnding(text)
  // After an unclosed code fence, the sentence would read as part of the example.
  if (isInCodeBlock(doc, text.length - 1))
    return applyEdits(text, [createInsertion(text.length - body.length, sentence + lineEnding + lineEnding)])
  return text + lineEnding.repeat(text.endsWith('\n') ? 1 : 2) + sentence + lineEnding
}

/** Returns the names from `follower` to `leader` if the former already leads the latter through other skills. */
export function findPrecedenceCycle(existing: readonly Precedence[], { leader, follower }: Precedence) {
  const edgesByLeader = Map.groupBy(
    existing.filter((edge) => !isAboutPair(edge, leader, follower)),
    (edge) => edge.leader,
  )
  const pathsByName = new Map([[follower, [follower]]])
  for (const [name, path] of pathsByName)
    for (const edge of edgesByLeader.get(name) ?? [])
      if (!pathsByName.has(edge.follower)) pathsByName.set(edge.follower, [...path, edge.follower])
  return pathsByName.get(leader)
}
