// Behavior specific to macOS and Windows, to the extent that it can be simulated on another platform.
import fs from 'node:fs'
import path from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Library } from '../../electron/library/library.ts'
import { getHostEnvironment } from '../../electron/platform/host-environment.ts'
import { toDisplayPath, isWithin, getPathAndAncestors } from '../../electron/platform/paths.ts'
import { readMissingShellVariables } from '../../electron/platform/shell-environment.ts'
import { findAgentProgram } from '../../electron/llm/agents/program.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'
import { createTestWriter } from '../support/writing.ts'
import { readSkillPackages } from '../../electron/features/install/load-source.ts'
import { createCheckContext } from '../../electron/library/check-context.ts'
import { createCodexDriver } from '../../electron/llm/agents/codex.ts'
import { describeWriteError } from '../../electron/platform/write-errors.ts'
import { SettingsStore } from '../../electron/storage/settings-store.ts'
import { requireCapabilities } from '../support/capabilities.ts'

const createNotesText = (body?) =>
  createSkillMarkdown('notes', 'Takes meeting notes. Use when the user shares a transcript.', body)
const createSystemError = (code) => Object.assign(new Error(code), { code })
const listRules = (library) => library.state.findings.map(({ rule }) => rule)

function stubProperties(target, values) {
  const originalDescriptors = Object.getOwnPropertyDescriptors(target)
  for (const [name, value] of Object.entries(values)) Object.defineProperty(target, name, { value })
  const restore = () =>
    Object.keys(values).forEach((name) => Object.defineProperty(target, name, originalDescriptors[name]))
  onTestFinished(restore)
  return restore
}

