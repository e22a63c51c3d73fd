import path from 'node:path'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import type { AgentActivity, CommandRecord } from '../../llm/agents/sandbox/driver.ts'
import { truncateErrorDetail } from '../../llm/failure.ts'
import { listReferences } from './provider-runner.ts'
import { listScripts } from './script-need.ts'
import { decodeText, type SkillSnapshot } from './skill-files.ts'

/** About 5,000 tokens, the size that the specification recommends for a whole SKILL.md. */
const FLOOD_CHARACTERS = 20_000
/** These read a script without running it. */
const READER_PATTERN = /^\s*(cat|sed|head|tail|grep|rg|nl|wc|ls|find|file|stat|test|\[|chmod|cp|echo)\s/
const RECURSIVE_READ_PATTERN = /\b(rg|xargs)\b|\bgrep\b.*\s-\w*[rR]|-exec\b/

const splitWords = (command: string) => command.split(/[\s'"`;&|()<>=\\]+/)

function listExecutedScripts(command: string, scripts: readonly string[]): string[] {
  const executedSegments = command.split(/[;&|\n]/).filter((segment) => !READER_PATTERN.test(segment))
  const names = new Set(executedSegments.flatMap(splitWords).map((word) => path.posix.basename(word)))
  return scripts.filter((script) => names.has(path.posix.basename(script)))
}

/** A file that a glob, a recursive search or an executed script may have read is not reported. */
function listUnopenedReferences(skill: SkillSnapshot, { commands, readPaths }: AgentActivity): string[] {
  const commandLines = [...commands.values()].map(({ command }) => command)
  if (commandLines.some((command) => RECURSIVE_READ_PATTERN.test(command))) return []
  const executedScripts = new Set(commandLines.flatMap((command) => listExecutedScripts(command, listScripts(skill))))
  const scriptTexts = [...executedScripts].map((script) =>
    decodeText(skill.files.get(script)?.read() ?? new Uint8Array()),
  )
  const accessText = [...commandLines, ...readPaths, ...scriptTexts].join('\n')
  const globs = commandLines
    .flatMap(splitWords)
    .filter((word) => /[*{]/.test(word))
    .map((word) => path.posix.basename(word))
  return listReferences(skill).filter((file) => {
    const name = path.posix.basename(file)
    return !accessText.includes(name) && !globs.some((glob) => path.posix.matchesGlob(name, glob))
  })
}

function listCommandObservations({ exitCode, outputLength, outputTail }: CommandRecord, command: string): Message[] {
  const detail = truncateErrorDetail(outputTail.trim().split('\n').at(-1) ?? '', maskSecrets)
  return [
    exitCode === undefined && createMessage('sandbox.observation.hung', { command }),
    exitCode && createMessage('sandbox.observation.failed', { command, code: exitCode, detail }),
    outputLength > FLOOD_CHARACTERS && createMessage('sandbox.observation.flooded', { command, length: outputLength }),
  ].filter((message) => typeof message === 'object')
}

export const isScriptProblem = ({ id }: Message) => /^sandbox\.observation\.(failed|hung|flooded)$/.test(id)

/** Reports the commands that ran a script of `skill` and failed, hung or flooded the context, and unopened references. */
export function listScriptObservations(skill: SkillSnapshot, activity: AgentActivity): Message[] {
  const scripts = listScripts(skill)
  const observations = [...activity.commands.values()]
    .filter(({ command }) => listExecutedScripts(command, scripts).length > 0)
    .flatMap((record) => listCommandObservations(record, truncateErrorDetail(record.command, maskSecrets)))
  const files = listUnopenedReferences(skill, activity)
  if (files.length > 0) observations.push(createMessage('evaluation.observation.unopened', { files }))
  return [...new Map(observations.map((message) => [JSON.stringify(message), message])).values()]
}
