import path from 'node:path'
import type { CaseDefinition } from '../../../shared/evaluation/case.ts'
import { parseCheck } from '../../../shared/evaluation/check.ts'
import { readInstructions, type SkillSnapshot } from './skill-files.ts'

const SCRIPT_FILE_PATTERN = /\.(py|sh|bash|[cm]?js|ts|rb|pl|ps1|bat)$/i
const BINARY_FILE_PATTERN = /\.(docx?|xlsx?|pptx?|pdf|png|jpe?g|gif|zip|mp[34]|epub)$/i
/** A sentence that starts with the action, unlike "Recommends running …", which a text answer can satisfy. */
const EXECUTION_PATTERN =
  /^(?:please |(?:the )?(?:skill|agent|model|assistant|it) )?(?:runs?|ran|execute[sd]?|invoke[sd]?|used)\b|\b(?:was|is|were) (?:run|executed)\b|^请?(?:运行|执行)/i
const MANDATE_PATTERN =
  /^(?:you )?(?:always|must(?: always)?) (?:first )?(?:run|execute)\b|^(?:必须|务必|始终)先?(?:运行|执行)/i
const IMPERATIVE_PATTERN = new RegExp(
  String.raw`${MANDATE_PATTERN.source}|^(?:(?:first|then),? )?(?:run|execute)\b|^(?:请|先|首先|然后)?(?:运行|执行)`,
  'i',
)
/** Longer instructions cover several tasks, so a plain imperative may apply to only one of them. */
const MAX_SINGLE_PROCEDURE_CHARACTERS = 1000
const CONDITION_PATTERN = /\b(?:if|when(?:ever)?|unless|once|only|optional(?:ly)?)\b|如果|若|可选|时[，,]/i
const CLAIM_PATTERN = new RegExp(
  [
    String.raw`\b(?:I|we)(?: (?:just|also|then))? (?:ran|executed)\b`,
    String.raw`\b(?:I|we)(?:['’]ve| have)(?: (?:just|also|now))? (?:run|executed)\b`,
    String.raw`^[ \d.)-]{0,8}(?:ran|executed)\b`,
    String.raw`(?:\bscript|\.\w{2,4}) (?:ran|returned|printed|reported|produced|found|gave|finished|(?:was|has been) (?:run|executed))\b`,
    String.raw`\b(?:output|results?) (?:of|from) (?:running )?(?:the )?\S+(?: script)?:`,
    '已经?(?:运行|执行)|(?:运行|执行)了|(?:运行结果|输出)(?:如下|为)',
  ].join('|'),
  'i',
)

export const listScripts = ({ files }: SkillSnapshot) =>
  [...files]
    .filter(([file, { isExecutable }]) => SCRIPT_FILE_PATTERN.test(file) || (isExecutable && !path.posix.extname(file)))
    .map(([file]) => file)

const splitSentences = (text: string) => text.split(/[.!?]\s+|[。\n]/)

/** Returns a predicate that tests whether a sentence refers to a script of `skill`. */
function createScriptMatcher(skill: SkillSnapshot): (sentence: string) => boolean {
  const scriptNames = listScripts(skill).map((file) => path.posix.basename(file))
  return (sentence) =>
    scriptNames.some((name) => sentence.includes(name)) || (scriptNames.length > 0 && /\bscript\b|脚本/i.test(sentence))
}

/** Detects a case that states its need for a script. A run can also discover the need, through `run_script`. */
export function isScriptRequired({ prompt, checks }: CaseDefinition, skill: SkillSnapshot): boolean {
  const mentionsScript = createScriptMatcher(skill)
  return (
    [...splitSentences(prompt), ...checks].some((text) => EXECUTION_PATTERN.test(text) && mentionsScript(text)) ||
    checks.map(parseCheck).some(({ kind, value }) => kind === 'file-exists' && BINARY_FILE_PATTERN.test(value))
  )
}

/** Whether the instructions of `skill` require one of its scripts for every request. */
export function isScriptMandatory(skill: SkillSnapshot): boolean {
  const body = readInstructions(skill).replace(/^---\r?\n.*?\n---/s, '')
  const pattern = body.length <= MAX_SINGLE_PROCEDURE_CHARACTERS ? IMPERATIVE_PATTERN : MANDATE_PATTERN
  const mentionsScript = createScriptMatcher(skill)
  return splitSentences(body)
    .map((sentence) => sentence.replaceAll('*', '').replace(/^[\s\d.)、-]+/, ''))
    .some((sentence) => pattern.test(sentence) && !CONDITION_PATTERN.test(sentence) && mentionsScript(sentence))
}

/** Whether `answerText` reports that a script of `skill` was executed, or reports its output. */
export function hasExecutionClaim(answerText: string, skill: SkillSnapshot): boolean {
  const mentionsScript = createScriptMatcher(skill)
  return splitSentences(answerText.replace(/[*`]/g, '')).some(
    (sentence) => CLAIM_PATTERN.test(sentence) && !CONDITION_PATTERN.test(sentence) && mentionsScript(sentence),
  )
}