describe('on simulated Windows', () => {
  test('drive letters, UNC paths and backslashes', () => {
    const { sep, join, dirname } = path.win32
    const restore = stubProperties(path, { sep, join, dirname })
    const results = [
      [isWithin('D:\\', 'D:\\notes'), isWithin('C:\\a', 'D:\\a\\b'), isWithin('C:\\a', 'C:\\ab')],
      getPathAndAncestors('\\\\server\\share\\a'),
      toDisplayPath('C:\\Users\\me', 'C:\\Users\\me\\.claude'),
    ]
    restore()
    expect(results).toEqual([[true, false, false], ['\\\\server\\share\\a', '\\\\server\\share\\'], '~\\.claude'])
  })

  test('executables are resolved through `Path`, by their extensions', () => {
    const environment = createTemporaryEnvironment({ 'bin/node.EXE': '', 'bin/codex.cmd': '' })
    fs.chmodSync(environment.path('bin/codex.cmd'), 0o755)
    const { PATH: _path, ...env } = environment.env
    stubProperties(process, { platform: 'win32', env: { ...env, Path: environment.path('bin') } })
    const host = { ...getHostEnvironment(), home: environment.home }
    const { hasProgram } = new Library(host).state.checkContext
    expect([hasProgram('node'), hasProgram('ruby')]).toEqual([true, false])
    expect(findAgentProgram('codex', host)).toBe(environment.path('bin/codex.cmd'))
  })

  test('OneDrive’s files and directories are not taken for links', async () => {
    const environment = createTemporaryEnvironment({
      '.claude/skills/notes/SKILL.md': createNotesText(),
      '.claude/skills/notes/scripts/run.sh': 'echo',
    })
    const expectedRules = listRules(new Library(environment.host))
    const originalReaddir: any = fs.readdirSync
    const reparsePoint = { isSymbolicLink: () => true, isFile: () => false, isDirectory: () => false }
    stubProperties(fs, {
      readdirSync: (directory, options) =>
        originalReaddir(directory, options).map((entry) =>
          entry.name ? { ...reparsePoint, name: entry.name } : entry,
        ),
    })
    const library = new Library(environment.host)
    expect(library.state.skills).toMatchObject([{ files: ['SKILL.md', 'scripts/run.sh'], source: { isLink: false } }])
    expect(listRules(library)).toEqual(expectedRules)
    const [{ files }] = await readSkillPackages(environment.path('.claude/skills/notes'), true)
    expect([...files.keys()].sort()).toEqual(['SKILL.md', 'scripts/run.sh'])
  })

  test('history and stored files are written while a scanner briefly holds them', async () => {
    const environment = createTemporaryEnvironment({ '.claude/skills/notes/SKILL.md': createNotesText() })
    const originalRename = fs.renameSync
    let renameCount = 0
    stubProperties(process, { platform: 'win32' })
    stubProperties(fs, {
      renameSync(from, to) {
        if (renameCount++ % 2 === 0) throw createSystemError('EPERM')
        originalRename(from, to)
      },
    })
    const openSettings = () => new SettingsStore(environment.host, 'en', () => {})
    openSettings().update(() => ({ theme: 'dark' }))
    expect(openSettings().current.theme).toBe('dark')
    const { apply, write } = createTestWriter(environment)
    const outcome = await apply(write(environment.path('.claude/skills/notes'), 'SKILL.md', 'changed'))
    expect([outcome.kind, await outcome.undo()]).toEqual(['applied', { kind: 'applied' }])
  })

  test('the Store’s alias is not Python', () => {
    const environment = createTemporaryEnvironment({ 'bin/python.EXE': '', 'bin/py.EXE': '' })
    const targets = { 'python.EXE': 'C:\\App\\AppInstallerPythonRedirector.exe', 'py.EXE': 'C:\\App\\py.exe' }
    stubProperties(fs, { readlinkSync: (file) => targets[path.basename(file)] })
    const { hasProgram } = createCheckContext(
      { ...environment.host, platform: 'win32', env: { PATH: environment.path('bin') } },
      [],
    )
    expect([hasProgram('python'), hasProgram('py')]).toEqual([false, true])
  })

  test('Codex’s command line fits cmd.exe with 300 skills', () => {
    const skillFiles = Array.from({ length: 300 }, (_, index) => [
      `.agents/skills/s${index}/SKILL.md`,
      createNotesText(),
    ])
    const environment = createTemporaryEnvironment({
      ...Object.fromEntries(skillFiles),
      '.codex/auth.json': 'old',
      run: { folder: true },
    })
    requireCapabilities('hardLinks')
    const driver = createCodexDriver({ ...environment.host, platform: 'win32' }, '', new Set(['shell_tool']))
    const { args, env } = driver.prepareRun(true, environment.path('run'))
    expect(args.join(' ').length).toBeLessThan(1000)
    expect(fs.readFileSync(path.join(env.CODEX_HOME, 'config.toml'), 'utf8').match(/enabled = false/g)).toHaveLength(
      300,
    )
    fs.writeFileSync(path.join(env.CODEX_HOME, 'auth.json'), 'refreshed')
    expect(environment.read('.codex/auth.json')).toBe('refreshed')
  })

  test('a rename can be undone after a relative symlink has become a junction', async () => {
    const environment = createTemporaryEnvironment({
      '.claude/skills/notes/SKILL.md': createNotesText(),
      '.agents/skills': { folder: true },
    })
    const originalSymlink = fs.symlinkSync
    originalSymlink(path.join('../../.claude/skills/notes'), environment.path('.agents/skills/notes'), 'dir')
    stubProperties(process, { platform: 'win32' })
    stubProperties(fs, {
      symlinkSync: vi.fn((to, linkPath, type) =>
        originalSymlink(path.resolve(linkPath, '..', to) + path.sep, linkPath, type),
      ),
    })
    const [directory, to] = ['notes', 'minutes'].map((name) => environment.path(`.claude/skills/${name}`))
    const outcome = await createTestWriter(environment).apply({ kind: 'move-folder', directory, to })
    expect(environment.read('.agents/skills/minutes/SKILL.md')).toBe(createNotesText())
    expect(await outcome.undo()).toEqual({ kind: 'applied' })
    expect(environment.read('.agents/skills/notes/SKILL.md')).toBe(createNotesText())
  })
})

