import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../support/backend.ts'
import { createSkillMarkdown, writeTree } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

/** Maps each stored file to a request that reads it. */
const REQUESTS_BY_FILE = {
  'models.json': ({ invokeRequest }) => invokeRequest('getModelStatus'),
  'tests/suites.json': ({ invokeRequest }) => invokeRequest('getTestsView'),
  'tests/results.json': ({ invokeRequest }) => invokeRequest('getTestsView'),
  'sharing.json': ({ invokeRequest }) => invokeRequest('listLabels'),
  'usage.json': ({ invokeRequest, getSkillId }) => invokeRequest('getSkillUsage', { skillId: getSkillId('a') }),
  'drafts/a.json': ({ invokeRequest }) => invokeRequest('listDrafts'),
  'reviews.json': ({ invokeRequest }) => invokeRequest('getReviewStatus'),
  'clashes.json': async ({ services }) => (await services.getClashService()).listResults({}),
  'either-is-fine.json': ({ invokeRequest, getSkillId }) =>
    invokeRequest('setOverlapAccepted', { skillIds: [getSkillId('a'), getSkillId('b')], isAccepted: true }),
}

describe.each(['', '{"version":1,"cut', 'null', '\0\0\0\0', '{"version":1}'])(
  'with file content %j',
  (corruptContent) => {
    test.each(Object.keys(REQUESTS_BY_FILE))(
      '%s is quarantined with one notice, and the request succeeds',
      async (file) => {
        const environment = createTemporaryEnvironment({
          '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Drafts letters.'),
          '.claude/skills/b/SKILL.md': createSkillMarkdown('b', 'Plans meals.'),
        })
        writeTree(environment.host.dataDir, { [file]: corruptContent })
        const app = createTestBackend(environment)
        onTestFinished(app.close)
        await REQUESTS_BY_FILE[file](app)
        const notices = app.events.filter(({ name }) => name === 'noticePosted').map(({ payload }) => payload)
        expect(notices).toMatchObject([{ id: 'store.damaged', values: { file: path.basename(file) } }])
        expect(fs.readFileSync(notices[0].values.kept, 'utf8')).toBe(corruptContent)
      },
    )
  },
)
