import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../support/backend.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createFirstReleaseEnvironment } from './released.ts'

test('the settings of 0.1.0 load without data loss, including a dismissal on a renamed skill', async () => {
  const environment = createFirstReleaseEnvironment()
  environment.write({ '.claude/skills/digest/SKILL.md': createSkillMarkdown('digest', 'Helps.') })
  const { services, invokeRequest, getSkillId, events, close } = createTestBackend(environment)
  onTestFinished(close)
  expect(services.getSettings().current).toMatchObject({
    language: 'zh',
    theme: 'dark',
    systemNotices: true,
    projects: [environment.path('work')],
    folders: [environment.path('shelf')],
  })
  expect(await invokeRequest('listDismissedFindings')).toMatchObject([
    { rule: 'description-vague', skillIds: [getSkillId('digest')] },
  ])
  expect(events.filter(({ name }) => name === 'noticePosted')).toEqual([])
})
