import path from 'node:path'
import type { Answer } from '../../../shared/evaluation/answer.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { estimateTokens, ZERO_USAGE } from '../../../shared/skill/tokens.ts'
import { formatModelLabel } from '../../../shared/trigger-tests/providers.ts'
import { MAX_TURNS } from '../../llm/agents/sandbox/driver.ts'
import { SandboxedAgent, type AgentReply, type SandboxLimits } from '../../llm/agents/sandbox/sandboxed-agent.ts'
import { readAgentUserSettings } from '../../llm/agents/user-settings.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import type { CallOptions } from '../../llm/queue.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'
import { AgentWorkspace, INPUT_DIRECTORY, SKILL_DIRECTORY } from './agent-workspace.ts'
import type { AnswerRunner, AnswerTask } from './answer-runner.ts'
import { EXPECTED_ANSWER_TOKENS } from './provider-runner.ts'
import { listScriptObservations } from './script-observations.ts'
import { readInstructions } from './skill-files.ts'

const DEFAULT_LIMITS: SandboxLimits = { timeoutSeconds: 600, maxCommands: MAX_TURNS }
/** Codex takes the instructions as one argument, which Linux limits to 128 KiB. */
const MAX_INSTRUCTION_KILOBYTES = 120
/** An agent's own system prompt and tool definitions, which every call repeats. */
const AGENT_PROMPT_TOKENS = 10_000
const EXPECTED_CALLS = 4

const BASE_INSTRUCTIONS =
  'Complete the request of the user, who cannot answer questions. There is no network. Save requested files in the working directory, and temporary files in $TMPDIR. Your final reply, with those files, is all that the user receives.'

/**
 * The skill is loaded as text. Installing it would let its front matter grant tools and add hooks, and would make the
 * answer depend on whether it is picked.
 */
function createInstructions({ inputs, skill }: AnswerTask, workDirectory: string): string {
  const skillDirectory = path.join(workDirectory, SKILL_DIRECTORY)
  const inputPaths = [...inputs.keys()].map((name) => `${INPUT_DIRECTORY}/${name}`)
  const skillText =
    skill && maskSecrets(readInstructions(skill)).replaceAll('${CLAUDE_SKILL_DIR}', () => skillDirectory)
  return [
    BASE_INSTRUCTIONS,
    inputPaths.length > 0 && `The user attached these files:\n${inputPaths.join('\n')}`,
    skillText &&
      `This skill is loaded for the request. Follow it, without mentioning it. Its paths are relative to ${skillDirectory}.\n<skill>\n${skillText}\n</skill>`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

function createAnswer(
  { skill }: AnswerTask,
  workspace: AgentWorkspace,
  workDirectory: string,
  reply: AgentReply,
): Answer {
  // The temporary path differs between runs, and the skill's directory would tell the judge which side it grades.
  const stripPaths = (text: string) => text.replaceAll(`${workDirectory}/`, '').replaceAll(`${SKILL_DIRECTORY}/`, '')
  const files = workspace
    .readOutputFiles(reply.outputDirectory)
    .map(({ name, text }) => ({ name, text: stripPaths(text) }))
  const text = stripPaths(reply.text).trim()
  if (!text && files.length === 0) throw new UserFacingError('trial.empty')
  for (const record of reply.activity.commands.values()) {
    record.command = stripPaths(record.command)
    record.outputTail = stripPaths(record.outputTail)
  }
  const observations = skill ? listScriptObservations(skill, reply.activity) : []
  const { withheldFiles, binaryFiles } = workspace
  if (withheldFiles.length > 0)
    observations.push(createMessage('sandbox.observation.withheld', { files: withheldFiles }))
  if (binaryFiles.length > 0) observations.push(createMessage('sandbox.observation.binary', { files: binaryFiles }))
  return { text, files, usage: reply.usage, durationMs: reply.durationMs, observations }
}

/** Runs a case through the installed Claude Code or Codex, scripts included, under that agent's sandbox. */
export class AgentRunner implements AnswerRunner {
  readonly id: string
  readonly label: string
  readonly concurrency: number
  readonly canRunScripts = true
  private readonly model: Model
  private readonly allowsScripts: boolean
  private readonly agent: SandboxedAgent

  constructor(model: Model, allowsScripts: boolean, limits: Partial<SandboxLimits> = {}) {
    const { choice, host } = model
    this.model = model
    this.allowsScripts = allowsScripts
    this.agent = new SandboxedAgent(choice, host, { ...DEFAULT_LIMITS, ...limits })
    // A baseline from the model that the agent used earlier must not be reused.
    this.id = computeJsonHash([
      choice,
      choice.model || readAgentUserSettings(choice.provider, host).model || '',
      BASE_INSTRUCTIONS,
    ])
    this.label = formatModelLabel(choice)
    this.concurrency = model.queue.concurrency
  }

  /** An agent opens its inputs itself, so they may be binary. */
  findInputError(): undefined {
    return undefined
  }

  estimateUsage(task: AnswerTask) {
    const promptTokens = AGENT_PROMPT_TOKENS + estimateTokens(createInstructions(task, '') + task.prompt).expected
    const usage = {
      ...ZERO_USAGE,
      calls: EXPECTED_CALLS,
      inputTokens: EXPECTED_CALLS * promptTokens,
      outputTokens: EXPECTED_ANSWER_TOKENS,
    }
    return { usage, maxCalls: DEFAULT_LIMITS.maxCommands }
  }

  async produceAnswer(task: AnswerTask, options: CallOptions): Promise<Answer> {
    if (!this.allowsScripts) throw new ModelFailure('fatal', 'sandbox.consent.missing', { agent: this.label })
    if (Buffer.byteLength(JSON.stringify(createInstructions(task, ''))) > MAX_INSTRUCTION_KILOBYTES * 1000)
      throw new UserFacingError('sandbox.run.instructionsTooLarge', { limit: MAX_INSTRUCTION_KILOBYTES })
    const workspace = new AgentWorkspace()
    const prepareWorkspace = (workDirectory: string) => {
      workspace.writeFiles(workDirectory, task)
      return createInstructions(task, workDirectory)
    }
    const collectResult = (workDirectory: string, reply: AgentReply) =>
      createAnswer(task, workspace, workDirectory, reply)
    const sandboxTask = { request: maskSecrets(task.prompt), prepareWorkspace, collectResult }
    return this.model.queue.run(() => this.agent.runTask(sandboxTask, options.signal), options)
  }
}
