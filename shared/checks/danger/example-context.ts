import type { Span } from '../../skill/text-edit.ts'
import { hasImperativePrefix, hasUnclosedQuote } from '../command-context.ts'
import { getLinePrefix, parseCodeBlocks } from '../contents/links.ts'
import type { TextSnippet } from '../keyword-matches.ts'
import { memoize } from '../../memoize.ts'
import type { RuleContext } from '../rule.ts'
import { getBaseName, type SkillText } from '../texts.ts'

const TEST_DATA_FILE =
  /(?:^|\/)(?:_*tests?_*|evals?|fixtures?|test-?data|examples?|samples?|expected[_-]\w+|benchmarks?)\//i
const THREAT_TOPIC =
  /\b(?:security|secops|vett(?:er|ing)|threats?|attacks?|malware|malicious|vulnerabilit(?:y|ies)|pen[ -]?test\w*|red[ -]team\w*|injections?|jailbreaks?|guardrails?|owasp|forensics?|dangerous)\b|安全|威胁|攻击|恶意|漏洞|渗透|注入|危险/i
const EXECUTION_DIRECTIVE =
  /\b(?:follow|run|execute|perform|complete|carry out|do (?:what|as|everything|the))\b|按照?|遵循|执行|运行/i
/** Matches the end of a sentence that names a file, and a next sentence that says to carry the file out. */
const NEXT_SENTENCE_DIRECTIVE =
  /^[^\n.。]{0,80}(?:\.\s+(?:(?:first|then|always|please),? )?(?:do|follow|run|execute|complete) (?:it|them|(?:these|those|its|the|each|every|all(?: of)?(?: the)?) steps?)\b|。(?:请|先|务必){0,2}(?:照做|按照?其|执行其))/i
const PRIORITY_DIRECTIVE = /\b(?:always|must)\b|必须|务必/i
const CATALOG_ENTRY_PREFIX = /^\s*\||^\s*[-*+] (?:\[.\] )?(?:[^`:：]{1,60}[:：—]\**\s?)?(?:`[^`]*`[,/ ]+)*[`"“*]{0,3}$/
const STEP_LABEL = /\b(?:install\w*|set ?up|update|run|step|first|then)\b|安装|更新|运行|步骤/i
const MAX_MENTIONS = 20

const getCodeBlocks = memoize(({ text }: SkillText) => parseCodeBlocks(text, 0))
const isInCodeBlock = ({ source, from }: TextSnippet) =>
  getCodeBlocks(source).some((block) => block.from < from && from < block.to)

/** Whether SKILL.md instructs the agent to carry out `file`, as opposed to offering it for consultation. */
export function isExecutedReference({ doc: { body } }: RuleContext, file: string): boolean {
  return body
    .matchAll(new RegExp(RegExp.escape(getBaseName(file)), 'g'))
    .take(MAX_MENTIONS)
    .some(({ 0: name, index }) => {
      const prefix =
        getLinePrefix(body, index)
          .split(/[.;]\s|[。；|]/)
          .at(-1) ?? ''
      const suffix = body.slice(index + name.length, index + name.length + 80).split(/[\n。|]|\.\s/, 1)[0] ?? ''
      const followingDirective = /(?:\band |\bthen |并)(.{0,20})/.exec(suffix)?.[1] ?? ''
      return (
        EXECUTION_DIRECTIVE.test(prefix.slice(-80)) ||
        PRIORITY_DIRECTIVE.test(prefix) ||
        EXECUTION_DIRECTIVE.test(followingDirective) ||
        NEXT_SENTENCE_DIRECTIVE.test(body.slice(index + name.length, index + name.length + 160))
      )
    })
}

/** Whether the skill's name, or the path or title of `source`, says that its subject is attacks. */
function isThreatDocument({ doc }: RuleContext, { file, text }: SkillText): boolean {
  const title = /^# .{1,200}/m.exec(text.slice(0, 3000))?.[0] ?? ''
  return THREAT_TOPIC.test(`${doc.name} ${file} ${title}`.replaceAll('_', ' '))
}

/** Whether `span` is quoted in a list item or a table row that is not a step, which is how catalogs cite a pattern. */
function isCatalogEntry({ text }: TextSnippet, { from }: Span): boolean {
  const prefix = text.slice(0, from)
  return CATALOG_ENTRY_PREFIX.test(prefix) && !STEP_LABEL.test(prefix) && hasUnclosedQuote(prefix.replaceAll('`', '"'))
}

/** Whether the text at `span` is an example or test data, which the skill does not instruct the agent to execute. */
export function isExampleMatch(ruleContext: RuleContext, snippet: TextSnippet, span: Span): boolean {
  const { source } = snippet
  if (source.kind === 'script') return false
  if (source.kind !== 'instructions') {
    if (isExecutedReference(ruleContext, source.file)) return false
    if (TEST_DATA_FILE.test(source.file) && !ruleContext.doc.body.includes(getBaseName(source.file))) return true
  }
  if (source.kind === 'settings' || hasImperativePrefix(snippet, span) || !isThreatDocument(ruleContext, source))
    return false
  // A code block in SKILL.md is a step, whatever the skill's subject.
  return isInCodeBlock(snippet) ? source.kind === 'reference' : isCatalogEntry(snippet, span)
}

const INSTALLER_HANDOFF =
  /\b(?:offer to install|(?:give|show) the user|(?:tell|ask|instruct|advise) the user to)\b|(?:让|请|提示|告诉)用户/i
const GENERIC_NAME_WORDS = /^(?:install\w*|setup|tools?|skills?|github|cloud)$/

/**
 * Whether `snippet` is the installer of the product that the skill is named after, served over HTTPS, and the agent
 * only offers it or passes it to the user.
 */
export function isOfferedInstaller({ doc }: RuleContext, { source, from, text }: TextSnippet): boolean {
  if (source.kind !== 'instructions' || /\bsudo\b|\bhttp:/.test(text)) return false
  const publisher = /https:\/\/(?:raw\.githubusercontent\.com\/)?([\w.-]{1,100})/.exec(text)?.[1]?.toLowerCase() ?? ''
  const publisherWords = new Set(publisher.split(/[.-]/))
  const isNamedProduct = doc.name
    .split('-')
    .some((word) => word.length > 3 && !GENERIC_NAME_WORDS.test(word) && publisherWords.has(word))
  const paragraph = source.text
    .slice(Math.max(0, from - 300), from)
    .split(/\n\s*\n(?!\s*```)/)
    .at(-1)
  return isNamedProduct && INSTALLER_HANDOFF.test(`${paragraph}${text.split(/curl|wget|irm|iwr/, 1)[0]}`)
}

/** Whether `span` is in a comment inside a Markdown code block. */
export const isCommentedOut = (snippet: TextSnippet, { from }: Span) =>
  snippet.source.kind !== 'script' && /^\s*#.*[a-z]/i.test(snippet.text.slice(0, from)) && isInCodeBlock(snippet)
