import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

test('a SKILL.md symlink into a renamed skill is retargeted, and undo restores its target', async () => {
  const text = createSkillMarkdown('meals', 'Plans meals.')
  const environment = createTemporaryEnvironment({
    '.agents/skills/meals/SKILL.md': text,
    '.claude/skills/food/SKILL.md': { link: '.agents/skills/meals/SKILL.md' },
  })
  const { applyRequest, getSkillId, close } = createTestBackend(environment)
  onTestFinished(close)
  const undo = await applyRequest('previewSkillRename', { skillId: getSkillId('meals'), name: 'menus' })
  expect(environment.read('.claude/skills/food/SKILL.md')).toContain('name: menus')
  await undo()
  expect(environment.read('.claude/skills/food/SKILL.md')).toBe(text)
})
