import { getFullText, stripReasoning, type Answer } from '../../../shared/evaluation/answer.ts'
import { MAX_FILE_CHARACTERS } from '../../../shared/evaluation/case.ts'
import { findPrice, type Price } from '../../../shared/evaluation/prices.ts'
import { createInputLimitMessage } from '../../../shared/evaluation/validate-case.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { addUsage, estimateTokens, ZERO_USAGE } from '../../../shared/skill/tokens.ts'
import { createToolTurn, getPromptText } from '../../../shared/trigger-tests/model-messages.ts'
import type { ModelPrompt, ToolTurn } from '../../../shared/trigger-tests/model-messages.ts'
import { MESSAGE_BY_FINISH_REASON, TOOL_CALL_MARKUP } from '../../../shared/trigger-tests/parse-reply.ts'
import { formatModelLabel } from '../../../shared/trigger-tests/providers.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import type { CallOptions } from '../../llm/queue.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'
import type { AnswerRunner, AnswerTask } from './answer-runner.ts'
import { hasExecutionClaim, listScripts } from './script-need.ts'
import { decodeText, readInstructions, type FileContent, type FileMap, type SkillSnapshot } from './skill-files.ts'
import { MAX_READ_BYTES, readRedactedText, Workspace, WORKSPACE_TOOLS } from './workspace.ts'

const MAX_TURNS = 12
const MAX_REPLY_TOKENS = 8000
const MAX_LISTED_FILES = 200
/** A character takes at most four bytes. */
const MAX_INPUT_BYTES = 4 * MAX_FILE_CHARACTERS
export const EXPECTED_ANSWER_TOKENS = 800

const BASE_INSTRUCTIONS =
  'You are a helpful assistant. Complete the request of the user. Your final reply, with any files that you save, is all that the user receives.'
const SCRIPT_INSTRUCTIONS =
  'If the skill has you run one of its scripts for this request, call run_script. Never imitate a script or invent its output.'

const listSupportingFiles = ({ files }: SkillSnapshot) => [...files.keys()].filter((file) => file !== SKILL_FILE_NAME)

/** The documents that the instructions mention by path. */
export function listReferences(skill: SkillSnapshot): string[] {
  const instructions = readInstructions(skill)
  return listSupportingFiles(skill).filter((file) => /\.(md|txt)$/i.test(file) && instructions.includes(file))
}

export const formatFile = ([name, content]: readonly [string, FileContent]) =>
  `<file path="${name}">\n${readRedactedText(name, content) ?? ''}\n</file>`

/** Without `read_file`, a skill whose rules are in its references would otherwise be tested without them. */
function formatReferences(skill: SkillSnapshot): string[] {
  const names = new Set(listReferences(skill))
  const references = [...skill.files].filter(([name]) => names.has(name))
  if (references.reduce((total, [, { size }]) => total + size, 0) > MAX_READ_BYTES)
    throw new UserFacingError('evaluation.cause.referencesTooLarge', { limit: MAX_READ_BYTES / 1000 })
  return references.map(formatFile)
}

function formatSkill(skill: SkillSnapshot, hasTools: boolean): string[] {
  const instructions = `This skill is loaded for the request. Follow it, without mentioning it.\n<skill>\n${readInstructions(skill)}\n</skill>`
  if (!hasTools) return [instructions, ...formatReferences(skill)]
  const files = [...new Set([...listReferences(skill), ...listSupportingFiles(skill)])].slice(0, MAX_LISTED_FILES)
  return [
    instructions,
    ...(files.length > 0 ? [`The files of the skill, which read_file opens:\n${files.join('\n')}`] : []),
    ...(listScripts(skill).length > 0 ? [SCRIPT_INSTRUCTIONS] : []),
  ]
}

/** The instructions and the inputs are in the prompt itself, so they reach a model that calls no tool. */
export function createAnswerPrompt({ prompt, inputs, skill }: AnswerTask, hasTools: boolean): ModelPrompt {
  return {
    system: [BASE_INSTRUCTIONS, ...(skill ? formatSkill(skill, hasTools) : [])].join('\n\n'),
    request: [prompt, ...[...inputs].map(formatFile)].join('\n\n'),
    functions: hasTools ? WORKSPACE_TOOLS : undefined,
    maxReplyTokens: MAX_REPLY_TOKENS,
    allowsMasksInReply: true,
  }
}

