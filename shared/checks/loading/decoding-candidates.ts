import { chardet } from 'jschardet'
import { memoize } from '../../memoize.ts'
import type { MessageId } from '../../messages/message.ts'
import { decodeBytesStrictly } from '../../skill/decode.ts'
import { getSkillDocument, isExecutableFrontMatter, parseSkillDocument } from '../../skill/document.ts'
import type { Skill } from '../../skill/skill.ts'

export interface DecodingCandidate {
  readonly name: MessageId
  readonly text: string
}

type EncodingList = readonly (readonly [encoding: string, name: MessageId])[]

const UTF16_ENCODINGS: EncodingList = [
  ['utf-16le', 'check.encoding.utf16'],
  ['utf-16be', 'check.encoding.utf16'],
]
/** Each label is one that both `TextDecoder` and the detector accept. */
const LEGACY: EncodingList = [
  ['windows-1252', 'check.encoding.western'],
  ['windows-1250', 'check.encoding.central'],
  ['windows-1251', 'check.encoding.cyrillic'],
  ['windows-1253', 'check.encoding.greek'],
  ['windows-1254', 'check.encoding.turkish'],
  ['windows-1255', 'check.encoding.hebrew'],
  ['windows-1256', 'check.encoding.arabic'],
  ['windows-1257', 'check.encoding.baltic'],
  ['windows-1258', 'check.encoding.vietnamese'],
  ['tis-620', 'check.encoding.thai'],
  ['iso-8859-2', 'check.encoding.central'],
  ['koi8-r', 'check.encoding.cyrillic'],
  ['macintosh', 'check.encoding.mac'],
  ['gb18030', 'check.encoding.simplified'],
  ['big5', 'check.encoding.traditional'],
  ['shift_jis', 'check.encoding.japanese'],
  ['euc-jp', 'check.encoding.japanese'],
  ['euc-kr', 'check.encoding.korean'],
]

/**
 * Control characters, private-use characters and half-width kana, which indicate a wrong encoding rather than authored
 * text.
 */
const MOJIBAKE_CHARACTER = /[\0-\x08\x0E-\x19\x80-\x9F\uE000-\uF8FF\uFF61-\uFF9F]/

/** The detector only orders the candidates. Those that it rules out come last, since a short text can mislead it. */
function rankCandidates(bytes: Uint8Array): EncodingList {
  const includeEncodings = LEGACY.map(([label]) => label)
  const detected = chardet.detectAll(bytes, { includeEncodings, ignoreThreshold: true })
  const labels = detected.map(({ encoding }) => encoding?.toLowerCase().replace('macroman', 'macintosh'))
  const ranked = labels.flatMap((detectedLabel) => LEGACY.filter(([label]) => label === detectedLabel))
  return [...new Set([...ranked, ...LEGACY])]
}

function tryDecodings(bytes: Uint8Array, encodings: EncodingList): DecodingCandidate[] {
  const decodings = encodings.flatMap(([encoding, name]) => {
    const text = decodeBytesStrictly(bytes, encoding)
    return text === undefined ||
      MOJIBAKE_CHARACTER.test(text) ||
      parseSkillDocument(text, '').problems.some(isExecutableFrontMatter)
      ? []
      : [{ name, text }]
  })
  return decodings.filter(({ text }, index) => decodings.findIndex((decoding) => decoding.text === text) === index)
}

/** Returns the plausible decodings of a non-UTF-8 file, most likely first. Only the user can tell which is correct. */
export const getDecodingCandidates = memoize((skill: Skill): DecodingCandidate[] => {
  const { source } = skill
  const { encoding } = getSkillDocument(skill)
  if (source.kind !== 'file') return []
  if (encoding === 'binary')
    return tryDecodings(source.bytes, UTF16_ENCODINGS).filter(({ text }) => /description|^#/im.test(text))
  return encoding === 'unknown' ? tryDecodings(source.bytes, rankCandidates(source.bytes)) : []
})
