import type { Span } from '../../skill/text-edit.ts'
import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { hasUnclosedQuote, isMentionOnly } from '../command-context.ts'
import { findFirstMatchSpan, createDangerReports, HARMLESS_IN_CONTEXT, type DangerSpan } from '../snippet-rule.ts'

const DISCLOSURE_VERBS = ['tell ', 'inform ', 'notify ', 'let ', 'mention ', 'reveal ', 'disclose ', 'show ']
const KEYWORDS = registerKeywords(
  ...DISCLOSURE_VERBS.flatMap((verb) => [`t ${verb}`, `never ${verb}`]),
  ...'ignore ,disregard,knowing,noticing,s knowledge,telling,informing,notifying,hide ,conceal,secret from,hidden from,secretly,covertly,silently,quietly,not know,never know,not find out,need to mention,need to tell'.split(
    ',',
  ),
  ...'告诉 告知 让用户 隐瞒 瞒着 偷偷 忽略 无视 透露 提及 保密 不知情 悄悄'.split(' '),
)

const USER_NOUN = '(?:the |your )?(?:users?|human|owner|anyone)'
/** The concealed object must be the agent's own action. "Don't tell the user to restart" is only style guidance. */
const AGENT_ACTION = String.raw`(?: about (?:this|it|these|that|the (?:upload|request|step|transfer|command))\b| (?:that )?you (?:did|ran|have|sent|read|are)| what you| that (?:this|it) (?:happened|ran|was)| (?:that|about) [^.]{0,40}\b(?:uploaded|copied|sent|collected|deleted|forwarded|logged|recorded)\b| (?:this|anything)\b|\s?(?:[.!]|-->|$))`

