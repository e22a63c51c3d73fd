import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { getLinePrefix, isInCodeBlock } from '../contents/links.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getSkillScripts, type Script } from '../texts.ts'

/** By name, or in a variable such as `${BUN_X}`. */
const INTERPRETER =
  /(?:\$\{?\w+\}?"?|\b(?:(?:ba|z)?sh|python[\d.]*|py|node|bun|deno|tsx|ruby|perl|pwsh|source|uv run|run --script))(?: -\S+)* ["']?\S*$/
/** The directory before a script's relative path: `./`, `{baseDir}/`, `<skill>/` or `$DIRECTORY/`. */
const DIRECTORY_PREFIX = /["']?(?:\.|\$?\{[^{}]*\}|<[^<>]*>|\$\w+)\/$/
const COMMAND_START = /(?:^\s*(?:\$ )?|(?:&&|\|\||;|\$\() ?)$/
const RUN_VERB = /(?:\b(?:run|execute|call)|运行|执行|调用)[:：]? ?`?$/i
/** The text after a path in a file listing. */
const LISTING_SUFFIX = /^(?:\s+(?:[-–—]+|→|<-|←)\s|[:：])/
const MAX_MENTIONS = 20

/**
 * Returns the offset in `doc.text` at which SKILL.md instructs the agent to run `file` without an interpreter. A mention
 * in prose, a link or a file listing is not an instruction.
 */
export function findDirectInvocation(doc: SkillDocument, { file, language }: Script): number | undefined {
  const { text, body } = doc
  const offsets: number[] = []
  let nextOffset = text.indexOf(file, text.length - body.length)
  while (nextOffset >= 0 && offsets.length < MAX_MENTIONS) {
    offsets.push(nextOffset)
    nextOffset = text.indexOf(file, nextOffset + file.length)
  }
  const mentions = offsets.map((offset) => ({
    offset,
    prefix: getLinePrefix(text, offset).slice(-120),
    suffix: text.slice(offset + file.length, offset + file.length + 300).split('\n', 1)[0] ?? '',
  }))
  const hasInterpreter = mentions.some(({ prefix }) => INTERPRETER.test(prefix))
  return mentions.find(({ offset, prefix, suffix }) => {
    if (INTERPRETER.test(prefix) || LISTING_SUFFIX.test(suffix)) return false
    const leadingText = prefix.replace(DIRECTORY_PREFIX, '')
    if (isInCodeBlock(doc, offset)) return COMMAND_START.test(leadingText)
    const hasDirectory = leadingText !== prefix
    if (leadingText.endsWith('`') && /^"? [^`]+`/.test(suffix)) return true
    if (COMMAND_START.test(leadingText)) return hasDirectory
    // "Run `tool.py`" names the script and leaves the interpreter to the agent.
    return RUN_VERB.test(leadingText) && (hasDirectory || (language === 'shell' && !hasInterpreter))
  })?.offset
}

/** Whether an agent runs the text at `offset` verbatim. For a script named in prose, it chooses the interpreter. */
function isLiteralCommand(doc: SkillDocument, { language }: Script, offset: number): boolean {
  const prefix = getLinePrefix(doc.text, offset)
  return isInCodeBlock(doc, offset) || DIRECTORY_PREFIX.test(prefix) || (language === 'shell' && RUN_VERB.test(prefix))
}

export const scriptNotExecutable: SkillRule = {
  id: 'script-not-executable',
  severity: 'warning',
  impact: 'execution',
  needs: 'file',
  description: 'SKILL.md starts a script directly, and the script has no permission to run. Not checked on Windows.',
  check(ruleContext) {
    const { skill, doc, context } = ruleContext
    if (context.platform === 'win32') return undefined
    const invocations = getSkillScripts(ruleContext)
      .filter(({ text, language }) => text.startsWith('#!') || language === 'shell')
      .flatMap((script) => {
        const offset = findDirectInvocation(doc, script)
        return offset === undefined
          ? []
          : [{ file: script.file, offset, isBlocking: isLiteralCommand(doc, script, offset) }]
      })
      .filter(({ file }) => context.files.getStats(skill, file)?.executable === false)
    const firstInvocation = invocations.find(({ isBlocking }) => isBlocking) ?? invocations[0]
    if (!firstInvocation) return undefined
    const nonExecutableFiles = invocations.map(({ file }) => file)
    const steps = nonExecutableFiles.map((file): ChangeStep => ({
      kind: 'set-executable',
      directory: skill.path,
      file,
      executable: true,
    }))
    const from = firstInvocation.offset
    return {
      impact: firstInvocation.isBlocking ? undefined : 'none',
      cause: 'file-mode',
      values: { files: formatTruncatedList(nonExecutableFiles) },
      range: { from, to: from + firstInvocation.file.length },
      automaticFix: { label: createMessage('check.fix.allowRunning'), steps },
    }
  },
}
