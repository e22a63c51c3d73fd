import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { findAdvertisedCommit } from '../../../../electron/features/install/git-refs.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

test('resolves the default branch, a branch with a slash and an annotated tag from the output of Git itself', () => {
  const environment = createTemporaryEnvironment({ 'repository/a.txt': 'A' })
  const runGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: environment.path('repository'),
      env: { ...environment.env, PATH: process.env.PATH },
      encoding: 'utf8',
    })
  runGit('init', '--quiet', '--initial-branch=main')
  runGit('commit', '--allow-empty', '--message=First')
  runGit('tag', '--annotate', '--message=Release', 'v1')
  runGit('branch', 'team/next')
  runGit('commit', '--allow-empty', '--message=Second')
  const [headCommit, firstCommit] = runGit('rev-list', 'HEAD').trim().split('\n')
  const advertisement = runGit('upload-pack', '--stateless-rpc', '--advertise-refs', '.')
  const findCommit = (...refs) =>
    findAdvertisedCommit(
      advertisement,
      refs.map((ref) => ({ ref, path: '' })),
    )?.commit
  expect([findCommit(undefined), findCommit('v1'), findCommit('team', 'team/next'), findCommit('gone')]).toEqual([
    headCommit,
    firstCommit,
    firstCommit,
    undefined,
  ])
})
