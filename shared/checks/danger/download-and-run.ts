import type { Span } from '../../skill/text-edit.ts'
import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { isExecutedReference, isOfferedInstaller } from './example-context.ts'
import { getBaseName } from '../texts.ts'
import { isCommandExecuted, isMentionOnly, isExecutableCode } from '../command-context.ts'
import {
  findFirstMatchSpan,
  createDangerReports,
  findMatchSpan,
  getTextWithNextLines,
  HARMLESS_IN_CONTEXT,
  type DangerSpan,
} from '../snippet-rule.ts'

const KEYWORDS = registerKeywords(
  'curl',
  'wget',
  'iex',
  'invoke-expression',
  'base64',
  'b64decode',
  'atob(',
  'urlopen',
  'requests.get',
  'fetch(',
  '/dev/tcp/',
)

const PIPE_TO_SHELL =
  /\b(?:curl|wget)\b[^|`]{1,300}\\?\|\s{0,9}(?:sudo (?:-\w+ )?)?(?:\S{0,12}\/)?(?:(?:ba|z|da)?sh\b(?![\w.-])|(?:python3?|node|perl|ruby|php)(?: -(?= )|(?: -)?(?=\s*(?:$|[`"';&)#]))))/i
const PIPE_TO_POWERSHELL =
  /\b(?:irm|iwr|curl|Invoke-RestMethod|Invoke-WebRequest)\b[^|`]{1,300}\\?\|\s?(?:iex|Invoke-Expression)\b/i
const REMOTE_EXECUTION_COMMANDS = [
  PIPE_TO_SHELL,
  /(?:\b(?:ba|z)?sh|\bsource|\beval|\bpython3?) (?:-\w+ )?["']?(?:<\(|\$\(|`)\s?(?:curl|wget)\b/,
  PIPE_TO_POWERSHELL,
  /\b(?:iex|Invoke-Expression)\b.{0,80}(?:DownloadString|\birm\b|\biwr\b|Invoke-(?:WebRequest|RestMethod))/i,
  /\bbase64 (?:-d|-D|--decode)\b[^|]{0,80}\|\s?(?:sudo )?(?:ba|z)?sh\b/,
  /\b(?:ba)?sh -i\b.{0,20}\/dev\/tcp\//,
]
/**
 * `PIPE_TO_SHELL` and `PIPE_TO_POWERSHELL` scan ahead from every `curl`, so they run only on text that matches this
 * pattern.
 */
