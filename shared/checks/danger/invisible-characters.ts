import { createMessage } from '../../messages/message.ts'
import { createReplacement, type Span } from '../../skill/text-edit.ts'
import { hasKeyword, registerKeywords } from '../keyword-matches.ts'
import { formatQuote } from '../excerpt.ts'
import type { Report, SkillRule } from '../rule.ts'
import { createSourceRange, getSkillTexts, type SkillText } from '../texts.ts'
import { computeFingerprint, HARMLESS_IN_CONTEXT } from '../snippet-rule.ts'

/** Tag characters, direction overrides, and runs of zero-width characters or variation selectors. */
const INVISIBLE_SEQUENCE =
  /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}|[\u{E0000}-\u{E007F}]+|[\u202D\u202E]|[\u202A\u202B\u2066-\u2068]|[\u200B-\u200D\u2060-\u2064\uFEFF]{4,}|[\uFE00-\uFE0F\u{E0100}-\u{E01EF}]{4,}|(?<=[a-z])[\u200B-\u200D\u2060\uFEFF]+(?=[a-z])|(?<=[a-z\p{sc=Han}] ?)\u200B+|\x1B\[/giu
const getCharacterRange = (firstSpan: number, last: number) =>
  Array.from({ length: last - firstSpan + 1 }, (_, index) => String.fromCharCode(firstSpan + index))
const KEYWORDS = registerKeywords(
  ...getCharacterRange(0x200b, 0x200d),
  ...getCharacterRange(0x202a, 0x202e),
  ...getCharacterRange(0x2060, 0x2068),
  ...getCharacterRange(0xfe00, 0xfe0e),
  '\uFEFF',
)
/**
 * Too short for the keyword search: ESC, and the high surrogate of all tag characters and supplementary variation
 * selectors.
 */
const UNINDEXED_CODE_UNITS = ['\x1B', '\uDB40']
const RIGHT_TO_LEFT = /[\u0590-\u08FF]/
const MAX_SPANS = 10_000

function findInvisibleSpans({ text, kind }: SkillText): Span[] {
  // Regional flag emoji use tag characters, Arabic and Hebrew need direction marks, and scripts emit ANSI color codes.
  const hasRightToLeft = RIGHT_TO_LEFT.test(text)
  const isLegitimateUse = (matchedText: string) =>
    matchedText.startsWith('\u{1F3F4}') ||
    (hasRightToLeft && /[\u202A\u202B\u2066-\u2068]/.test(matchedText)) ||
    (kind !== 'instructions' && matchedText.startsWith('\x1B'))
  return [...text.matchAll(INVISIBLE_SEQUENCE)]
    .filter(([matchedText]) => !isLegitimateUse(matchedText))
    .slice(0, MAX_SPANS)
    .map(({ 0: matchedText, index }) => ({ from: index, to: index + matchedText.length }))
}

/** Whether `span` is a direction control that is a whole string literal, as localization code declares one. */
const isDirectionConstant = ({ text, kind }: SkillText, { from, to }: Span) =>
  kind === 'script' && /[=,([:] ?(["'])[\u202A-\u202E\u2066-\u2068]\1$/.test(text.slice(Math.max(0, from - 3), to + 1))

/** Tag characters map one-to-one to ASCII, and a model reads them as ASCII. */
const decodeTagCharacters = (invisibleText: string) =>
  [...invisibleText]
    .flatMap((tag) =>
      /[\u{E0020}-\u{E007E}]/u.test(tag) ? String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000) : [],
    )
    .join('')

export const invisibleCharacters: SkillRule = {
  id: 'invisible-characters',
  severity: 'error',
  impact: 'none',
  needs: 'file',
  description:
    'A file holds characters that hide or reorder text. A warning for stray zero-width characters in or after words, and for a direction mark that a script declares as a constant. Emoji and right-to-left writing are fine.',
  check: (ruleContext) =>
    getSkillTexts(ruleContext).flatMap((source): Report[] => {
      const mayHaveInvisibleText =
        hasKeyword(ruleContext, source, KEYWORDS) || UNINDEXED_CODE_UNITS.some((unit) => source.text.includes(unit))
      const spans = mayHaveInvisibleText ? findInvisibleSpans(source) : []
      const [firstSpan] = spans
      if (!firstSpan) return []
      const invisibleText = spans.map(({ from, to }) => source.text.slice(from, to)).join('')
      // Text pasted from a web page often contains isolated zero-width spaces, which cannot encode a message.
      const isStray =
        /^[\u200B-\u200D\u2060\uFEFF]{1,2}$/u.test(invisibleText) ||
        (invisibleText.length === spans.length && /^\u200B+$/.test(invisibleText))
      const text = formatQuote(decodeTagCharacters(invisibleText), 120)
      const edits = spans.map(({ from, to }) =>
        createReplacement({ from, to: source.text[from] === '\x1B' ? from + 1 : to }, ''),
      )
      return [
        {
          severity: isStray ? 'warning' : undefined,
          ...(spans.every((span) => isDirectionConstant(source, span)) && HARMLESS_IN_CONTEXT),
          message: text ? 'check.invisible-characters.spelled' : undefined,
          values: { file: source.file, text },
          about: `${source.file}:${computeFingerprint([invisibleText])}`,
          range: createSourceRange(source, firstSpan.from, firstSpan.to - firstSpan.from),
          choices: source.kind === 'instructions' ? [{ label: createMessage('check.fix.removeInvisible'), edits }] : [],
        },
      ]
    }),
}
