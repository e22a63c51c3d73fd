// Tests the packaged app: fuses set, outside the checkout. Set SKILLDESK_INSTALLED to test an existing installation
// instead.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { chromium } from '@playwright/test'
import { electronFlags } from '../../build/system.ts'
import { test as base, expect } from '../support/app.ts'
import { connectMcpClient } from '../support/mcp.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { buildZipArchive } from '../support/zip.ts'
import { SEMANTIC_MATCH_CASE, expectWorkingCommandLine, writeSmokeTestSkills, runExpectingSuccess } from './smoke.ts'

const isMac = process.platform === 'darwin'
const isWindows = process.platform === 'win32'
const findEntry = (directory, pattern) =>
  path.join(
    directory,
    fs.readdirSync(directory).find((name) => pattern.test(name)),
  )

function packageApp(base) {
  const [output, directory] = [path.join(base, 'made'), path.join(base, 'My 应用')]
  runExpectingSuccess('node', ['build/package.ts', '--smoke-test', output])
  if (isMac) return findEntry(findEntry(output, /^mac/), /\.app$/)
  if (isWindows) return findEntry(output, /unpacked$/)
  fs.mkdirSync(directory)
  runExpectingSuccess('tar', ['-xzf', findEntry(output, /\.tar\.gz$/), '-C', directory, '--strip-components=1'])
  fs.rmSync(output, { recursive: true })
  return directory
}

const test = base.extend<{ launchInstalledApp: any }, { installed: any }>({
  installed: [
    async ({}, use) => {
      const installEnvironment = createTestEnvironment()
      const directory = process.env.SKILLDESK_INSTALLED || packageApp(installEnvironment.base)
      const resources = path.join(directory, isMac ? 'Contents/Resources' : 'resources')
      const programs = ['Contents/MacOS/Skill Desk', 'Skill Desk.exe', 'AppRun', 'skill-desk']
      const program = programs.map((name) => path.join(directory, name)).find((file) => fs.existsSync(file))
      await use({
        directory,
        resources,
        program,
        launcher: path.join(resources, `bin/skilldesk${isWindows ? '.cmd' : ''}`),
      })
      installEnvironment.remove()
    },
    { scope: 'worker', timeout: 900_000 },
  ],
  // Playwright's Electron launcher needs Node's inspector, which a fuse disables, so this connects over CDP on
  // loopback.
  launchInstalledApp: async ({ environment, installed }, use) => {
    const flags = [...electronFlags, '--remote-debugging-port=0', '--inspect=127.0.0.1:0', '--use-mock-keychain']
    // With a locale that is not installed, Electron fails to load a preload script from a directory with a Chinese
    // name.
    environment.env.LANG = 'C.UTF-8'
    const children = []
    await use(async () => {
      const child = spawn(installed.program, flags, {
        env: environment.env,
        cwd: environment.base,
        stdio: ['ignore', 'ignore', 'pipe'],
      })
      children.push(child)
      let stderr = ''
      child.stderr.on('data', (chunk) => (stderr += chunk))
      await expect.poll(() => stderr).toMatch(/DevTools listening on \S+\s/)
      expect(stderr).not.toContain('Debugger listening')
      const [context] = (await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(stderr)[1])).contexts()
      return context.pages()[0] ?? context.waitForEvent('page')
    })
    for (const child of children) if (child.kill()) await once(child, 'exit')
  },
})

test('the package contains the licenses, two locales and no node_modules', ({
  installed: { directory, resources },
}) => {
  const notices = fs.readFileSync(path.join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8')
  for (const name of ['all-MiniLM-L6-v2', 'onnxruntime-web', 'react-dom']) expect(notices).toContain(name)
  if (!isMac) expect(fs.readdirSync(path.join(directory, 'locales')).sort()).toEqual(['en-US.pak', 'zh-CN.pak'])
  const archive = fs.readFileSync(path.join(resources, 'app.asar'))
  const { files } = JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12)))
  expect(Object.keys(files).sort()).toEqual(['dist', 'package.json'])
})

test('the app checks skills, matches requests, opens a .skill file and configures MCP', async ({
  environment,
  installed,
  launchInstalledApp,
}) => {
  writeSmokeTestSkills(environment)
  const page = await launchInstalledApp()
  const navigateTo = (name) => page.getByRole('navigation').getByRole('button', { name }).click()
  await expect(page.getByText(/Found \d+ skills/)).toBeVisible()

  await test.step('fix a finding', async () => {
    await navigateTo(/^Skills/)
    await page.getByRole('searchbox').first().fill('lower-case')
    await page.getByRole('option').first().click()
    await page.getByRole('button', { name: 'Fix…' }).first().click()
    await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click()
    await expect.poll(() => fs.readdirSync(environment.path('.claude/skills/lower-case'))).toEqual(['SKILL.md'])
  })

  await test.step('match a request', async () => {
    await navigateTo('Tests')
    await page.getByRole('textbox', { name: 'Your request' }).fill(SEMANTIC_MATCH_CASE.request)
    await expect(page.getByRole('region', { name: 'Likely pick' })).toContainText(SEMANTIC_MATCH_CASE.skill)
  })

  await test.step('open a .skill file passed as an argument, as on double-click', async () => {
    environment.write({
      'mail.skill': buildZipArchive({ 'SKILL.md': createSkillMarkdown('mail', 'Writes emails. Use for replies.') }),
    })
    runExpectingSuccess(installed.program, [...electronFlags, environment.path('mail.skill')], { env: environment.env })
    await expect(page.getByRole('dialog', { name: 'Add from mail.skill' })).toBeVisible()
  })

  await test.step('connect to MCP with the configuration that the app generates', async () => {
    const { value } = await page.evaluate(() => (window as any).skillDesk.invokeRequest('getMcpServerView', {}))
    const mcp = await connectMcpClient(environment, Object.values<any>(JSON.parse(value.configuration).mcpServers)[0])
    await expect
      .poll(async () => (await mcp.search(SEMANTIC_MATCH_CASE.request)).results[0]?.name)
      .toBe(SEMANTIC_MATCH_CASE.skill)
    expect((await mcp.read(environment.path('.claude/skills/yangfeng'))).text).toContain('Read the request.')
    await mcp.client.close()
  })
})

test('the CLI and the MCP server run without Node, also through a symlink', async ({ environment, installed }) => {
  writeSmokeTestSkills(environment)
  const launcher = isWindows ? installed.launcher : environment.path('skilldesk')
  if (!isWindows) fs.symlinkSync(installed.launcher, launcher)
  // A fuse disables `NODE_OPTIONS`, so that other programs cannot inject code into this app.
  environment.env.NODE_OPTIONS = '--require=no-such-module'
  expectWorkingCommandLine(launcher, environment)
  const mcp = await connectMcpClient(environment, { command: launcher, args: ['mcp'], env: {} })
  expect((await mcp.client.listTools()).tools.map(({ name }) => name)).toEqual([
    'search_skill',
    'read_skill',
    'check_skills',
    'diagnose_skill',
  ])
  await mcp.client.close()
})
