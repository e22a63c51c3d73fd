import { createMessage, type Message } from '../../../shared/messages/message.ts'
import type { AnswerRunner } from './answer-runner.ts'
import { listScripts } from './script-need.ts'
import type { SkillSnapshot } from './skill-files.ts'

const MAX_NAMED_SCRIPTS = 10

/** Names what `runner` may execute on any of `sides`. Undefined if it executes nothing. */
export function createConsentNotice(
  runner: AnswerRunner,
  sides: readonly (SkillSnapshot | undefined)[],
): Message | undefined {
  if (!runner.canRunScripts) return undefined
  const scripts = [...new Set(sides.flatMap((skill) => (skill ? listScripts(skill) : [])))]
  const values = { files: scripts.slice(0, MAX_NAMED_SCRIPTS), count: scripts.length }
  const subject =
    scripts.length === 0
      ? createMessage('sandbox.consent.noScripts')
      : createMessage(
          scripts.length > MAX_NAMED_SCRIPTS ? 'sandbox.consent.manyScripts' : 'sandbox.consent.scripts',
          values,
        )
  return createMessage('sandbox.consent.notice', { agent: runner.label, subject })
}