describe('on simulated macOS', () => {
  test('/usr/bin/python3 is Python only with the developer tools', () => {
    const environment = createTemporaryEnvironment({ 'usr/bin/python3': '' })
    const env = { PATH: environment.path('usr/bin'), SKILLDESK_SYSTEM_DIR: environment.home }
    const hasPython = () =>
      createCheckContext({ ...environment.host, platform: 'darwin', env }, []).hasProgram('python3')
    expect(hasPython()).toBe(false)
    environment.write({ 'Library/Developer/CommandLineTools/usr/bin/python3': '' })
    expect(hasPython()).toBe(true)
  })

  test('a privacy denial is distinguished from a locked file', () => {
    const environment = createTemporaryEnvironment({ '.claude/skills/notes/SKILL.md': createNotesText() })
    const directory = environment.path('.claude/skills/notes')
    const getMessageId = () => describeWriteError(createSystemError('EPERM'), path.join(directory, 'SKILL.md')).id
    stubProperties(process, { platform: 'darwin' })
    expect(getMessageId()).toBe('write.locked')
    const originalReaddir: any = fs.readdirSync
    stubProperties(fs, {
      readdirSync(location, options) {
        if (location === directory) throw createSystemError('EPERM')
        return originalReaddir(location, options)
      },
    })
    expect(getMessageId()).toBe('write.privacyDenied')
    const { findings } = new Library({ ...environment.host, platform: 'darwin' }).state
    expect(findings).toMatchObject([{ advice: { id: 'check.file-unreadable.privacy' } }])
  })

  test('a SKILL.md that iCloud evicted is reported as such, and is not added', async () => {
    const environment = createTemporaryEnvironment({ '.claude/skills/notes/.SKILL.md.icloud': 'bplist00' })
    expect(new Library(environment.host).state.findings).toMatchObject([
      { advice: { id: 'check.file-unreadable.cloud' } },
    ])
    await expect(readSkillPackages(environment.path('.claude/skills/notes'), true)).rejects.toMatchObject({
      reason: { id: 'add.onlyInCloud' },
    })
  })
})

test('a skill whose path exceeds 260 characters is read, saved and restored', async () => {
  requireCapabilities('longRealPaths')
  const directory = `${'long name '.repeat(20)}1/${'长'.repeat(80)}/notes`
  const environment = createTemporaryEnvironment({ [`${directory}/SKILL.md`]: createNotesText() })
  const { apply, write } = createTestWriter(environment, { directories: [environment.path(directory)] })
  const outcome = await apply(write(environment.path(directory), 'SKILL.md', 'changed'))
  expect(environment.read(`${directory}/SKILL.md`)).toBe('changed')
  await outcome.undo()
  expect(environment.read(`${directory}/SKILL.md`)).toBe(createNotesText())
})

test('a file with an NFD-normalized name counts as referenced', () => {
  const listRulesForFile = (file) =>
    listRules(
      new Library(
        createTemporaryEnvironment({
          '.claude/skills/notes/SKILL.md': createNotesText(
            '# Steps\n\n1. Read the request.\n2. Fill in résumé.md.\n3. Check it.\n',
          ),
          [`.claude/skills/notes/${file}`]: 'Name:',
        }).host,
      ),
    )
  expect(listRulesForFile('other.md')).toContain('file-unmentioned')
  expect(listRulesForFile('résumé.md'.normalize('NFD'))).toEqual(listRulesForFile('résumé.md'))
})

describe('launched outside a shell', () => {
  beforeEach(() => requireCapabilities('posixProcesses'))

  const createGuiLaunchHost = (environment, extraEnv = {}) => ({
    ...environment.host,
    env: { ...environment.env, SHELL: '/bin/sh', ...extraEnv },
  })

  test('imports PATH and missing variables from the login shell, ignoring its other output', async () => {
    const profile = 'echo Welcome; export PATH="$HOME/工具" CODEX_HOME="a=b\nc" LANG=other; /bin/sleep 5 &'
    const environment = createTemporaryEnvironment({ '.profile': profile })
    const variables = await readMissingShellVariables(createGuiLaunchHost(environment))
    expect(variables).toMatchObject({ PATH: environment.path('工具'), CODEX_HOME: 'a=b\nc' })
    expect(variables).not.toHaveProperty('LANG')
  })

  test.each([
    ['the app came from a terminal', '', { TERM: 'xterm' }],
    ['the shell is gone', '', { SHELL: '/no/such/shell' }],
    ['its start-up file fails', 'exit 1', {}],
  ])('imports no variables when %s', async (_case, profile, env) => {
    expect(
      await readMissingShellVariables(createGuiLaunchHost(createTemporaryEnvironment({ '.profile': profile }), env)),
    ).toEqual({})
  })
})
