import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createFirstReleaseEnvironment } from '../../stored/released.ts'
import { runCli } from '../../support/unit.ts'

const TRUNCATED_JSON = '{"version": 1, "cut sho'

test.each([
  ['usage', 'usage.json was damaged'],
  ['disable digest --agent claude-code', 'sharing.json was damaged'],
  ['backup all.zip', 'settings.json was damaged'],
  ['history home/.claude/skills/meeting-notes', '3 versions are damaged'],
])(
  '%j succeeds with every stored file corrupt, prints a warning, and preserves the files',
  async (commandLine, expectedWarning) => {
    const environment = createFirstReleaseEnvironment()
    const { dataDir } = environment.host
    const listStoredFiles = () =>
      fs.readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).filter((file) => /\.json/.test(file))
    const files = listStoredFiles()
    for (const file of files) fs.writeFileSync(path.join(dataDir, file), TRUNCATED_JSON)
    const { status, stderr } = await runCli(environment, commandLine.split(' '))
    expect(status).toBe(0)
    expect(stderr).toContain(expectedWarning)
    const preservedFiles = listStoredFiles().filter(
      (file) => fs.readFileSync(path.join(dataDir, file), 'utf8') === TRUNCATED_JSON,
    )
    expect(preservedFiles.map((file) => file.replace(/\.damaged-\d+$/, '')).sort()).toEqual(files.sort())
  },
)
