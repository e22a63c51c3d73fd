import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryEnvironment } from '../support/unit.ts'

const PROJECT_DIRECTORY = path.resolve(import.meta.dirname, '../..')

test("the project's lint configuration rejects each import against the layers, and no other", () => {
  const violations = {
    'electron/library/static.ts': "export { value } from '../changes/value.ts'",
    'electron/llm/same-layer.ts': "import '../matching/value.ts'",
    'electron/features/checks/type.ts': "export type { Value } from '../backup/value.ts'",
    'electron/features/install/dynamic.ts': "export const services = import('../../services.ts')",
    'electron/features/unlisted/value.ts': "import '../checks/value.ts'",
    'renderer/components/upward.ts': "import '../shell/value.ts'",
    'shared/skill/upward.ts': "import '../checks/value.ts'",
  }
  const { home } = createTemporaryEnvironment({
    ...violations,
    'electron/changes/downward.ts': "import '../library/value.ts'",
    'electron/features/backup/downward.ts': "import '../checks/value.ts'",
  })
  const config = JSON.parse(fs.readFileSync(path.join(PROJECT_DIRECTORY, '.oxlintrc.json'), 'utf8'))
  config.jsPlugins = config.jsPlugins.map((plugin) => path.join(PROJECT_DIRECTORY, plugin))
  fs.writeFileSync(path.join(home, '.oxlintrc.json'), JSON.stringify(config))

  const oxlint = path.join(PROJECT_DIRECTORY, 'node_modules/oxlint/bin/oxlint')
  const { status, stdout } = spawnSync(process.execPath, [oxlint, '--format=json'], { cwd: home, encoding: 'utf8' })
  const rejectedFiles = JSON.parse(stdout)
    .diagnostics.filter(({ code }) => code === 'architecture(layers)')
    .map(({ filename }) => filename.replaceAll('\\', '/'))
  expect(status).toBe(1)
  expect(rejectedFiles.sort()).toEqual(Object.keys(violations).sort())
})
