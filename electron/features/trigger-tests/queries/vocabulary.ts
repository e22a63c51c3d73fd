// The headers and cell values that are recognized in a queries file.

const HEADER_PATTERNS = {
  query:
    /^(?:(?:user|sample|test|example)?(?:quer(?:y|ies)|(?:request|prompt|question|utterance)s?)(?:text)?|user(?:input|message)|(?:用户|测试|示例)?(?:请求|查询|问题|提问|提示词)(?:内容)?|用户输入)$/,
  skill: /^(?:skill(?:name)?|技能(?:名称?)?)$/,
  expectedSkill: /^(?:expectedskill(?:name)?|(?:期望|预期)的?技能)$/,
  alsoAcceptable: /^alsoacceptable$/,
  /** Contains either booleans or skill names. */
  expected: /^(?:expect(?:ed|ation)?(?:result|outcome|behaviou?r)?|(?:期望|预期)的?(?:结果|行为|值)?)$/,
}
export type ColumnRole = keyof typeof HEADER_PATTERNS | 'shouldTrigger'

const MAX_HEADER_CHARACTERS = 80
const SUBJECT = '(?:it|we|claude|(?:the)?(?:agent|model)|(?:this|the|a)?skill|this)?'
const NEGATION = '(?<negation>not|nt|never|no|non|dont|donot|doesnot|doesnt)?'
const VERB = '(?:use|triggers?|activate|fire|invoke|load|call|pick)'
/** Without a modal verb, a participle such as "Triggered" records an outcome and not an expectation. */
const PARTICIPLE = '(?:be)?(?:used|triggered|activated|fired|invoked|loaded|called|picked)'
const MODAL = '(?:should|must|expect(?:ed)?(?:to)?)'
const EXPECTATION_PHRASES = [
  new RegExp(`^${SUBJECT}${MODAL}${SUBJECT}${NEGATION}(?:${VERB}|${PARTICIPLE})?${SUBJECT}$(?<!expect(?:ed)?)`),
  new RegExp(`^${NEGATION}${VERB}${SUBJECT}(?:expected)?$`),
  /^(?:should|is)?(?:(?<negation>avoid|nearmiss(?:es)?|negatives?|反例|负例)|positives?|正例)$/,
  /^(?:预期|期望)?(?:是否|应否)?(?<negation>不|无需)?(?:应该|应当|应|该|需要|要|会)?被?(?:触发|使用|调用|启用|激活|用)(?:此|该|这个|本|它)?(?:技能)?吗?$/,
]
/** A suffix such as "(yes/no)" lists the values. Any other suffix may redefine them, so it is not removed. */
const VALUE_LIST = /\((?:y(?:es)?\/no?|t(?:rue)?\/f(?:alse)?|1\/0|0\/1|是\/否)\)/
const METADATA_HEADER =
  /^(?:(?:test|case|row)?(?:id|no|nr|number|index|name)|notes?|comments?|remarks?|reason|why|description|author|owner|date|created|updated|lang(?:uage)?|source|priority|expectedoutput|files|assertions|expectations|序号|编号|备注|说明|原因|作者|日期|语言|来源|优先级)$/
const EXPECTATION_HINT = /expect|should|trigger|skill|label|预期|期望|触发|应该|技能/

// Spreadsheets write TRUE and FALSE in the system locale.
const CHECK_MARKS = '✓ ✔ ☑ ✅ √'.split(' ')
const CROSSES = '✗ ✘ ✕ ✖ ❌ ❎ ×'.split(' ')
const TRUE_VALUES = new Set([
  ...'true t yes y 1 是 是的 真 对 wahr ja vrai oui verdadero sí sì vero waar verdadeiro sim'.split(' '),
  ...'pravda ano prawda tak igaz igen sant sand sann tosi doğru evet истина да'.split(' '),
  ...CHECK_MARKS,
])
const FALSE_VALUES = new Set([
  ...'false f no n 0 否 不 不是 假 错 falsch nein faux non falso onwaar nee não ☐'.split(' '),
  ...'nepravda ne fałsz nie hamis nem falskt falsk usann epätosi yanlış hayır ложь нет'.split(' '),
  ...CROSSES,
])

/** Removes letter case, full-width forms and emoji variation selectors. */
export const normalizeValue = (value: string) => value.normalize('NFKC').replaceAll('\uFE0F', '').trim().toLowerCase()

export function normalizeHeader(header: string): string {
  return normalizeValue(header.slice(0, MAX_HEADER_CHARACTERS))
    .replace(VALUE_LIST, '')
    .replace(/[\s_\-?:#*.'’\u200B]/g, '')
    .replace(/([应该要需用])不\1/, '是否$1')
}

/** True for "Should use this skill?", false for "Should not trigger", and undefined for any other text. */
export function parseExpectationPhrase(text: string): boolean | undefined {
  const phrase = normalizeHeader(text)
  if (HEADER_PATTERNS.expectedSkill.test(phrase)) return undefined
  const match = EXPECTATION_PHRASES.map((pattern) => pattern.exec(phrase)).find(Boolean)
  return match ? !match.groups?.negation : undefined
}

export function getColumnRole(headerText: string): ColumnRole | undefined {
  const header = normalizeHeader(headerText)
  const [role] = Object.entries(HEADER_PATTERNS).find(([, pattern]) => pattern.test(header)) ?? []
  return (
    (role as ColumnRole | undefined) ?? (parseExpectationPhrase(headerText) === undefined ? undefined : 'shouldTrigger')
  )
}

export function parseBooleanCell(value: string): boolean | undefined {
  const word = normalizeValue(value).replace(/(?<=^[01])[.,]0+$|(?<=\p{L})[.。]$/u, '')
  return TRUE_VALUES.has(word) || (FALSE_VALUES.has(word) ? false : undefined)
}

export const isCheckMark = (value: string) => CHECK_MARKS.includes(normalizeValue(value))
export const isCrossMark = (value: string) => CROSSES.includes(normalizeValue(value))
export const isNoSkill = (value: string) => /^(?:\(?none\)?|no skill|null|无|无技能|没有)$/.test(normalizeValue(value))
export const isMetadataHeader = (header: string) =>
  header.trim() === '#' || METADATA_HEADER.test(normalizeHeader(header))
export const hasExpectationHint = (header: string) => EXPECTATION_HINT.test(normalizeHeader(header))
