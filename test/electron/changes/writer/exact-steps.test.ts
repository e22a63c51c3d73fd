import fs from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { requireCapabilities } from '../../../support/capabilities.ts'

function createFixture() {
  const environment = createTemporaryEnvironment({
    '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.'),
    'out/a.txt': 'a',
  })
  return { environment, directory: environment.path('.claude/skills/fresh'), ...createTestWriter(environment) }
}

describe('steps that reproduce a tree exactly', () => {
  beforeEach(() => requireCapabilities('fileModes'))

  test('create modes, empty directories and symlinks, and can be undone', async () => {
    const { environment, directory, apply, write } = createFixture()
    const before = snapshotDirectory(environment.home)
    const outcome = await apply(
      { kind: 'create-folder', directory, mode: 0o777 },
      { ...write(directory, 'SKILL.md', 'text'), mode: 0o666 },
      { kind: 'create-directory', directory, file: 'locked', mode: 0o555 },
      { ...write(directory, 'locked/key', 'secret'), mode: 0o400 },
      { kind: 'create-directory', directory, file: 'locked/empty', mode: 0o700 },
      { kind: 'create-inner-link', directory, file: 'locked/link', target: '../missing' },
    )
    expect(snapshotDirectory(directory)).toEqual({
      '.': 'folder 777',
      './SKILL.md': '666 text',
      './locked': 'folder 555',
      './locked/key': '400 secret',
      './locked/empty': 'folder 700',
      './locked/link': 'link ../missing',
    })
    expect(await outcome.undo()).toEqual({ kind: 'applied' })
    expect(snapshotDirectory(environment.home)).toEqual(before)
  })

  test.each([
    ['SKILL.md', 'out/a.txt', 'SKILL.md'],
    ['data', 'out', 'data/a.txt'],
  ])('never write through the new symlink %s', async (file, target, writtenFile) => {
    const { environment, directory, apply, write } = createFixture()
    const outcome = await apply(
      { kind: 'create-folder', directory },
      { kind: 'create-inner-link', directory, file, target: environment.path(target) },
      write(directory, writtenFile, 'overwritten'),
    )
    expect(outcome.message.id).toBe('write.leavesSkill')
    expect(fs.readFileSync(environment.path('out/a.txt'), 'utf8')).toBe('a')
  })
})
