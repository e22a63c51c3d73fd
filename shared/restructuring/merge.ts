import { isChineseText } from '../composition/precedence.ts'
import type { SkillDocument } from '../skill/document.ts'
import { detectLineEnding } from '../skill/lines.ts'
import { applyEdits, createReplacement } from '../skill/text-edit.ts'
import { parseMarkdown, terminateBlock } from './markdown.ts'
import { groupSections } from './split.ts'

/** Replaces each key of `newPaths` where it stands as a whole path, relative to the skill or after its directory. */
export function replacePaths(text: string, newPaths: ReadonlyMap<string, string>): string {
  if (newPaths.size === 0) return text
  const alternatives = [...newPaths.keys()].sort((a, b) => b.length - a.length).map((path) => RegExp.escape(path))
  const start = String.raw`(?<=(?:^|[^\w./\\-])(?:\./)?|(?:[}>]|_DIR|\bskills/[\w.-]+)/)`
  const pattern = new RegExp(String.raw`${start}(?:${alternatives.join('|')})(?![\w/-]|\.\w)`, 'g')
  return text.replace(pattern, (path) => newPaths.get(path) ?? path)
}

/** The first definition of a label wins, so a label that both texts define is renamed in `body`. */
function renameConflictingLabels(body: string, otherBody: string, prefix: string): string {
  const takenIdentifiers = new Set(parseMarkdown(otherBody).definitions.map(({ identifier }) => identifier))
  const { definitions, references } = parseMarkdown(body)
  const edits = [...definitions, ...references]
    .filter(({ identifier }) => takenIdentifiers.has(identifier))
    .map(({ identifier, labelSpan }) => createReplacement(labelSpan, `[${prefix}-${identifier}]`))
  return applyEdits(body, edits)
}

function listMainSections(body: string): string[] {
  return groupSections(parseMarkdown(body).sections).map(({ from, to }) => body.slice(from, to))
}

const normalizeSection = (text: string) => text.replaceAll('\r\n', '\n').trim()

/**
 * Returns the text of `retained`, followed by the description of `absorbed` and each section of `absorbedBody` that
 * `retained` lacks. `filesDirectory` is set if the absorbed skill's files were moved into a subdirectory.
 */
export function mergeInstructions(
  retained: SkillDocument,
  absorbed: SkillDocument,
  absorbedBody: string,
  filesDirectory?: string,
): string {
  const lineEnding = detectLineEnding(retained.text)
  const existingSections = new Set(['', ...listMainSections(retained.body).map(normalizeSection)])
  const isDuplicate = normalizeSection(absorbedBody) === normalizeSection(retained.body)
  const addedText = listMainSections(renameConflictingLabels(absorbedBody, retained.body, absorbed.name))
    .filter((section) => !isDuplicate && !existingSections.has(normalizeSection(section)))
    .join('')
  if (!addedText && !filesDirectory && retained.description.includes(absorbed.description)) return retained.text
  const isChinese = isChineseText(retained.body)
  const blocks = [
    isChinese ? `# 来自 ${absorbed.name}` : `# From ${absorbed.name}`,
    absorbed.description,
    filesDirectory &&
      (isChinese
        ? `这部分的文件位于 \`${filesDirectory}/\`。`
        : `The files of this part are in \`${filesDirectory}/\`.`),
    addedText.replace(/^(?:\r?\n)+/, ''),
  ]
  const addition = blocks.filter(Boolean).join('\n\n').replace(/\n?$/, '\n').replace(/\r?\n/g, lineEnding)
  return terminateBlock(retained.text, lineEnding) + addition
}

export const mergeDescriptions = (retained: string, absorbed: string) =>
  retained.includes(absorbed) ? retained : absorbed.includes(retained) ? absorbed : `${retained} ${absorbed}`
