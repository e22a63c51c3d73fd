import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTestEnvironment } from '../../../support/environment.ts'
import { createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { hasCapability } from '../../../support/capabilities.ts'

// Few paths, so that files, directories and symlinks often replace each other at the same path.
const file = fc.constantFrom('a', 'a/b', 'a/b/c.md', '笔记 一.md', 'run.sh', '__proto__')
const bytes = fc.oneof(
  fc.uint8Array({ maxLength: 40 }),
  fc.constantFrom('', '\uFEFFa\r\nb', 'same').map((text) => Buffer.from(text)),
)
const actionArbitrary = fc.oneof(
  fc.record({ do: fc.constantFrom('save', 'outside-write'), file: fc.oneof(file, fc.constant('SKILL.md')), bytes }),
  fc.record({ do: fc.constantFrom('delete', 'outside-delete', 'outside-folder', 'outside-link', 'executable'), file }),
  fc.record({ do: fc.constant('move'), file, to: file }),
  fc.record({ do: fc.constant('outside-mode'), file, mode: fc.constantFrom(0o700, 0o750, 0o775) }),
  fc.record({ do: fc.constantFrom('restore', 'restore-file'), pick: fc.nat(), file }),
  fc.record({ do: fc.constantFrom('undo', 'rename', 'outside-rename', 'delete-skill', 'look') }),
)

function applyExternalAction(directory, { do: actionKind, file, bytes, mode }) {
  const location = path.join(directory, file)
  try {
    if (actionKind === 'outside-mode') return fs.chmodSync(location, mode)
    fs.rmSync(location, { recursive: true, force: true })
    fs.mkdirSync(actionKind === 'outside-folder' ? location : path.dirname(location), { recursive: true })
    if (actionKind === 'outside-write') fs.writeFileSync(location, bytes)
    if (actionKind === 'outside-link' && hasCapability('symlinks')) fs.symlinkSync('SKILL.md', location)
  } catch {
    // A file blocks the path. An external program would fail in the same way.
  }
}

test('after any sequence of edits, external changes and restores, every version restores with its exact bytes and modes', async () => {
  const property = fc.property(fc.array(actionArbitrary, { minLength: 4, maxLength: 14 }), async (actions: any[]) => {
    const environment = createTestEnvironment({
      '.claude/skills/s/SKILL.md': 'start',
      '.claude/skills/s/run.sh': 'echo',
      '.claude/skills/s/.git/HEAD': 'ref',
    })
    try {
      const { apply, restore, history, library } = createTestWriter(environment)
      let directory = environment.path('.claude/skills/s')
      const key = history.keys.getKey(directory)
      const versions = new Map()
      const takeSnapshot = () =>
        Object.fromEntries(Object.entries(snapshotDirectory(directory)).filter(([name]) => !name.includes('.git')))
      /**
       * Runs `operation` and stores the expected snapshot of each new version: the state after it if the version
       * records that operation, otherwise the state before it.
       */
      async function runAndTrackVersions(operation) {
        const before = takeSnapshot()
        const outcome = await operation()
        if (outcome?.kind && outcome.kind !== 'applied') expect(takeSnapshot()).toEqual(before)
        for (const { id, reason } of history.listVersions(key).versions) {
          if (!versions.has(id))
            versions.set(id, ['first', 'outside', 'delete'].includes(reason) ? before : takeSnapshot())
        }
        return outcome
      }
      const recordVersion = () => runAndTrackVersions(() => history.recordVersion({ path: directory, kind: 'folder' }))
      await recordVersion()

      let lastChange
      let hasGit = true
      for (const currentAction of actions) {
        const { do: actionKind, file } = currentAction
        const selectedVersionId = [...versions.keys()][currentAction.pick % versions.size]
        const stepsByAction = {
          save: { kind: 'write', directory, file, bytes: currentAction.bytes, base: 'any' },
          delete: { kind: 'delete-file', directory, file },
          executable: { kind: 'set-executable', directory, file, executable: true },
          move: { kind: 'move-file', directory, from: file, to: currentAction.to },
          restore: { kind: 'restore', directory, key, versionId: selectedVersionId },
          'restore-file': { kind: 'restore', directory, key, versionId: selectedVersionId, file },
        }
        const previousChange = lastChange
        lastChange = undefined
        if (stepsByAction[actionKind]) {
          lastChange = {
            before: takeSnapshot(),
            outcome: await runAndTrackVersions(() => apply(stepsByAction[actionKind])),
          }
          if (actionKind === 'restore') expect(takeSnapshot()).toEqual(versions.get(selectedVersionId))
        } else if (actionKind === 'undo') {
          if (previousChange?.outcome.kind !== 'applied') continue
          await runAndTrackVersions(previousChange.outcome.undo)
          expect(takeSnapshot()).toEqual(previousChange.before)
        } else if (actionKind === 'rename' || actionKind === 'outside-rename') {
          await recordVersion()
          const [from, to] = [directory, `${directory}x`]
          if (actionKind === 'rename') await apply({ kind: 'move-folder', directory: from, to })
          else fs.renameSync(from, to)
          directory = to
          library.refresh([from, to])
          await recordVersion()
        } else if (actionKind === 'delete-skill') {
          const before = takeSnapshot()
          await runAndTrackVersions(() => apply({ kind: 'trash-folder', directory }))
          await runAndTrackVersions(() => restore(directory, history.records.listVersionIds(key)[0]))
          expect(takeSnapshot()).toEqual(before)
          hasGit = false
        } else if (actionKind === 'look') await recordVersion()
        else applyExternalAction(directory, currentAction)
      }

      for (const [id, expected] of [...versions]) {
        expect((await restore(directory, id)).kind).toBe('applied')
        expect(takeSnapshot()).toEqual(expected)
      }
      if (hasGit) expect(fs.readFileSync(`${directory}/.git/HEAD`, 'utf8')).toBe('ref')
    } finally {
      environment.remove()
    }
  })
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 30) })
}, 600_000)
