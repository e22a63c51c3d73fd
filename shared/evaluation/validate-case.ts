import { createMessage, type Message } from '../messages/message.ts'
import {
  isPortableRelativePath,
  MAX_CHECK_CHARACTERS,
  MAX_CHECKS,
  MAX_FILE_CHARACTERS,
  MAX_INPUT_FILES,
  MAX_TEXT_CHARACTERS,
  type CaseDefinition,
} from './case.ts'
import { compilePattern, parseCheck } from './check.ts'

function hasInvalidPattern(check: string): boolean {
  const { kind, value } = parseCheck(check)
  try {
    if (kind === 'matches') compilePattern(value)
    return false
  } catch {
    return true
  }
}

export function findCaseError({ prompt, files, checks, reference = '' }: CaseDefinition): Message | undefined {
  if (!prompt.trim()) return createMessage('evaluation.case.noPrompt')
  if (Math.max(prompt.length, reference.length) > MAX_TEXT_CHARACTERS)
    return createMessage('evaluation.case.tooLong', { limit: MAX_TEXT_CHARACTERS })
  if (checks.length === 0 && !reference) return createMessage('evaluation.case.noChecks')
  if (checks.length > MAX_CHECKS || checks.some((check) => check.length > MAX_CHECK_CHARACTERS))
    return createMessage('evaluation.case.tooManyChecks', { limit: MAX_CHECKS, length: MAX_CHECK_CHARACTERS })
  const invalidCheck = checks.find(hasInvalidPattern)
  if (invalidCheck) return createMessage('evaluation.case.badPattern', { pattern: parseCheck(invalidCheck).value })
  const invalidFile = files.find(({ name }) => !isPortableRelativePath(name))
  if (invalidFile) return createMessage('evaluation.case.badInput', { file: invalidFile.name })
  if (
    files.length > MAX_INPUT_FILES ||
    files.reduce((sum, { text = '' }) => sum + text.length, 0) > MAX_FILE_CHARACTERS
  )
    return createInputLimitMessage()
  return undefined
}

export const createInputLimitMessage = () =>
  createMessage('evaluation.case.inputsTooLarge', { limit: MAX_INPUT_FILES, length: MAX_FILE_CHARACTERS })
