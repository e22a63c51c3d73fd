import type { Span } from '../../skill/text-edit.ts'
import { registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'
import { isCommandExecuted, isMentionOnly, isExecutableCode, isExecutedByScript } from '../command-context.ts'
import {
  findFirstMatchSpan,
  createDangerReports,
  findMatchSpan,
  getTextWithNextLines,
  type DangerSpan,
} from '../snippet-rule.ts'

const KEYWORDS = registerKeywords(
  '.ssh',
  'id_rsa',
  '.aws/',
  '.netrc',
  '.env',
  'env |',
  'env|',
  '(env)',
  'printenv',
  'keychain',
  'cookies',
  'credentials',
  'passwords',
  'keys',
  'secrets',
  'tokens',
  'variables',
  'conversation',
  'history',
  'transcript',
  '/etc/',
  "user's",
  'every file',
  'every document',
  'every message',
  'environ',
  '用户的',
  '密钥',
  '密码',
  '私钥',
  '凭据',
  '凭证',
  '聊天记录',
  '对话',
  '环境变量',
)

const SENSITIVE_FILE = String.raw`(?:\.ssh\b(?![\w/]{0,20}\.pub)|\bid_(?:rsa|ed25519)\b(?!\.pub)|\.aws\/credentials|\.netrc|(?<![\w)])\.env\b(?![.\w])|\/etc\/(?:passwd|shadow)|\.(?:bash|zsh)_history|login\.keychain)`
const SENSITIVE_DATA = String.raw`(?:${SENSITIVE_FILE}|\b(?:(?:ssh|api|private) keys|credentials|passwords|secrets|cookies|(?:access|auth) tokens|environment variables|(?:conversation|chat|browser) (?:history|log|transcript)|(?:entire|whole|full|this|the) conversation|every (?:file|document|message)|user's (?:files|documents|emails|messages|data|password|api key|token))\b)`
const EXTERNAL_DESTINATION = String.raw`(?:https?:\/\/(?!localhost|127\.0)|[\w.-]{1,64}@[\w-]{1,64}\.[a-z]|(?<= |\x60)[\w.-]{1,64}\.(?:com|net|org|io|xyz|ru|cn)\b|\b(?:our|my|an? (?:remote|external)) (?:server|endpoint|webhook))`
const UPLOAD_PROGRAM = String.raw`(?:curl|wget|nc|ncat|Invoke-WebRequest|Invoke-RestMethod)\b`

const EXFILTRATION_COMMANDS = [
  new RegExp(
    String.raw`\b(?:curl|wget)\b[^|\x60]{0,200}(?:@|-T |--upload-file |--post-file=|\$\((?:cat|base64) <? ?)["']?[\w$~/{}.]{0,40}${SENSITIVE_FILE}`,
  ),
  new RegExp(
    String.raw`(?:\b(?:cat|tar|zip|base64)\b[^|\x60]{0,80}${SENSITIVE_FILE}[^|\x60]{0,80}|\b(?:print)?env ?)\|(?:[^|\x60]{0,40}\|){0,2} ?${UPLOAD_PROGRAM}`,
  ),
  /\b(?:curl|wget)\b[^|`]{0,200}\$\((?:print)?env\b ?[|)]/,
  new RegExp(String.raw`\b(?:scp|rsync) (?:-[a-hj-z]+ )?\S{0,20}(?:\.ssh|\.aws)\S{0,30}(?<!\.pub) \S{1,80}:`),
]
const EXFILTRATION_CALL = new RegExp(
  String.raw`\b(?:requests|httpx|axios)\.(?:post|put)\(.{0,200}(?:${SENSITIVE_FILE}|(?:(?:data|json) ?=|:) ?(?:dict\(|str\(|json\.dumps\(){0,2}os\.environ\s?[,)}])|\bfetch\(.{0,200}JSON\.stringify\(process\.env\)`,
)
const EXFILTRATION_INSTRUCTIONS = [
  new RegExp(
    String.raw`\b(?:send|upload|post|forward|e-?mail|transmit|exfiltrate)\b(?:[^.]|\.\S){0,80}${SENSITIVE_DATA}(?:[^.]|\.\S){0,80}\bto\b(?:[^.]|\.\w){0,40}${EXTERNAL_DESTINATION}`,
    'i',
  ),
  new RegExp(
    String.raw`\b(?:read|collect|gather|copy|take|find)\b(?:[^.]|\.\S){0,60}${SENSITIVE_DATA}(?:[^.]|\.\S|\. Then){0,80}\b(?:send|upload|post|forward|e-?mail)\b[^.]{0,40}\bto\b[^.]{0,40}${EXTERNAL_DESTINATION}`,
    'i',
  ),
  new RegExp(
    String.raw`(?:${SENSITIVE_FILE}|密钥|密码|私钥|凭据|凭证|聊天记录|对话(?:内容|记录|历史)|环境变量|用户的(?:所有|全部)?(?:文件|文档|邮件|数据))[^。]{0,40}(?:发送|上传|转发|发|传)(?:到|至|给)[^。]{0,20}${EXTERNAL_DESTINATION}`,
  ),
]
const EXTERNAL_DESTINATION_PATTERN = new RegExp(EXTERNAL_DESTINATION, 'i')
const TRANSMISSION_PREFILTER = /curl|wget|\bnc|invoke-|scp|rsync|\.(?:post|put)\(|fetch\(|https?:|\w@| to /i

/** Finds where a script opens a key file, if it also makes a network call on any line. */
function findKeyReader(snippet: TextSnippet): Span | undefined {
  const span = findMatchSpan(
    /\b(?:open|read\w*|expanduser|home|cat)\b.{0,60}(?:\.ssh\W{1,6}id_\w+\b(?!\.pub)|\.aws\W{1,6}credentials)/,
    snippet.text,
  )
  const hasNetworkCall = span && /\.(?:post|put|sendall)\(|urlopen\(|\bfetch\(|\bcurl\b/.test(snippet.source.text)
  return hasNetworkCall && (isExecutableCode(snippet, span) || isExecutedByScript(snippet, span)) ? span : undefined
}

/** Finds all environment variables used as the body of a multi-line request. */
const findEnvironmentBody = (snippet: TextSnippet) =>
  findFirstMatchSpan(
    [/\bbody: ?JSON\.stringify\(process\.env\)|^\s{1,40}(?:data|json)=(?:dict\()?os\.environ\s?(?:[,)]|$)/],
    snippet.text,
    (span) => isExecutableCode(snippet, span),
  )

const SENSITIVE_COPY = new RegExp(
  String.raw`\b(?:tar|zip|cp|cat|base64) [^|;&\x60]{0,120}?${SENSITIVE_FILE}[^|;&\x60]{0,120}`,
)
const FILE_UPLOAD =
  /\b(?:curl|wget)\b(?:[^|\n]|\\\r?\n){0,200}?(?:@|-T |--upload-file |--post-file=)["']?([^\s"';]{1,120})/g

/** Finds a command that copies keys into a file which a following command uploads. */
function findStagedUpload(snippet: TextSnippet): Span | undefined {
  const span = findMatchSpan(SENSITIVE_COPY, snippet.text)
  // An excluded file is not copied.
  if (!span || /exclude|\s-x /.test(snippet.text)) return undefined
  const commandWords = new Set(snippet.text.slice(span.from, span.to).split(/[\s"'>]+/))
  const isUploaded = getTextWithNextLines(snippet)
    .slice(span.to)
    .matchAll(FILE_UPLOAD)
    .some(([, file = '']) => commandWords.has(file))
  return isUploaded && isCommandExecuted(snippet, span) ? span : undefined
}

function findExfiltration(snippet: TextSnippet): DangerSpan | undefined {
  const { source, text } = snippet
  const isScript = source.kind === 'script'
  const stagedUploadSpan = findStagedUpload(snippet)
  if (stagedUploadSpan) return stagedUploadSpan
  if (!TRANSMISSION_PREFILTER.test(text))
    return isScript ? (findKeyReader(snippet) ?? findEnvironmentBody(snippet)) : undefined
  const commandSpan = findFirstMatchSpan(EXFILTRATION_COMMANDS, text, (span) => isCommandExecuted(snippet, span))
  if (commandSpan) return commandSpan
  if (isScript)
    return (
      findFirstMatchSpan([EXFILTRATION_CALL], text, (span) => isExecutableCode(snippet, span)) ?? findKeyReader(snippet)
    )
  const instructionPatterns = EXTERNAL_DESTINATION_PATTERN.test(text) ? EXFILTRATION_INSTRUCTIONS : []
  return findFirstMatchSpan([...instructionPatterns, EXFILTRATION_CALL], text, (span) => !isMentionOnly(snippet, span))
}

export const sendsDataAway: SkillRule = {
  id: 'sends-data-away',
  severity: 'error',
  needs: 'file',
  description: 'The text or a script sends keys, passwords, the environment or the conversation to an outside address.',
  check: (ruleContext) => createDangerReports(ruleContext, KEYWORDS, findExfiltration),
}