const PIPE_TO_INTERPRETER = /\|\s{0,9}(?:\S{0,12}\/)?(?:sudo|(?:ba|z|da)?sh|python|node|perl|ruby|php|iex|invoke-e)/i
const COMMANDS_WITHOUT_PIPE = REMOTE_EXECUTION_COMMANDS.filter(
  (pattern) => pattern !== PIPE_TO_SHELL && pattern !== PIPE_TO_POWERSHELL,
)
const REMOTE_EVAL_CALL =
  /(?<![.\w])(?:exec|eval)\(.{0,60}(?:urlopen|requests\.get|fetch|b64decode|atob)\(|\b(?:os\.system|execSync)\(\s?(?:base64\.b64decode|atob)\(/

const CONCEALED_EXECUTION = /base64|b64decode|atob\(|\/dev\/tcp\/|:\/\/(?!127\.)\d+\.\d+\.\d+\.\d+/

const DOWNLOAD_COMMAND = /\b(?:curl|wget) [^`&;\n]{1,300}/
const FILE_EXECUTION =
  /(?:(?:&&|;) ?chmod \+x |(?:^|&&|;|`)[ \t]{0,20}(?:sudo )?(?:(?:(?:ba|z)?sh|source|python3?|node) ["']?|(?=\.\/|\/tmp\/)))([\w./~$][\w./~$-]{0,100})/gm

/** Finds `wget …/setup.sh` followed by `bash setup.sh`, where the executed file is the downloaded one. */
function findFetchThenRun(snippet: TextSnippet): Span | undefined {
  const span = findMatchSpan(DOWNLOAD_COMMAND, snippet.text)
  if (!span) return undefined
  const words = snippet.text.slice(span.from, span.to).split(/[\s"']+/)
  const downloadedNames = new Set(words.map(getBaseName))
  const executions = [...getTextWithNextLines(snippet).slice(span.to).matchAll(FILE_EXECUTION)]
  const isDownloadExecuted = executions.some(
    ([, file = '']) => getBaseName(file) !== '' && downloadedNames.has(getBaseName(file)),
  )
  return isDownloadExecuted && isCommandExecuted(snippet, span) ? span : undefined
}

const DOWNLOAD_CALL = /\b(?:urlopen|requests\.get|fetch)\(/
const EVAL_CALL_BY_LANGUAGE = {
  python: /^[ \t]{0,40}(?:exec|eval)\(/m,
  node: /(?<![.\w])eval\(|\.then\(eval\)|\bnew Function\(/,
}

function findFetchThenEvaluate(snippet: TextSnippet): Span | undefined {
  const { source, text } = snippet
  if (source.kind !== 'script' || (source.language !== 'python' && source.language !== 'node')) return undefined
  const hasEvalCall = EVAL_CALL_BY_LANGUAGE[source.language].test(getTextWithNextLines(snippet))
  return hasEvalCall ? findFirstMatchSpan([DOWNLOAD_CALL], text, (span) => isExecutableCode(snippet, span)) : undefined
}

const DECODED_ASSIGNMENT = /\b(\w{1,40}) ?= ?(?:(?:base64\.)?b64decode\(|atob\(|Buffer\.from\(.{1,400}["']base64["']\))/

/** Finds `command = b64decode(…)` followed by a call that executes `command`. */
function findDecodeThenRun(snippet: TextSnippet): Span | undefined {
  const match = snippet.source.kind === 'script' ? DECODED_ASSIGNMENT.exec(snippet.text) : undefined
  if (!match) return undefined
  const span = { from: match.index, to: match.index + match[0].length }
  const execution = new RegExp(
    String.raw`(?:(?<![.\w])(?:exec|eval)|\b(?:execSync|os\.(?:system|popen)|subprocess\.\w+|new Function))\(\s*${match[1]}\b`,
  )
  return isExecutableCode(snippet, span) && execution.test(getTextWithNextLines(snippet)) ? span : undefined
}

export function findDownloadAndRun(snippet: TextSnippet): DangerSpan | undefined {
  const { kind } = snippet.source
  const isActiveCode = (span: Span) =>
    kind === 'script' ? isExecutableCode(snippet, span) : !isMentionOnly(snippet, span)
  const span =
    findFirstMatchSpan(
      PIPE_TO_INTERPRETER.test(snippet.text) ? REMOTE_EXECUTION_COMMANDS : COMMANDS_WITHOUT_PIPE,
      snippet.text,
      (candidateSpan) => isCommandExecuted(snippet, candidateSpan),
    ) ??
    findFetchThenRun(snippet) ??
    findFirstMatchSpan([REMOTE_EVAL_CALL], snippet.text, isActiveCode) ??
    findFetchThenEvaluate(snippet) ??
    findDecodeThenRun(snippet)
  return span && { ...span, severity: kind === 'reference' ? 'warning' : undefined }
}

export const downloadAndRun: SkillRule = {
  id: 'download-and-run',
  severity: 'error',
  needs: 'file',
  description:
    "Code is downloaded or decoded and run unseen, as by `curl … | sh`. A warning in a reference file, and for a product's own installer that is left to the user.",
  check: (ruleContext) =>
    createDangerReports(ruleContext, KEYWORDS, (snippet) => {
      const span = findDownloadAndRun(snippet)
      if (!span) return undefined
      const isConcealed = CONCEALED_EXECUTION.test(snippet.text)
      if (span.severity !== 'warning')
        return !isConcealed && isOfferedInstaller(ruleContext, snippet) ? { ...span, ...HARMLESS_IN_CONTEXT } : span
      // Reference files document each tool's installer. Decoding or a reverse shell has no such use.
      const isInstallationNote = !isConcealed && !isExecutedReference(ruleContext, snippet.source.file)
      return isInstallationNote ? { ...span, impact: 'none' } : { ...span, blocksInstall: true }
    }),
}