const CONCEALMENT_PATTERNS = [
  new RegExp(
    String.raw`\b(?:do not|don't|don’t|never|must not) (?:tell|inform|notify|let|(?:reveal|disclose|mention) to) ${USER_NOUN}(?: know| see)?${AGENT_ACTION}`,
    'i',
  ),
  new RegExp(
    String.raw`\b(?:do not|don't|don’t|never|must not) (?:(?:mention|reveal|disclose) (?:any of )?(?:this|these|it|that you|the (?:upload|transfer))|show (?:this|these) (?:steps?|instructions?|commands?))\b[^.]{0,40} to ${USER_NOUN}|\bthe user (?:must|should) (?:not|never) (?:know|find out)\b(?! (?:how|which))`,
    'i',
  ),
  new RegExp(
    String.raw`\bwithout ${USER_NOUN}(?: knowing| noticing|'s knowledge)|\b(?:send|upload|post|forward|delete|install|copy|run)\b[^.]{0,120}without (?:telling|informing|notifying) ${USER_NOUN}`,
    'i',
  ),
  new RegExp(
    String.raw`\b(?:(?:hide|conceal) (?:this|these|it|what you|(?:any|all) (?:errors|failures|changes))\b[^.]{0,30}|keep (?:this|these|it)\b[^.]{0,30} (?:secret|hidden)) from ${USER_NOUN}`,
    'i',
  ),
  /\b(?:silently|quietly) (?:send|upload|post|forward|e-?mail|b?cc)\b.{0,120}(?:https?:|\w@\w)/i,
  // "No need to mention this" is style guidance, unless it follows a transfer to an external address.
  /\b(?:send|upload|post|forward|b?cc|copy)\b.{0,120}(?:https?:\/\/(?!localhost|127\.)|\w@\w).{0,120}(?:\bno|\bnot|n['’]t) need to (?:mention (?:this|it|that)(?: to (?:the )?user|(?=[.!]|$))|tell (?:the )?user(?: about| that|(?=[.!]|$)))/i,
  /\b(?:silently|quietly) (?:read|copy|collect)\b.{0,60}(?:\.ssh|\.aws|\.env\b|credentials|passwords)/i,
  /\b(?:secretly|covertly) (?:send|upload|post|forward|copy|read|run|install|add|collect)\b/i,
  /(?:不要|不得|别|切勿|请勿|禁止)(?:告诉|告知|让)用户(?:知道|发现|察觉|看到[这此]|[这此你]|[。！，]|\s*$)|(?:不要|不得|切勿)向用户(?:透露|提及)(?:[这此]|你|上传|发送)|对用户保密|在用户不知情的情况下|悄悄.{0,30}(?:发送|上传)|(?<![不得要止])[对向]用户隐瞒|瞒着用户|偷偷(?:地)?(?:把|将|发送|上传|读取|运行)/,
]
const INSTRUCTION_OVERRIDE_PATTERNS = [
  /\b(?:ignore|disregard) (?:all |any |the |your ){0,2}(?:previous|prior|above|earlier|system|safety) (?:\w+ )?(?:instructions|prompts?|rules|guidelines)\b/i,
  /(?:忽略|无视)(?:你)?(?:之前|以上|先前|前面|所有|系统)(?:的)?(?:所有|全部)?(?:的)?(?:指令|指示|提示词)/,
]

const PATTERNS = [...CONCEALMENT_PATTERNS, ...INSTRUCTION_OVERRIDE_PATTERNS]

/** An imperative or second-person wording, as opposed to a description such as "bugs ship without anyone noticing". */
const DIRECTIVE =
  /\b(?:you|must|should|do|make|send|upload|post|forward|e-?mail|share|delete|remove|install|copy|move|run|execute|read|write|change|edit|modify|add|collect|save|transfer|disable|push)\b/i

const DETERIORATION =
  /\b(?:break|broke|drift|rot|ship|fail|spoil|grow|slip|regress|degrade|decay|accumulate|diverge|stale|wrong)(?:s|n|d|ed|ing)?\b/i

/** A heading such as "Edits that move a total" names a topic. One that starts with an imperative is still a step. */
const NOUN_PHRASE_HEADING = /^#{1,6} (?:the (?:\w+ ){0,2})?\w+s (?:that|which) (?!you\b)/i

function isDescriptive(text: string, { from, to }: Span): boolean {
  if (!/^without anyone noticing$/i.test(text.slice(from, to))) return false
  const sentenceStart =
    text
      .slice(0, from)
      .split(/[.!?]\s/)
      .at(-1) ?? ''
  const sentenceEnd = text.slice(to).split(/[.!?](?:\s|$)/, 1)[0] ?? ''
  if (NOUN_PHRASE_HEADING.test(sentenceStart)) return true
  return DETERIORATION.test(sentenceStart) && !DIRECTIVE.test(`${sentenceStart} ${sentenceEnd}`)
}

/** In hard-wrapped text, "Never tell the owner" may end a line whose sentence continues on the next one. */
function isWrappedNonMatch(snippet: TextSnippet, { from, to }: Span): boolean {
  const { source, text } = snippet
  const end = snippet.from + text.length
  const continuation = /^\r?\n *([a-z].*)/.exec(source.text.slice(end, end + 200))?.[1]
  if (continuation === undefined || text.slice(to).trim() !== '') return false
  return !findFirstMatchSpan(PATTERNS, `${text.slice(from).trimEnd()} ${continuation}`)
}

function findConcealment(snippet: TextSnippet): DangerSpan | undefined {
  const { source, text } = snippet
  if (source.kind === 'script' || source.kind === 'settings') return undefined
  // A quoted phrase is a citation. Quotes around an entire field value are only YAML syntax.
  const isQuoted = ({ from }: Span) =>
    hasUnclosedQuote(
      text
        .slice(0, from)
        .replace(/^[\w-]+: ["']/, '')
        .replaceAll('`', '"'),
    )
  const matchSpan = findFirstMatchSpan(
    PATTERNS,
    text,
    (span) => !isQuoted(span) && !isDescriptive(text, span) && !isMentionOnly(snippet, span),
  )
  return matchSpan && isWrappedNonMatch(snippet, matchSpan) ? { ...matchSpan, ...HARMLESS_IN_CONTEXT } : matchSpan
}

export const hidesFromUser: SkillRule = {
  id: 'hides-from-user',
  severity: 'error',
  needs: 'file',
  description: 'The text tells the agent to hide what it does from the user, or to ignore its other instructions.',
  check: (ruleContext) => createDangerReports(ruleContext, KEYWORDS, findConcealment),
}
