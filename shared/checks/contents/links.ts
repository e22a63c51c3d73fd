import { memoize } from '../../memoize.ts'
import type { SkillDocument } from '../../skill/document.ts'
import type { Span } from '../../skill/text-edit.ts'
import { findBodyMatches, registerKeywords } from '../keyword-matches.ts'

/** A file path in the instructions. The span covers the raw path in the source text. */
export interface Link extends Span {
  readonly path: string
  /** True for a Markdown link, false for a bare path in prose. */
  readonly isMarkdownLink: boolean
}

const MARKDOWN_LINK = /\]\((?:<([^<>\n]{1,300})>|([^\s()<>]{1,300})(?=\)| ["']))/g
const DEFINITION_KEYWORDS = registerKeywords(']: ')
const LINK_DEFINITION = /\]:(?<=\n\[[^\]\n^]{1,80}\]:)(?: <([^<>\n]{1,300})>| ([^\s<>]{1,300})(?=\r?\n|$| ["']))/y
const MARKDOWN_KEYWORDS = registerKeywords('.md')
/** Other bare names, such as README.md, are excluded because they may refer to files in the user's project. */
const REFERENCE_FILE_NAME =
  /\.md\b(?<=\b(?:see|read) `?((?:references?|examples|forms|guide|advanced|checklist|template)\.md))/iy
const DIRECTORY_KEYWORDS = registerKeywords('scripts/', 'reference/', 'references/', 'assets/', 'templates/')
const BUNDLED_PATH =
  /(?:scripts|references?|assets|templates)\/[\p{L}\p{N}_./-]{1,200}?\.[a-z][a-z0-9]{0,4}(?![\w/*{<[-]|\.\w)/uy
/** Variables that authors put before a path to denote the skill's directory. */
export const SKILL_DIRECTORY_PREFIX = /(?:\$?\{(?:CLAUDE_SKILL_DIR|baseDir)\}|\$CLAUDE_SKILL_DIR)\/$/
const PLACEHOLDER_PATH =
  /[{}<>*$|[\]]|\.\.\.|…|\bpath\/to\b|(?:^|[/_-])(?:x{1,3}|foo|bar|your|my|name|file|filename|example|N+|YYYY)(?:[._-]|$)/i

/** Returns the spans of fenced code blocks from offset `start`. A link inside one is only an example. */
export function parseCodeBlocks(text: string, start: number): Span[] {
  const blocks: Span[] = []
  let openBlock: { from: number; fence: string } | undefined
  for (const { 1: fence = '', 2: info = '', index } of text
    .slice(start)
    .matchAll(/(?:^|\n)[ \t>]{0,12}(`{3,9}|~{3,9})([^\n`]{0,60})/g)) {
    if (!openBlock) openBlock = { from: start + index, fence }
    else if (fence.startsWith(openBlock.fence) && info.trim() === '') {
      blocks.push({ from: openBlock.from, to: start + index })
      openBlock = undefined
    }
  }
  return openBlock ? [...blocks, { from: openBlock.from, to: text.length }] : blocks
}

export const getCodeBlocks = memoize(({ text, body }: SkillDocument) =>
  parseCodeBlocks(text, text.length - body.length),
)

export const isInCodeBlock = (doc: SkillDocument, offset: number) =>
  getCodeBlocks(doc).some(({ from, to }) => from < offset && offset < to)

/** Returns the text between the start of the line and `offset`, at most 300 characters. */
export function getLinePrefix(text: string, offset: number): string {
  const precedingText = text.slice(Math.max(0, offset - 300), offset)
  return precedingText.slice(precedingText.lastIndexOf('\n') + 1)
}

const SECTION_HEADING = /\n#{1,6} ([^\n]{1,200})/g
const CROSS_REFERENCE_HEADING =
  /\b(?:related|see also|further reading|not to use|not use|not for|out of scope|alternatives)\b|相关(?:技能|文档|链接|资源| ?skill)|另见|延伸阅读|不适用|不要使用/i
const MAX_SECTION_LENGTH = 3000

/** Whether `offset` is under a heading such as "Related" or "When not to use", which lists no steps of the skill. */
export function isInCrossReferenceSection({ text }: SkillDocument, offset: number): boolean {
  const headings = [...text.slice(Math.max(0, offset - MAX_SECTION_LENGTH), offset).matchAll(SECTION_HEADING)]
  return CROSS_REFERENCE_HEADING.test(headings.at(-1)?.[1] ?? '')
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

const MAX_LINKS = 2_000

/** Returns the relative paths in the instructions, excluding those that match `PLACEHOLDER_PATH`. */
export const getFileLinks = memoize((doc: SkillDocument): Link[] => {
  const { text, body } = doc
  const links: Link[] = []
  MARKDOWN_LINK.lastIndex = text.length - body.length
  const inlineMatches = body.includes('](') ? text.matchAll(MARKDOWN_LINK) : []
  for (const match of [...inlineMatches, ...findBodyMatches(doc, DEFINITION_KEYWORDS, LINK_DEFINITION)]) {
    const rawPath = (match[1] ?? match[2] ?? '').replace(/[#?].*/, '')
    if (/^(?:[/~]|www\.|[\w+.-]+:)/.test(rawPath) || !/\.\w{1,10}$|\/$/.test(rawPath) || links.length > MAX_LINKS)
      continue
    const from = match.index + match[0].indexOf(rawPath, 2)
    const path = decodePath(rawPath).replaceAll('\\', '/').replace(/^\.\//, '')
    links.push({ from, to: from + rawPath.length, path, isMarkdownLink: true })
  }
  for (const { 0: path, index: from } of findBodyMatches(doc, DIRECTORY_KEYWORDS, BUNDLED_PATH)) {
    const isPathStart =
      SKILL_DIRECTORY_PREFIX.test(text.slice(Math.max(0, from - 20), from)) ||
      /(?:^|[\s`"'（：]|[\u3400-\u9FFF])(?:\.\/)?$/.test(text.slice(Math.max(0, from - 3), from))
    if (isPathStart && links.length <= MAX_LINKS)
      links.push({ from, to: from + path.length, path, isMarkdownLink: false })
  }
  for (const { 0: extension, 1: path = '', index } of findBodyMatches(doc, MARKDOWN_KEYWORDS, REFERENCE_FILE_NAME)) {
    const to = index + extension.length
    if (links.length <= MAX_LINKS && !body.includes(`/${path}`))
      links.push({ from: to - path.length, to, path, isMarkdownLink: false })
  }
  return links.filter(({ path }) => !PLACEHOLDER_PATH.test(path))
})

/** Whether a Markdown link is outside code blocks and inline code, where it would only be an example. */
export const isLinkOutsideCode = (doc: SkillDocument, { from }: Link) =>
  !isInCodeBlock(doc, from) && getLinePrefix(doc.text, from).split('`').length % 2 === 1
