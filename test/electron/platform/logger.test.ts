import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Logger } from '../../../electron/platform/logger.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { createTestBackend } from '../../support/backend.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const readEntries = (logger) =>
  fs
    .readFileSync(logger.file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

test('logs stack frames and causes, but no message, message value or directory', () => {
  const logger = new Logger(createTemporaryEnvironment().host.dataDir)
  function parsePrivateText() {
    const cause = new UserFacingError('error.unexpected', { detail: 'PRIVATE' })
    return new SyntaxError('Unexpected token in\n    at PRIVATE (skill text)', { cause })
  }
  logger.logError('openFile', parsePrivateText())
  logger.logError('openFile', 'PRIVATE')

  const [{ operation, error }] = readEntries(logger)
  expect(operation).toBe('openFile')
  expect(error).toMatchObject({ type: 'SyntaxError', cause: { code: 'error.unexpected' } })
  expect(error.stack[0]).toMatch(/^parsePrivateText \(logger\.test\.ts:\d+:\d+\)$/)
  const text = fs.readFileSync(logger.file, 'utf8')
  expect(text).not.toContain('PRIVATE')
  expect(text).not.toContain(process.cwd())
})

test('rotates the log, so that it stays bounded', () => {
  const logger = new Logger(createTemporaryEnvironment().host.dataDir)
  logger.logError('first', new Error())
  fs.appendFileSync(logger.file, ' '.repeat(1_000_000))
  logger.logError('second', new Error())
  expect(readEntries(logger).map(({ operation }) => operation)).toEqual(['second'])
  expect(fs.readFileSync(`${logger.file}.1`, 'utf8')).toContain('"first"')
})

test('does not throw if the data directory is unwritable', () => {
  const environment = createTemporaryEnvironment({ file: '' })
  expect(() => new Logger(environment.path('file')).logError('openFile', new Error())).not.toThrow()
})

test('a request that fails unexpectedly is logged under its name', async () => {
  const environment = createTemporaryEnvironment()
  const backend = createTestBackend(environment, { copyText: () => Promise.reject(new RangeError('PRIVATE')) })
  await expect(backend.invokeRequest('copyText', { text: 'PRIVATE' })).rejects.toThrow('error.unexpected')
  await backend.close()
  expect(readEntries(new Logger(environment.host.dataDir))).toMatchObject([
    { operation: 'copyText', error: { type: 'RangeError' } },
  ])
})
