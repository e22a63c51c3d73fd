import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { test } from '../support/app.ts'
import {
  expect,
  generateSkillTree,
  hasUserNamespaces,
  NOTES_FILES,
  SKILLS_DIRECTORY,
  startDraft,
} from '../support/stress.ts'

test('the UI stays up to date under file system stress, and preserves an open draft and the history', async ({
  environment,
  launch,
}) => {
  environment.write({
    ...NOTES_FILES,
    ...generateSkillTree(50, 100, 'Before'),
    'Documents/private/SKILL.md': 'Not for agents.',
  })
  const appWindow = await launch()
  const { page } = appWindow
  const { expectSkillCount, expectNoDataLoss } = await startDraft(environment, appWindow)

  await test.step('5,000 files changed at once', async () => {
    environment.write(generateSkillTree(50, 100, 'Afterwards'))
    await expectSkillCount(50, 'Afterwards')
  })
  await test.step('a directory that is deleted while it is being read', async () => {
    const removalScript = `for (let i = 0; i < 45; i++) {
      fs.writeFileSync('s' + i + '/new.md', '')
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25 + i)
      fs.rmSync('s' + i, { recursive: true })
    }`
    await once(spawn(process.execPath, ['-e', removalScript], { cwd: environment.path(SKILLS_DIRECTORY) }), 'exit')
    await expectSkillCount(6)
  })
  await test.step('the skills directory deleted and recreated', async () => {
    fs.rmSync(environment.path(SKILLS_DIRECTORY), { recursive: true })
    await expect(page.getByRole('option')).toHaveCount(0)
    environment.write({ ...NOTES_FILES, ...generateSkillTree(2, 1, 'Again') })
    await expectSkillCount(3)
  })
  await test.step('symlink cycles, and a symlink to the home directory', async () => {
    environment.write({
      [`${SKILLS_DIRECTORY}/up`]: { link: SKILLS_DIRECTORY },
      [`${SKILLS_DIRECTORY}/home`]: { link: '.' },
      [`${SKILLS_DIRECTORY}/a-notes/home`]: { link: '.' },
      [`${SKILLS_DIRECTORY}/a-notes/self`]: { link: `${SKILLS_DIRECTORY}/a-notes` },
      [`${SKILLS_DIRECTORY}/ping`]: { link: `${SKILLS_DIRECTORY}/pong` },
      [`${SKILLS_DIRECTORY}/pong`]: { link: `${SKILLS_DIRECTORY}/ping` },
    })
    await expect(page.getByRole('option')).toContainText(['a-notes', 'home', 'ping', 'pong', 's0', 's1', 'up'])
    await expectSkillCount(7)
  })
  await expectNoDataLoss()

  await appWindow.goTo('Needs attention')
  await page.getByRole('button', { name: 'Show 2 more like this' }).click()
  await page
    .getByRole('listitem')
    .filter({ hasText: 'home' })
    .getByRole('button', { name: 'Review fix' })
    .last()
    .click()
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^(Apply|Remove)/ })
    .click()
  await expect.poll(() => fs.readdirSync(environment.path(SKILLS_DIRECTORY))).not.toContain('home')
  expect(environment.read('Documents/private/SKILL.md')).toBe('Not for agents.')
})

test('when the inotify watch limit is exhausted, shows a notice and still detects file changes', async ({
  environment,
  launch,
}) => {
  test.skip(!hasUserNamespaces)
  environment.write({ ...NOTES_FILES, ...generateSkillTree(20, 2, 'Before') })
  const wrapperScriptPath = `${environment.base}/limited`
  const electronPath: string = createRequire(import.meta.url)('electron')
  const namespaceCommand = `echo 5 > /proc/sys/user/max_inotify_watches && exec "$0" --no-sandbox "$@"`
  fs.writeFileSync(
    wrapperScriptPath,
    `#!/bin/sh\nexec unshare --user --map-root-user sh -c '${namespaceCommand}' '${electronPath}' "$@"`,
    {
      mode: 0o755,
    },
  )
  const appWindow = await launch({ executablePath: wrapperScriptPath })
  await expect(appWindow.page.getByText('take a few seconds')).toBeVisible()
  const { expectSkillCount, expectNoDataLoss } = await startDraft(environment, appWindow)
  environment.write(generateSkillTree(25, 2, 'Afterwards'))
  await expectSkillCount(25, 'Afterwards')
  await expectNoDataLoss()
})
