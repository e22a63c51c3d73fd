import path from 'node:path'
import { isPortableRelativePath, MAX_FILE_CHARACTERS, type TextFile } from '../../../shared/evaluation/case.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { parseToolInput, type FunctionTool, type ToolCall } from '../../../shared/trigger-tests/model-messages.ts'
import type { AnswerTask } from './answer-runner.ts'
import { decodeText, type FileContent } from './skill-files.ts'

export const MAX_OUTPUT_FILES = 20
export const MAX_READ_BYTES = 200_000

/** The same on both sides, so that the baseline is not handicapped. */
export const WORKSPACE_TOOLS: readonly FunctionTool[] = [
  { name: 'read_file', description: 'Reads a text file by its relative path.', parameters: ['path'] },
  {
    name: 'write_file',
    description: 'Saves a text file for the user. Use it only when a file is asked for.',
    parameters: ['path', 'content'],
  },
  {
    name: 'run_script',
    description:
      'Reports that the request cannot be completed without running a script or command, and ends the task without an answer. Never use it for work that you can do yourself.',
    parameters: ['command'],
  },
]

const EXECUTION_TOOL_PATTERN = /(?<!tran|de|sub|manu)script|bash|shell|exec|python|command|terminal|interpreter/i

/** Returns the text of `content` without its secrets, or undefined if it is not text. */
export function readRedactedText(name: string, content: FileContent): string | undefined {
  const bytes = redactFile(name, content.read())
  return bytes && decodeText(bytes)
}

/** The files of one run. A path is only a key into maps in memory, so no tool call reaches the file system. */
export class Workspace {
  readonly openedSkillFiles = new Set<string>()
  private readonly task: AnswerTask
  private readonly outputs = new Map<string, string>()

  constructor(task: AnswerTask) {
    this.task = task
  }

  listOutputFiles(): TextFile[] {
    return [...this.outputs].map(([name, text]) => ({ name, text }))
  }

  /** Returns the tool's result for the model. Throws `UserFacingError` if the run cannot be measured. */
  executeCall(call: ToolCall): string {
    if (EXECUTION_TOOL_PATTERN.test(call.tool)) throw new UserFacingError('evaluation.cause.needsScript')
    if (!WORKSPACE_TOOLS.some(({ name }) => name === call.tool)) return 'Error: there is no such tool.'
    const { path: requestedPath, content } = parseToolInput(call) ?? {}
    if (typeof requestedPath !== 'string') return 'Error: "path" must be a string.'
    const name = path.posix.normalize(requestedPath.replaceAll('\\', '/'))
    if (call.tool === 'read_file') return this.readFile(name)
    return typeof content === 'string' ? this.writeFile(name, content) : 'Error: "content" must be a string.'
  }

  private readFile(requestedName: string): string {
    const { inputs, skill } = this.task
    const output = this.outputs.get(requestedName)
    if (output !== undefined) return output
    // Instructions often prefix a path with the skill's directory, or with a variable such as `{baseDir}`.
    const [name = requestedName] = [...inputs.keys(), ...(skill?.files.keys() ?? [])]
      .filter((file) => `/${requestedName}`.endsWith(`/${file}`))
      .sort((a, b) => b.length - a.length)
    const content = inputs.get(name) ?? skill?.files.get(name)
    if (!content) return 'Error: there is no such file.'
    if (content.size > MAX_READ_BYTES)
      throw new UserFacingError('evaluation.cause.fileTooLarge', { file: name, limit: MAX_READ_BYTES / 1000 })
    this.openedSkillFiles.add(name)
    return readRedactedText(name, content) ?? 'Error: this file cannot be read as text.'
  }

  private writeFile(name: string, content: string): string {
    const otherFiles = this.listOutputFiles().filter((file) => file.name !== name)
    const toPrefix = (file: string) => `${file.toLowerCase()}/`
    const hasConflict = otherFiles.some(
      (file) => toPrefix(file.name).startsWith(toPrefix(name)) || toPrefix(name).startsWith(toPrefix(file.name)),
    )
    if (!isPortableRelativePath(name) || hasConflict) return 'Error: use a new, relative path such as "report.md".'
    const totalLength = otherFiles.reduce((sum, { text }) => sum + text.length, content.length)
    if (otherFiles.length >= MAX_OUTPUT_FILES || totalLength > MAX_FILE_CHARACTERS)
      throw new UserFacingError('evaluation.cause.outputTooLarge', {
        limit: MAX_OUTPUT_FILES,
        length: MAX_FILE_CHARACTERS,
      })
    this.outputs.set(name, content)
    return 'Saved.'
  }
}
