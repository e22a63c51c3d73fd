import { areBytesEqual } from '../bytes-equal.ts'
import { splitIntoWords } from '../changes/words.ts'
import { decodeUtf8Text } from './files.ts'
import { canMerge, mergeText } from './merge.ts'
import { toLineSet } from './similarity.ts'

/** One file before and after an edit. Undefined means that the file does not exist. */
export interface FileEdit {
  readonly before?: Uint8Array
  readonly after?: Uint8Array
}

const toWordSet = (text: string) => new Set(splitIntoWords(text).filter((word) => /[\p{L}\p{N}]/u.test(word)))

/** Returns whether `content` has every line that `edit` removed and none that it added, whatever else differs. */
export function isEditReverted({ before, after }: FileEdit, content?: Uint8Array): boolean {
  if (!before || !content) return before === content
  if (areBytesEqual(before, content)) return true
  const [baseText, editedText, text] = [before, after, content].map((bytes) => bytes && decodeUtf8Text(bytes))
  if (!canMerge(baseText) || !canMerge(editedText) || !canMerge(text)) return false
  const [baseLines, editedLines, lines] = [toLineSet(baseText), toLineSet(editedText), toLineSet(text)]
  return editedLines.difference(baseLines).isDisjointFrom(lines) && baseLines.difference(editedLines).isSubsetOf(lines)
}

/** Returns whether `content` lacks `edit`. Rewording or moving the edited lines does not count as losing them. */
export function isEditLost({ before, after }: FileEdit, content?: Uint8Array): boolean {
  const isContent = (bytes?: Uint8Array) => (bytes && content ? areBytesEqual(bytes, content) : bytes === content)
  if (isContent(after)) return false
  if (isContent(before)) return true
  if (!after || !content) return false
  const [baseText, editedText, text] = [
    before ? decodeUtf8Text(before) : '',
    decodeUtf8Text(after),
    decodeUtf8Text(content),
  ]
  if (!canMerge(baseText) || !canMerge(editedText) || !canMerge(text)) return false

  const [baseLines, editedLines, lines] = [toLineSet(baseText), toLineSet(editedText), toLineSet(text)]
  const hasAddedLines = editedLines.difference(baseLines).isSubsetOf(lines)
  if (hasAddedLines && baseLines.difference(editedLines).isDisjointFrom(lines)) return false
  // With conflicts resolved in favor of `text`, the merge changes only lines that were reverted to `baseText`.
  if (mergeText(text, baseText, editedText, 'mine').text !== text) return true
  const addedWords = toWordSet(editedText).difference(toWordSet(baseText))
  return addedWords.intersection(toWordSet(text)).size * 2 < addedWords.size
}