function isUnparsedToolCall(text: string): boolean {
  const jsonCallPattern = /^(?:```\w*\s*)?[[\s]*\{\s*"(?:name|tool)":\s*"(?:read_file|write_file|run_script)"/
  return text.search(TOOL_CALL_MARKUP) === 0 || text.endsWith('</tool_call>') || jsonCallPattern.test(text)
}

function listUnopenedReferences({ skill }: AnswerTask, { openedSkillFiles }: Workspace): Message[] {
  const files = skill ? listReferences(skill).filter((file) => !openedSkillFiles.has(file)) : []
  return files.length > 0 ? [createMessage('evaluation.observation.unopened', { files })] : []
}

/** Runs a case through a provider's API, with tools that read and write in memory. */
export class ProviderRunner implements AnswerRunner {
  readonly id: string
  readonly label: string
  readonly concurrency: number
  readonly price?: Price
  readonly canRunScripts = false
  protected readonly model: Model
  private supportsTools = true

  constructor(model: Model) {
    this.model = model
    this.id = computeJsonHash([model.choice, BASE_INSTRUCTIONS, SCRIPT_INSTRUCTIONS, WORKSPACE_TOOLS])
    this.label = formatModelLabel(model.choice)
    this.concurrency = model.queue.concurrency
    this.price = findPrice(model.choice)
  }

  findInputError(inputs: FileMap): Message | undefined {
    let totalLength = 0
    for (const [file, content] of inputs) {
      if (content.size > MAX_INPUT_BYTES) return createInputLimitMessage()
      const text = decodeText(content.read())
      if (text === undefined) return createMessage('evaluation.cause.notText', { file })
      totalLength += text.length
    }
    return totalLength > MAX_FILE_CHARACTERS ? createInputLimitMessage() : undefined
  }

  /** Assumes that a skill with references takes a second turn to read one of them. */
  estimateUsage(task: AnswerTask) {
    const { skill } = task
    const referenceSizes = skill ? listReferences(skill).map((file) => skill.files.get(file)?.size ?? 0) : []
    const calls = referenceSizes.length > 0 ? 2 : 1
    const promptText = getPromptText(createAnswerPrompt(task, true))
    const inputTokens = calls * estimateTokens(promptText).expected + Math.ceil(Math.max(0, ...referenceSizes) / 4)
    return { usage: { ...ZERO_USAGE, calls, inputTokens, outputTokens: EXPECTED_ANSWER_TOKENS }, maxCalls: MAX_TURNS }
  }

  /** A server that rejects tools gets the prompt without them, on both sides. */
  async produceAnswer(task: AnswerTask, options: CallOptions): Promise<Answer> {
    try {
      if (this.supportsTools) return await this.runTurns(task, true, options)
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.reason.id !== 'model.noTools') throw error
      this.supportsTools = false
    }
    return this.runTurns(task, false, options)
  }

  private async runTurns(task: AnswerTask, hasTools: boolean, options: CallOptions): Promise<Answer> {
    const startMs = performance.now()
    const prompt = createAnswerPrompt(task, hasTools)
    const workspace = new Workspace(task)
    const toolTurns: ToolTurn[] = []
    let usage = ZERO_USAGE
    while (toolTurns.length < MAX_TURNS) {
      const reply = await this.model.sendPrompt({ ...prompt, toolTurns }, options)
      usage = addUsage(usage, reply.usage)
      if (reply.finishReason !== 'done') throw new UserFacingError(MESSAGE_BY_FINISH_REASON[reply.finishReason])
      if (reply.calls.length > 0) {
        toolTurns.push(createToolTurn(reply, (call) => workspace.executeCall(call)))
        continue
      }
      const files = workspace.listOutputFiles()
      const text = stripReasoning(reply.text)
      if (!text && files.length === 0) throw new UserFacingError('trial.empty')
      if (isUnparsedToolCall(text)) throw new UserFacingError('evaluation.cause.callAsText')
      if (task.skill && hasExecutionClaim(getFullText({ text, files }), task.skill))
        throw new UserFacingError('evaluation.cause.claimedExecution')
      const observations = hasTools
        ? listUnopenedReferences(task, workspace)
        : [createMessage('evaluation.observation.noTools')]
      return { text, files, usage, durationMs: Math.round(performance.now() - startMs), observations }
    }
    throw new UserFacingError('evaluation.cause.tooManyTurns', { limit: MAX_TURNS })
  }
}
