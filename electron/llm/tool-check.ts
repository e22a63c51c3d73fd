import { UserFacingError } from '../../shared/messages/message.ts'
import { createOpenModePrompt } from '../../shared/trigger-tests/skill-prompt.ts'
import { parseReply } from '../../shared/trigger-tests/parse-reply.ts'
import type { Model } from './model.ts'

const MAX_ATTEMPTS = 3
/** A synthetic skill, so that the check sends no user data. */
const PROBE_PROMPT = createOpenModePrompt([
  { name: 'lighthouse-log', description: "Writes an entry in a lighthouse keeper's log. Use for every log entry." },
])
const PROBE_REQUEST = "Use the lighthouse-log skill to write tonight's entry in the lighthouse keeper's log."

/** Throws if `model` never calls the skill tool, because every skill would then appear not to trigger. */
export async function checkToolCalls(model: Model, signal: AbortSignal): Promise<void> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const parsedReply = parseReply(
      await model.sendPrompt({ ...PROBE_PROMPT.prompt, request: PROBE_REQUEST }, { signal }),
      PROBE_PROMPT,
    )
    if (parsedReply.kind === 'picked' && parsedReply.names.length > 0) return
  }
  throw new UserFacingError('model.neverCalls')
}
