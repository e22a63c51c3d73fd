import fs from 'node:fs'
import { expect } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { Writer } from '../../../electron/changes/writer/writer.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'
import { PROGRAMS } from './cases/contents.ts'
import { History } from '../../../electron/changes/history/history.ts'

const TOMORROW = new Date(Date.now() + 86_400_000)

/**
 * Writes `tree` as a home directory and opens its library: only `skills/` if present, otherwise the installed agents.
 * A tree that contains absolute paths is a function of the environment.
 */
export function openCheckedLibrary(tree) {
  const environment = createTemporaryEnvironment({
    ...(typeof tree === 'function' ? {} : tree),
    ...Object.fromEntries(PROGRAMS.map((name) => [`bin/${name}`, ''])),
  })
  if (typeof tree === 'function') environment.write(tree(environment))
  const paths = Object.keys(tree)
  for (const path of paths.filter((name) => /later\.py$|CHANGELOG/.test(name))) {
    fs.utimesSync(environment.path(path), TOMORROW, TOMORROW)
  }
  const host = {
    ...environment.host,
    platform: 'linux' as const,
    env: { ...environment.env, PATH: environment.path('bin') },
  }
  const hasSkillsDirectory = paths.some((path) => path.startsWith('skills/'))
  const library = new Library(
    host,
    hasSkillsDirectory ? { directories: [environment.path('skills')], directoriesOnly: true } : {},
  )
  return {
    environment,
    library,
    getRuleFindings: (rule) => library.state.findings.filter((finding) => finding.rule === rule),
    applyChange: async (change) =>
      expect(await new Writer(library, new History(library.host)).applyChange(change)).toMatchObject({
        kind: 'applied',
      }),
  }
}
