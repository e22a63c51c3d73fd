import { memoize } from '../../memoize.ts'
import type { SkillDocument } from '../../skill/document.ts'
import type { Span } from '../../skill/text-edit.ts'
import { isInCodeBlock, isInCrossReferenceSection, getLinePrefix } from '../contents/links.ts'
import { findBodyMatches, registerKeywords } from '../keyword-matches.ts'

/** A span in which a skill's instructions delegate to another skill by name. */
export interface SkillReference extends Span {
  readonly name: string
  /** True for an instruction to use the skill, false for a pointer to further reading or an alternative. */
  readonly isRequired: boolean
  /** True if the text states that the skill is necessary, or delegates to it. An agent can improvise any other step. */
  readonly isBlocking: boolean
}

const KEYWORDS = registerKeywords(' skill', 'sub-skill', 'skill(', '技能')
const SKILL_KEYWORD = / skill\b|SUB-SKILL|Skill(?=\()|技能/y
const NAME = String.raw`(?:[a-z][a-z0-9-]{0,40}:)?([a-z][a-z0-9]{0,30}(?:-[a-z0-9]{1,30}){0,7})`
const VERB = String.raw`(?:\b(?:[Uu]se|[Ii]nvoke|[Cc]all|[Rr]un|[Ll]oad|[Aa]ctivate|[Ss]ee|[Rr]equires?|[Nn]eeds?|[Dd]epends on|to|with) (?:the )?|(?:使用|调用|加载|运行|交给|参见|依赖|用) ?)`
const NAME_BEFORE_KEYWORD = new RegExp(String.raw`${VERB}([\x60*"「“]{0,3})[/$]?${NAME}[\x60*"」”]{0,3} ?$`, 'd')
const NAME_AFTER_KEYWORD = new RegExp(
  String.raw`^(?:\(["']?| \x60|:\*{0,2} (?:Use|使用) \x60?)()${NAME}(?=[\x60)"']|$| |\r?\n)`,
  'd',
)
const OPTIONAL_REFERENCE =
  /\b(?:see|for|if|when|instead|related|optional|consider|can|may|also|not|or|e\.g\.|example|like)\b|参见|如果|如需|若|可以?|改用|例如/i
const NECESSITY = /\b(?:must|require[sd]?|depends on|prerequisites?|mandatory)\b|必须|必需|务必|依赖|前置/i
const DELEGATION = /(?:\b(?:invoke|call|load|activate) (?:the )?|(?:调用|加载) ?)[\x60*"「“/$]{0,4}(?:[a-z0-9-]+:)?$/i
export const MAX_REFERENCES = 200

/**
 * Returns the skill names that `name` may refer to. Authors omit a shared prefix, as between `acme-plan` and
 * `acme-review`.
 */
export function getCandidateSkillNames({ name: callerName }: SkillDocument, name: string): string[] {
  const prefix = callerName.slice(0, callerName.indexOf('-') + 1)
  return prefix ? [name, prefix + name] : [name]
}

/** Returns the start of the sentence that contains `offset`, which may be hard-wrapped over several lines. */
export const getSentencePrefix = (text: string, offset: number) =>
  text
    .slice(Math.max(0, offset - 240), offset)
    .split(/[.。]\s|。|\n\s*\n|\n(?=\s*(?:[-*+|#>]|\d+\.))|(?<=\n#[^\n]{0,200})\n/)
    .at(-1) ?? ''

export const getSkillReferences = memoize((doc: SkillDocument): SkillReference[] => {
  const { text } = doc
  const references: SkillReference[] = []
  for (const { 0: keyword, index: offset } of findBodyMatches(doc, KEYWORDS, SKILL_KEYWORD)) {
    if (references.length === MAX_REFERENCES) break
    const end = offset + keyword.length
    const linePrefix = getLinePrefix(text, offset).slice(-160)
    const matchBefore = /[-`*"」”]/.test(linePrefix.slice(-40)) ? NAME_BEFORE_KEYWORD.exec(linePrefix) : null
    const matchAfter =
      !matchBefore && (keyword !== ' skill' || /\b(?:use|invoke|call|load)(?: the)?$/i.test(linePrefix))
        ? NAME_AFTER_KEYWORD.exec(text.slice(end, end + 160))
        : null
    const match = matchBefore ?? matchAfter
    const [, delimiters = '', name = ''] = match ?? []
    // Without backticks, "a domain-specific skill" and "the right skill" are prose, not skill names.
    const isName =
      matchAfter ||
      delimiters !== '' ||
      (name.includes('-') && !/-(?:specific|level|based|related|facing|\w+ed)$/.test(name))
    if (
      !match ||
      !isName ||
      name.length < 3 ||
      name === doc.name ||
      /^(?:skill-name|my-skill|this|name)$/.test(name) ||
      isInCodeBlock(doc, offset)
    )
      continue
    const from = (matchBefore ? offset - linePrefix.length : end) + (match.indices?.[2]?.[0] ?? 0)
    const sentence = `${getSentencePrefix(text, offset)} ${text.slice(end, end + 60).split(/[.。\n]/, 1)[0]}`
    const isRequired = !OPTIONAL_REFERENCE.test(sentence) && !isInCrossReferenceSection(doc, offset)
    const isBlocking = isRequired && (NECESSITY.test(sentence) || DELEGATION.test(getLinePrefix(text, from)))
    references.push({ name, from, to: from + name.length, isRequired, isBlocking })
  }
  return references
})
