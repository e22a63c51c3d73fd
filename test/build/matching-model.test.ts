import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { addMatchingModel } from '../../build/matching-model.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'

test.each([
  [200, 'is not the file'],
  [403, 'status 403'],
])('falls back to a lexical-only build when the hub responds %i with the wrong content', async (status, cause) => {
  const environment = createTemporaryEnvironment({ dist: { folder: true } })
  const hubServer = http.createServer((_, response) => response.writeHead(status).end('{}')).listen(0, '127.0.0.1')
  await once(hubServer, 'listening')
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hubServer.address() as any).port}`)
  vi.stubEnv('SKILLDESK_MODEL_CACHE', environment.path('cache'))
  const consoleError = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => {
    hubServer.close()
    vi.unstubAllEnvs()
    consoleError.mockRestore()
  })

  await addMatchingModel(environment.path('dist'))
  expect(consoleError).toHaveBeenLastCalledWith(expect.stringMatching(`words alone.*${cause}`))
  expect([...fs.readdirSync(environment.path('dist')), ...fs.readdirSync(environment.path('cache'))]).toEqual([])
})
