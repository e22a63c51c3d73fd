import { hasMask, maskSecrets } from '../../shared/secrets/mask.ts'
import { parseToolInput, type ModelPrompt, type ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import { ModelFailure } from './failure.ts'

/**
 * Returns `prompt` with secrets masked, safe to send off the host. Earlier tool calls are not masked, because they
 * contain only model output.
 */
export function maskPrompt(prompt: ModelPrompt): ModelPrompt {
  const { system, request, tool, skills, toolTurns } = prompt
  return {
    ...prompt,
    system: maskSecrets(system),
    request: maskSecrets(request),
    tool: tool && { ...tool, choices: tool.choices?.map(maskSecrets) },
    toolTurns: toolTurns?.map((turn) => ({
      ...turn,
      calls: turn.calls.map((call) => ({ ...call, result: maskSecrets(call.result) })),
    })),
    skills: skills?.map(({ name, description }) => ({
      name: maskSecrets(name),
      description: maskSecrets(description),
    })),
  }
}

/**
 * Maps a masked skill name in a tool call back to the name in `prompt`. Throws `ModelFailure` if generated text
 * contains a mask, because saving it would replace the user's text with mask characters.
 */
export function resolveMasks(
  reply: ModelResponse,
  { tool, skills = [], allowsMasksInReply }: ModelPrompt,
): ModelResponse {
  if (allowsMasksInReply) return reply
  if (!tool) {
    if (hasMask(reply.text.split('</think>').at(-1) ?? '')) throw new ModelFailure('fatal', 'secret.maskInReply')
    return reply
  }
  const calls = reply.calls.map((call) => {
    const selectedName = parseToolInput(call)?.[tool.field]
    const skill =
      typeof selectedName === 'string' &&
      hasMask(selectedName) &&
      skills.find(({ name }) => maskSecrets(name) === selectedName)
    return skill ? { ...call, input: JSON.stringify({ [tool.field]: skill.name }) } : call
  })
  return { ...reply, calls }
}
