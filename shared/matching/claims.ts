import { findExclusionSection } from '../editor/exclusion-section.ts'
import type { TextRange } from './matching.ts'
import { extractTerms } from './terms.ts'

/** The ranges of a description that state what the skill is for (`claims`) and what it is not for (`exclusions`). */
export interface Claims {
  readonly claims: readonly TextRange[]
  readonly exclusions: readonly TextRange[]
}

export const QUOTED_TEXT =
  /"[^"\n]{1,160}"|“[^“”\n]{1,160}”|「[^「」\n]{1,160}」|(?<![\p{L}\p{N}])'[^'\n]{1,160}'(?!\p{L})/gu
const CLAUSE_END = /[。！？；;\n]|(?<!\b(?:e\.g|i\.e|vs))[.!?](?=\s|$|\p{sc=Han})/giu

const combinePatterns = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'iu')

/**
 * The text after a match is an exclusion. Most markers must start a phrase: “when a build does not pass” is a claim.
 */
const EXCLUSION_MARKER = combinePatterns(
  /\b(?:do not|don['’]t|never|(?:should|must)(?: not|n['’]t)(?: be)?) (?:use|trigger|invoke|activate|load|apply|pick)d?(?:ed)?\b/u,
  /\bnot (?:intended|meant|suitable|suited|appropriate|designed|to be used) (?:for|to|when)\b/u,
  /(?<=^\W{0,4}|[,(:—–-] ?|\b(?:but|and|it|skill) )(?:(?:is )?not (?:for|when|if|to be)|never for|isn['’]t for)\b/u,
  /(?<=^\W{0,4}|\bbut |, and )(?:it |this (?:skill )?)?(?:does not|doesn['’]t|will not|won['’]t|cannot)\b/u,
  /^\W{0,4}(?:not|skip (?:for|when|if|this|it)|avoid (?:for|when|using|this|it)|exclu(?:des|ding|sions?(?=:))|unsuitable|(?:negative |anti-)triggers?|out of scope|unlike|distinct from|when not to use)\b/u,
  /(?<=[,(—–] ?|\b(?:any|every)thing )(?:except|excluding|but not)\b/u,
  /(?<=\bonly\b.{0,120}[,(—–-] ?)(?:not|never|no) /u,
  /^\W{0,4}(?:do not|don['’]t) (?!(?:wait|hesitate|forget|skip|ask|miss|guess|rely|assume|answer|just|try|attempt)\b)(?!.{0,200}\b(?:without|before|yourself|manually|directly)\b)/u,
  /(?<=^|[\s*，,：:（(—但且]|技能|skill)(?:不适[用合]|(?:不|不能|不可|别)用[于来]|排除[：:]|不(?:负责|处理|做(?!什么)|含|包[括含]|涉及|覆盖|支持)|(?:不要|请勿|不应|不得|勿)(?:使?用|触发|调用))/u,
)

const SKILL_NAME = /(?:the )?[`/$]?[a-z\d]{1,40}(?:[-_:][a-z\d]{1,40}){1,8}\b/u.source
const NOT_SELF_REFERENCE = /(?!(?:this|it|when|whenever|for|to|if|with|in|on|as)\b|[本此该这])/u.source

/** A clause that matches refers everything that it mentions to another skill. */
const REFERRAL_PATTERN = combinePatterns(
  new RegExp(String.raw`\b(?:use|see|try|prefer|pick|choose) ${NOT_SELF_REFERENCE}.{1,80}\binstead\b(?! of)`, 'u'),
  new RegExp(String.raw`^\W{0,4}for .{1,240}\b(?:use|see|prefer|try) ${NOT_SELF_REFERENCE}`, 'u'),
  new RegExp(String.raw`^\W{0,4}(?:if|when|to) .{1,240}, (?:use|see|prefer|switch to) ${SKILL_NAME}`, 'u'),
  new RegExp(
    String.raw`^\W{0,4}(?:use|see|prefer) (?:${SKILL_NAME}|the \S{1,40} skill)(?: skill)? (?:for|when|if)\b`,
    'u',
  ),
  new RegExp(
    String.raw`\b(?:(?:leave|route|defer|hand)s? (?:.{1,120} )?to|(?:handled|covered) by|belongs? to|go(?:es)? to) ${SKILL_NAME}`,
    'u',
  ),
  new RegExp(String.raw`^\W{0,4}for .{1,120}(?::|→|->) ?${SKILL_NAME}\W{0,3}$`, 'u'),
  /^(?!.{0,200}\b(?:when|if|that|which|whether)\b).{1,200}\b(?:is|are) (?:out of scope|excluded|not (?:covered|supported|handled|in scope))(?: here| by this skill)?\W{0,3}$/u,
  new RegExp(
    String.raw`由 ?${SKILL_NAME}\W{0,2}(?:技能)?(?:负责|处理)|^\s?(?:如果|若).{1,80}，使?用 ?${SKILL_NAME}`,
    'u',
  ),
  new RegExp(
    String.raw`请使?用${NOT_SELF_REFERENCE}\p{sc=Han}{2,12}技能|(?:不在|不属于|不归)[本此该]技能|^[^（(]{1,60}除外\W?$`,
    'u',
  ),
  new RegExp(String.raw`(?:请|应|，)(?:改用|转用|换用|交给)${NOT_SELF_REFERENCE}`, 'u'),
  new RegExp(String.raw`(?:请使?用|应使?用|改用|交给|参见|[走见]) ?${SKILL_NAME}`, 'u'),
  /(?:不要|请勿|不应|不)(?:使?用|触发|调用)[本此该]技能\W{0,2}$|不适用\W{0,2}$/u,
)

/** Ends an exclusion that would otherwise continue past a semicolon. */
const CLAIM_START = /^\s{0,4}(?:(?:only |also )?use (?:when|for|this|it|only)\b|适用于|用于|当用户)/i

const TRAILING_CONNECTIVES = /(?:[\s(（,，—–-]|\b(?:but|and|it|is)\b|但){1,8}$/

function* splitClauses(text: string): Generator<TextRange> {
  let from = 0
  for (const { index } of text.matchAll(CLAUSE_END)) {
    yield { from, to: index + 1 }
    from = index + 1
  }
  yield { from, to: text.length }
}

/** An exclusion in parentheses ends at the closing parenthesis. */
function findExclusionEnd(clause: string, start: number): number {
  const before = clause.slice(0, start)
  const closingIndex = /[(（][^()（）]*$/.test(before) ? clause.slice(start).search(/[)）]/) : -1
  return closingIndex < 0 ? clause.length : start + closingIndex + 1
}

/** `name` is the skill's own name, which does not count as a referral. */
export function parseClaims(description: string, name = ''): Claims {
  const section = findExclusionSection(description)
  if (!section) return classifyClauses(description, name)
  const { from, contentFrom, to } = section
  // Blanking the section keeps the offsets of the text after it.
  const remainder = `${description.slice(0, from)}\n${' '.repeat(to - from - 2)}\n${description.slice(to)}`
  const { claims, exclusions } = classifyClauses(remainder, name)
  const content = classifyClauses(description.slice(contentFrom, to), name, { isExclusion: true })
  const sectionExclusions = content.exclusions.map((range) => ({
    from: contentFrom + range.from,
    to: contentFrom + range.to,
  }))
  return { claims, exclusions: [...exclusions, ...sectionExclusions].sort((a, b) => a.from - b.from) }
}

/** With `isExclusion`, every clause is an exclusion whatever its wording. */
function classifyClauses(description: string, name: string, { isExclusion = false } = {}): Claims {
  const claims: TextRange[] = []
  const exclusions: TextRange[] = []
  const addRange = (list: TextRange[], from: number, to: number) => {
    const text = description.slice(from, to)
    if (/[\p{L}\p{N}]/u.test(text)) list.push({ from: to - text.trimStart().length, to: from + text.trimEnd().length })
  }
  // Quoted text is an example request, so it is masked: “it does not work” is no exclusion, and a quote ends a sentence
  // only if it is last in it.
  const masked = description.replace(QUOTED_TEXT, (quote, quoteIndex: number) => {
    const endsSentence =
      /[.!?].$/.test(quote) &&
      /^ [A-Z]/.test(description.slice(quoteIndex + quote.length, quoteIndex + quote.length + 2))
    return 'q'.repeat(quote.length - 1) + (endsSentence ? '\n' : 'q')
  })
  let continuesExclusion = false
  for (const { from, to } of splitClauses(masked)) {
    if (isExclusion) {
      addRange(exclusions, from, to)
      continue
    }
    const clause = masked.slice(from, to)
    const markerIndex = clause.search(EXCLUSION_MARKER)
    const referral = claims.length > 0 ? REFERRAL_PATTERN.exec(clause)?.[0] : undefined
    const isReferral =
      referral !== undefined &&
      !(name && referral.includes(` ${name} `)) &&
      (markerIndex < 0 || clause.indexOf(referral) < markerIndex)
    const start: number =
      (continuesExclusion && !CLAIM_START.test(clause)) || isReferral
        ? 0
        : markerIndex < 0
          ? clause.length
          : markerIndex
    const end = findExclusionEnd(clause, start)
    // “This skill is” before “not for” is part of the exclusion.
    const prefix = start < end ? description.slice(from, from + start).replace(TRAILING_CONNECTIVES, '') : clause
    const prefixEnd = start < end && extractTerms(prefix).length === 0 ? from : from + prefix.length
    addRange(claims, from, prefixEnd)
    addRange(exclusions, prefixEnd, from + end)
    addRange(claims, from + end, to)
    continuesExclusion = start < end && end === clause.length && /[;；]$/.test(clause)
  }
  return { claims, exclusions }
}
