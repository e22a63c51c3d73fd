import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Library } from '../../../../electron/library/library.ts'
import { EnablementPlanner } from '../../../../electron/features/enablement/enablement-planner.ts'
import { getEnablementState } from '../../../../electron/features/enablement/cells.ts'
import { SharingStore } from '../../../../electron/features/enablement/sharing-store.ts'
import { History } from '../../../../electron/changes/history/history.ts'
import { toSnapshotTarget } from '../../../../electron/changes/history/tree.ts'
import { createBackup, readVersions, restoreBackup, useFastKeyDerivation } from '../../../support/backup.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { requireCapabilities } from '../../../support/capabilities.ts'

useFastKeyDerivation()
const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const ROOTS = ['.claude/skills', '.agents/skills', '.codex/skills', '.roo/skills', '.claude/skills-off']
const SHAPES = ['plain', 'collection', 'linked-collection', 'linked-skill', 'shared', 'lone-file', 'broken', 'dangling']

const fileNameArbitrary = fc.constantFrom(
  'a',
  'b c',
  '会议',
  'ملف',
  'é',
  '.env',
  'token.json',
  'quiz.key',
  '.git',
  '.DS_Store',
  'venv',
)
const entryArbitrary = fc.record({
  segments: fc.array(fileNameArbitrary, { minLength: 1, maxLength: 3 }),
  content: fc.oneof(
    fc.uint8Array({ maxLength: 40 }),
    fc.constantFrom(`API_KEY=${API_KEY}\n`, 'function sign(secret: Uint8Array) {}\r\n', ''),
    fc.constantFrom({ directoryMode: 0o700 }, { directoryMode: 0o775 }),
    fc.constantFrom({ target: 'SKILL.md' }, { target: '../missing' }, { target: '.' }),
  ),
  mode: fc.constantFrom(0o600, 0o644, 0o755, 0o444, 0o750),
})
const skillArbitrary = fc.record({
  root: fc.constantFrom(...ROOTS),
  shape: fc.constantFrom(...SHAPES),
  name: fc.constantFrom('notes', '会议', 'Заметки', 'my skill'),
  entries: fc.array(entryArbitrary, { maxLength: 6 }),
  editCount: fc.integer({ min: 0, max: 2 }),
  disabledIn: fc.subarray(['claude-code', 'codex']),
})

function writeEntries(directory, entries) {
  const createdPaths = new Set<string>()
  for (const { segments, content, mode } of entries) {
    const location = path.join(directory, ...segments)
    if (fs.existsSync(location) || [...createdPaths].some((file) => `${location}/`.startsWith(`${file}/`))) continue
    fs.mkdirSync(path.dirname(location), { recursive: true })
    if (content.directoryMode) fs.mkdirSync(location)
    else createdPaths.add(location)
    if (content.target) fs.symlinkSync(content.target, location)
    else {
      if (!content.directoryMode) fs.writeFileSync(location, content)
      fs.chmodSync(location, content.directoryMode ?? mode)
    }
  }
}

function writeSkill(environment, { root, shape, name: baseName, entries }, index) {
  const skillName = `${baseName}${index}`
  const text = createSkillMarkdown(skillName, 'Helps.', 'Follow [the style](../shared/style.md).\n')
  const createLink = (target, location) => {
    fs.mkdirSync(path.dirname(environment.path(location)), { recursive: true })
    fs.symlinkSync(path.relative(path.dirname(location), target), environment.path(location))
  }
  if (shape === 'lone-file') return environment.write({ [`${root}/${skillName}.md`]: text })
  if (shape === 'dangling') return createLink('gone', `${root}/${skillName}`)
  const collection = `${shape === 'collection' ? root : 'work'}/team${index}`
  const isInCollection = shape.includes('collection') || shape === 'linked-skill'
  const directory = `${isInCollection ? collection : root}/${skillName}`
  environment.write(shape === 'broken' ? { [directory]: { folder: true } } : { [`${directory}/SKILL.md`]: text })
  writeEntries(environment.path(directory), entries)
  if (isInCollection) environment.write({ [`${collection}/shared/style.md`]: 'Be brief.' })
  if (shape === 'linked-collection') createLink(collection, `${root}/team${index}`)
  if (shape === 'linked-skill') createLink(directory, `${root}/${skillName}`)
  if (shape === 'shared') createLink(directory, `.cursor/skills/${skillName}`)
}

function describeLibrary(environment) {
  const { state } = new Library(environment.host, { alsoAgents: ['claude-code', 'codex', 'roo', 'cursor'] })
  return state.skills.map((librarySkill) => ({
    path: path.relative(environment.home, librarySkill.path),
    states: state.agents.map((agent) => `${agent.id} ${getEnablementState(state, librarySkill, agent)}`),
    versions: readVersions(environment, librarySkill.path),
  }))
}

test(
  'any library, backed up with a password and restored into an empty home, is identical',
  { timeout: 300_000 },
  async () => {
    requireCapabilities('relativeSymlinks', 'fileModes')
    const property = fc.property(fc.array(skillArbitrary, { minLength: 1, maxLength: 4 }), async (skills) => {
      const [source, target] = [createTemporaryEnvironment(), createTemporaryEnvironment()]
      for (const [index, skillSpec] of skills.entries()) writeSkill(source, skillSpec, index)
      const { library, writer } = createTestWriter(source)
      const history = new History(source.host)
      const planner = new EnablementPlanner(library.state, new SharingStore(source.host, history.keys, console.error))
      for (const librarySkill of library.state.skills.filter(({ source }) => source.kind === 'file')) {
        const { editCount, disabledIn } = skills[Number(/\d+$/.exec(librarySkill.directoryName)[0])]
        for (let editIndex = 0; editIndex < editCount; editIndex++) {
          await history.lock.runExclusive(() => history.recordVersion(toSnapshotTarget(librarySkill)))
          fs.appendFileSync(
            librarySkill.isStandaloneFile ? librarySkill.path : `${librarySkill.path}/SKILL.md`,
            `Edit ${editIndex}: ${API_KEY}\n`,
          )
        }
        for (const agent of library.state.agents.filter(({ id }) => disabledIn.includes(id))) {
          if (getEnablementState(library.state, librarySkill, agent) === 'on')
            planner.setSkillEnabled(librarySkill, agent, false)
        }
      }
      expect((await writer.applyChange(planner.buildPlan({ id: 'history.reason.edit' }).change)).kind).toBe('applied')

      const { file, omissions } = await createBackup(source, { password: 'pässword' })
      expect([omissions, fs.readFileSync(file, 'latin1').includes('backup.json')]).toEqual([[], false])
      await restoreBackup(target, file, { password: 'pässword' })
      // Settings files contain the home directory path, so compare the resulting enabled states instead of their bytes.
      const readHome = ({ home }) =>
        Object.entries(snapshotDirectory(home)).filter(
          ([relativePath]) => !/^\.\/\.\w+\/(settings\.json|config\.toml)$/.test(relativePath),
        )
      expect(readHome(target)).toEqual(readHome(source))
      expect(describeLibrary(target)).toEqual(describeLibrary(source))

      const restoredSnapshot = [snapshotDirectory(target.home), describeLibrary(target)]
      const { skills: rows } = await restoreBackup(target, file, { password: 'pässword' })
      expect(rows.filter(({ outcome }) => outcome !== 'same')).toEqual([])
      expect([snapshotDirectory(target.home), describeLibrary(target)]).toEqual(restoredSnapshot)
    })
    await fc.assert(property, { numRuns: 40 })
  },
)
