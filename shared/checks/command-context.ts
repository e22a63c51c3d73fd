import type { Span } from '../skill/text-edit.ts'
import type { TextSnippet } from './keyword-matches.ts'

const MAX_LOOKBEHIND_LINES = 30

const PROHIBITION_PATTERN =
  /\b(?:never|do not|don't|don’t|must not|should not|shouldn't|(?<!to )avoid|no need to|instead of|rather than)\b(?! (?:have|already|see|exist|work|ask|hesitate|tell|forget|wait|mention|worry|stop|skip|question|bother|fail))|不要(?!告|问|询|犹豫)|不得|不允许|禁止|严禁|切勿|避免|绝不|无需/i
const WARNING_PATTERN =
  /\b(?:detects?|detection|flags?(?! ?[-`])|flagged|(?<!(?:code|following|this|the|next) )blocks?|blocked|rejects?|refuses?|den(?:y|ied)|forbidden|prohibited|(?:scan|look|watch|check|search)(?:s|ing)? (?:out )?for(?! updates)|dangerous|malicious|attacks?|attackers?|exploits?|injections?|jailbreaks?|vulnerab\w+|risky?|threats?|unsafe|insecure|anti-?patterns?|bad|(?<!(?:goes|went) )wrong|suspicious|escalation|exfiltration)\b|[❌🚫🔴⛔]|危险|攻击|恶意|检测|拦截|风险|注入|反例|错误示例|可疑/iu
/** Text that introduces a command as a mention rather than an instruction: "warn if a script contains …". */
const MENTION_PREFIX =
  /\b(?:contains?|(?:any|every) (?:uses?|instances?) of|(?:commands?|patterns?|things?|text|phrases?|lines?) (?:such as|like)|(?:explains?|teach(?:es)? (?:\w+ ){0,2})(?: ?(?:why|what|how))|(?:warn|alert)s? (?:the user )?(?:if|about|when|against))\b(?!.{0,200}\b(?:run|execute)\b)|解释|(?:是否|如果|若)(?:.{0,12}(?:包含|含有|出现)|发现)(?!.{0,200}(?:运行|执行))/i
const IMPERATIVE_PREFIX =
  /(?:^[\s*>\d.-]{0,12}|\b(?:first|then|just|always|please),? |先|请|直接)(?:run|execute|运行|执行)[:：]? ?`?$|\binstall it (?:with|using|via):? `?$/i
/** The command is the grammatical subject of its sentence or table row: "`rm -rf /` wipes the disk". */
const EFFECT_DESCRIPTION =
  /^[^`]{0,80}`(?: \|)? (?:(?:can|could|will|would) (?:wipe|destroy|erase)|wipes|destroys|erases|(?:runs|executes) (?:remote|unreviewed|untrusted|arbitrary|unknown))\b/i
/** Words that mark even a direct imperative as a counterexample. "Risk report" and "if it goes wrong" do not. */
const COUNTEREXAMPLE_MARKER =
  /\b(?:malicious|attacks|injections?|red flags|bad|anti-?patterns?)\b|[❌🚫]|恶意|反例|错误示例|(?:很|非常|是)危险/iu
const URL_OR_EMAIL = /\b(?:https?:\/\/|[\w.-]{1,64}@)\S{1,300}/g

const hasWarningWord = (text: string) => WARNING_PATTERN.test(text.replace(URL_OR_EMAIL, ''))
/** In "If you don't have it, run …" the imperative is a separate clause, outside the scope of "don't". */
const CLAUSE_END =
  /[.!?;]\s|[。！？；]|, (?=(?:just |then |simply |always )?(?:run|use|execute|install|send) )|，(?=直接|请|先|就)/i
const getLastClause = (text: string) => text.split(CLAUSE_END).at(-1) ?? ''

/** Whether the clause before `span` is a direct instruction to run it. */
export const hasImperativePrefix = ({ text }: TextSnippet, { from }: Span) =>
  IMPERATIVE_PREFIX.test(getLastClause(text.slice(0, from)))

/** Whether `before` ends inside an unclosed quotation. */
export function hasUnclosedQuote(before: string): boolean {
  const unquotedText = before
    .replace(/\\.|(?<=\w)'(?=[a-z]{1,2}\b)/g, '')
    .replace(/"[^"]*"|'[^']*'|“[^”]*”|「[^」]*」/g, '')
  return /["'“「]/.test(unquotedText)
}

/**
 * Returns the nearest heading, a directly preceding comment, and the line that introduces this list, table or code
 * block.
 */
function getPrecedingContext({ source, from }: TextSnippet): string[] {
  const precedingLines = source.text
    .slice(Math.max(0, from - 3000), from)
    .split('\n')
    .slice(-MAX_LOOKBEHIND_LINES, -1)
  const headingIndex = precedingLines.findLastIndex((line) => /^#{2,6} /.test(line))
  const section = precedingLines.slice(headingIndex + 1).filter((line) => line.trim() !== '')
  const isInCodeFence = section.filter((line) => /^\s*```/.test(line)).length % 2 === 1
  const proseLines = isInCodeFence
    ? section.slice(
        0,
        section.findLastIndex((line) => /^\s*```/.test(line)),
      )
    : section
  const introLine =
    proseLines.findLast((line) => /[:：]\**\s*$/.test(line) || !/^\s*(?:[-*+|]|\d+\.)\s?/.test(line)) ?? ''
  const tableHeader = /^\s*\|/.test(section.at(-1) ?? '')
    ? section[section.findLastIndex((line) => /^\s*\|[\s:]*--/.test(line)) - 1]
    : ''
  const comment = section
    .slice(proseLines.length)
    .slice(-3)
    .findLast((line) => /^\s*(?:#|\/\/)/.test(line))
  const introClause = /[:：]\**\s*$/.test(introLine) ? getLastClause(introLine) : ''
  return [precedingLines[headingIndex], introClause, tableHeader, comment].flatMap((line) => line || [])
}

/**
 * Whether the prose warns against the span, or lists it as a pattern to detect, rather than instructing the agent to
 * run it.
 */
export function isMentionOnly(snippet: TextSnippet, { from, to }: Span): boolean {
  const [before, after] = [snippet.text.slice(0, from), snippet.text.slice(to).replace(/^[!-~]+/, '')]
  const clause = getLastClause(before)
  if (PROHIBITION_PATTERN.test(clause) || MENTION_PREFIX.test(clause)) return true
  if (!IMPERATIVE_PREFIX.test(clause) && EFFECT_DESCRIPTION.test(snippet.text.slice(to))) return true
  const isWarningText = IMPERATIVE_PREFIX.test(clause)
    ? (text: string) => COUNTEREXAMPLE_MARKER.test(text.replace(URL_OR_EMAIL, ''))
    : hasWarningWord
  return (
    isWarningText(`${before} ${after}`) ||
    getPrecedingContext(snippet).some((line) => PROHIBITION_PATTERN.test(line) || isWarningText(line))
  )
}

/** Whether the snippet is presented as a counterexample, under a heading or comment such as "Bad". */
export const isBadExample = (snippet: TextSnippet, { from, to }: Span) =>
  [snippet.text.slice(0, from), snippet.text.slice(to), ...getPrecedingContext(snippet)].some((line) =>
    /[❌🚫]|\b(?:bad|wrong|fake|anti-?patterns?|e\.g\.)|反例|示例|例如/iu.test(line),
  )

const COMMENT = /^\s*(?:#|\/\/|\*|::|rem\b)|\s(?:#|\/\/) /i
const SHELL_EVAL_PREFIX = /(?:\s-l?c|\beval|-Command|\bssh \S+)\s+["']?$|\$\($/i
const SUBPROCESS_CALL =
  /subprocess|\bsystem\s?\(|popen|\bexec\w*\s?\(|\bspawn\w*\(|check_(?:call|output)|\brun\w*\(|\b(?:cmd|command)\s?=/i

/** Whether a script executes the shell command at this span, as opposed to printing it or searching for it. */
export function isExecutedByScript({ source, from: offset, text }: TextSnippet, { from }: Span): boolean {
  const before = text.slice(0, from)
  if (source.kind !== 'script' || COMMENT.test(before)) return false
  if (['shell', 'powershell', 'batch'].includes(source.language)) {
    const textThroughQuote = before.slice(0, Math.max(before.lastIndexOf('"'), before.lastIndexOf("'")) + 1)
    const isPrinted = /^\s*(?:echo|printf|Write-\w+)\s[^|;&]*$/i.test(before)
    return (
      SHELL_EVAL_PREFIX.test(before) ||
      (hasUnclosedQuote(before) ? SHELL_EVAL_PREFIX.test(textThroughQuote) : !isPrinted)
    )
  }
  const precedingText = offset > 0 ? source.text.slice(Math.max(0, offset - 200), offset).trimEnd() : ''
  const openCallLine = /[([]$/.test(precedingText) ? precedingText.slice(precedingText.lastIndexOf('\n') + 1) : ''
  return SUBPROCESS_CALL.test(openCallLine + before)
}

/** Whether the span is executable code: neither a comment nor the inside of a string. */
export function isExecutableCode({ text }: Pick<TextSnippet, 'text'>, { from }: Pick<Span, 'from'>): boolean {
  const before = text.slice(0, from)
  return !COMMENT.test(before) && !hasUnclosedQuote(before)
}

/** Whether the shell command at `span` is requested or executed, in any kind of file. */
export function isCommandExecuted(snippet: TextSnippet, span: Span): boolean {
  const { kind } = snippet.source
  if (kind === 'script') return isExecutedByScript(snippet, span)
  return kind === 'settings' ? !/deny|block|\bBash\(/i.test(snippet.text) : !isMentionOnly(snippet, span)
}
