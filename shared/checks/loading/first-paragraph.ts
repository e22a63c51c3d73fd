import type { SkillDocument } from '../../skill/document.ts'
import { getLines } from '../../skill/lines.ts'
import { parseCodeBlocks } from '../contents/links.ts'
import { collapseWhitespace } from './agent-impact.ts'

const HTML_BLOCK = /<!--[^]*?(?:-->|$)|<(pre|script|style)\b[^]*?(?:<\/\1>|$)/gi
const HEADING = /^#.*$|^.+\n(?:={3,}|-{3,})$/gm
/** Starts with a letter, and is not indented as a code block. */
const PROSE_START = /^\n* {0,3}\p{L}/u

/** Returns the first prose paragraph of the instructions, up to 500 characters, as a draft description. */
export function extractFirstParagraph({ body }: SkillDocument): string {
  const leadingText = body.slice(0, 4000)
  const codeBlocks = parseCodeBlocks(leadingText, 0)
  // A block's span ends at the line break before its closing fence.
  const isFenced = (offset: number) => codeBlocks.some(({ from, to }) => from <= offset && offset <= to + 1)
  const prose = getLines(leadingText, 0, leadingText.length)
    .map(({ text, from }) => (isFenced(from) ? '' : text.trimEnd()))
    .join('\n')
    .replace(HTML_BLOCK, '')
    .replace(HEADING, '')
  const paragraph = prose.split(/\n{2,}/).find((block) => PROSE_START.test(block))
  return collapseWhitespace(paragraph ?? '').slice(0, 500)
}
