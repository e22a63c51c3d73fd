import { decodeBytes } from './decode.ts'
import { isExecutableFrontMatter, parseSkillDocument, type SkillDocument } from './document.ts'
import type { SkillLocation, Root } from './skill.ts'

// Only a file named SKILL.md declares itself a skill. Any other needs evidence, because fixes move and rewrite it.

/** Repository documents and agents' instruction files, with an optional suffix such as `.zh-CN` or `.local`. */
const DOCUMENT_STEM =
  /^(?:readme.*|(?:_?index|agents?|claude|gemini|qwen|copilot-instructions|contributing|code[_-]of[_-]conduct|licen[cs]e|_?(?:skill[_-])?template)(?:\..+|[_-](?:zh|cn|en)(?:[_-]\w+)?)?)$/i
/** Subagents, commands, rules and prompts that carry their type in the file name. */
const TYPED_STEM = /\.(?:agent|prompt|instructions|chatmode|template|example)$/i
const NON_SKILL_DIRECTORY =
  /^[._]?(?:docs?|documentation|wiki|site|website|blog|posts|pages|content|(?:sub-?)?agents?|commands?|prompts|rules|instructions|output-styles|hooks|tests?|src|lib|bin|examples?)$/i
/** Front matter of site generators, subagents and editor rules. */
const FOREIGN_FIELD =
  /^(?:title|layout|permalink|slug|sidebar\w*|nav_\w+|tools|disallowedTools|permissionMode|color|mode|globs|alwaysApply|applyTo|inclusion)$/
/** The opening dashes, and a title or a code fence. More than that introduces an example. */
const MAX_LINES_ABOVE_FIELDS = 2

const getBaseName = (location: string) => location.split(/[\\/]/).findLast(Boolean) ?? ''

export const isNonSkillDirectory = (name: string) => NON_SKILL_DIRECTORY.test(name)

/** Whether `root` exists to hold skills, unlike a repository or any other directory that the user named. */
export const isSkillsDirectory = (root: Root) => root.kind !== 'custom' || /^skills$/i.test(getBaseName(root.path))

export const hasForeignFields = ({ fields }: SkillDocument) =>
  Object.keys(fields).some((key) => FOREIGN_FIELD.test(key))

/** Empty where `name` is only the fallback to the directory name. */
export function getDeclaredName({ fields, problems }: SkillDocument): string {
  const isMissing = problems.some(({ kind }) => kind === 'name-missing')
  return !isMissing && typeof fields.name === 'string' ? fields.name.trim() : ''
}

/** Undefined unless the file starts with front matter of its own that has a description. */
function readOwnHeader(bytes: Uint8Array, fallbackName: string): SkillDocument | undefined {
  const document = parseSkillDocument(decodeBytes(bytes).text, fallbackName)
  // Front matter that is a program has no fields to go by, and must be reported.
  if (document.problems.some(isExecutableFrontMatter)) return document
  if (!document.frontMatterSpan || !('description' in document.fields)) return undefined
  const preamble = document.text.slice(0, document.frontMatterSpan.from).replace(/<!--[^]*?-->/g, '')
  const lines = preamble.split(/[\r\n]/).filter((line) => line.trim() !== '')
  const isFencedExample = lines.length > 1 && /^\s*(?:```|~~~)/.test(lines.at(-1) ?? '')
  return lines.length > MAX_LINES_ABOVE_FIELDS || isFencedExample ? undefined : document
}

/** Whether a Markdown file directly in a root was meant as a skill. */
export function isLoneSkill(bytes: Uint8Array, { root, segments }: SkillLocation): boolean {
  const stem = segments.at(-1)?.replace(/\.md$/i, '') ?? ''
  if (DOCUMENT_STEM.test(stem) || TYPED_STEM.test(stem)) return false
  const document = readOwnHeader(bytes, stem)
  if (!document) return false
  const name = getDeclaredName(document)
  // Upper case marks a repository's own documents, such as SECURITY.md.
  if (/^(?!SKILL\b)[A-Z][A-Z\d_-]+$/.test(stem) && name.toUpperCase() !== stem) return false
  if (root.kind !== 'custom') return name !== '' || !hasForeignFields(document)
  if (hasForeignFields(document)) return false
  return isSkillsDirectory(root) || (name !== '' && !isNonSkillDirectory(getBaseName(root.path)))
}

/** Whether a file such as `skill.md` in the directory at `path` is a skill, and not a page or command about skills. */
export function isMisnamedSkill(fileName: string, bytes: Uint8Array, { root, segments, path }: SkillLocation): boolean {
  if (fileName.startsWith('SKILL.') || (root.kind !== 'custom' && segments.length === 1)) return true
  const directoryName = getBaseName(path)
  const document = readOwnHeader(bytes, directoryName)
  if (!document) {
    // Without a description, the evidence is a matching `name`, or a location directly in `skills/`.
    const isInSkillsDirectory = segments.length <= 1 && /[\\/]skills[\\/][^\\/]+$/i.test(path)
    const declaredName = getDeclaredName(parseSkillDocument(decodeBytes(bytes).text, directoryName))
    return !isNonSkillDirectory(directoryName) && (isInSkillsDirectory || declaredName === directoryName)
  }
  const name = getDeclaredName(document)
  if (name === directoryName || document.problems.some(isExecutableFrontMatter)) return true
  if (hasForeignFields(document) || [getBaseName(root.path), ...segments].some(isNonSkillDirectory)) return false
  return name !== '' || segments.length <= 1
}
