import fs from 'node:fs'
import { expect, test } from 'vitest'
import { findAgentProgram } from '../../../electron/llm/agents/program.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const MACOS_CLAUDE = 'Library/Application Support/Claude/claude-code'
const WINDOWS_CLAUDE = 'AppData/Local/Claude-Data/claude_pzs8sxrjxfjjc/claude-code'

// A program that is installed in Homebrew's directories on this host would be found first.
const hasSystemProgram = ['/opt/homebrew/bin', '/usr/local/bin'].some((directory) =>
  ['claude', 'codex'].some((name) => fs.existsSync(`${directory}/${name}`)),
)

test.skipIf(hasSystemProgram).each([
  [
    'darwin',
    'claude-code',
    [`${MACOS_CLAUDE}/2.1.299/ab12/claude.app/Contents/MacOS/claude`, `${MACOS_CLAUDE}/2.1.9/claude`],
  ],
  [
    'darwin',
    'claude-code',
    [`${MACOS_CLAUDE}/2.1.260/claude.app/Contents/MacOS/claude`, `${MACOS_CLAUDE}/2.1.300/download.part`],
  ],
  ['darwin', 'claude-code', ['.local/bin/claude', `${MACOS_CLAUDE}/2.1.9/claude`]],
  [
    'win32',
    'claude-code',
    [`${WINDOWS_CLAUDE}/2.1.300/claude.exe`, 'AppData/Roaming/Claude/claude-code/2.1.215/claude.exe'],
  ],
  ['win32', 'codex', ['AppData/Local/OpenAI/Codex/bin/2993767b/codex.exe']],
  ['darwin', 'codex', ['Applications/Codex.app/Contents/Resources/codex']],
  ['darwin', 'codex', ['Applications/ChatGPT.app/Contents/Resources/codex-cli/bin/codex']],
])('on %s, %s is the first of %j', (platform, provider, files) => {
  const environment = createTemporaryEnvironment(Object.fromEntries(files.map((file) => [file, ''])))
  for (const file of files) fs.chmodSync(environment.path(file), 0o755)
  expect(findAgentProgram(provider, { ...environment.host, platform, env: {} })).toBe(environment.path(files[0]))
})
