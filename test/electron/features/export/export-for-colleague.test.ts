import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadFileSource } from '../../../../electron/features/install/load-source.ts'
import { createInstallChange, planAdd } from '../../../../electron/features/install/plan-add.ts'
import { SourceStore } from '../../../../electron/features/install/source-store.ts'
import { Library } from '../../../../electron/library/library.ts'
import { createColleagueBundles } from '../../../../electron/features/export/export-for-colleague.ts'
import { writeCombinedArchive } from '../../../../electron/features/export/export.ts'
import { snapshotArchive } from '../../../support/archive.ts'
import { createSkillMarkdown, writeTree } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { History } from '../../../../electron/changes/history/history.ts'

const API_KEY = ['sk', 'ant', 'api03', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const ROOT = '.claude/skills'

const skillFileTemplates = [
  (name, body) => createSkillMarkdown(name, 'Use for <b>notes</b>.', body),
  (name, body) => `\uFEFF---\r\nname: ${name}\r\ndescription: a: b\r\ndisable-model-invocation: true\r\n---\r\n${body}`,
  (name, body) => Buffer.from(`\uFEFF${createSkillMarkdown(name, '会议纪要', body)}`, 'utf16le'),
  (name, body) => Buffer.from(createSkillMarkdown(name, 'Caf\xE9', body), 'latin1'),
  (_name, body) => `No header.\n${body}`,
]
const fileArbitrary = fc.record({
  file: fc.constantFrom('a.md', 'token.txt.md', 'inner/SKILL.md', 'scripts/run.sh', '参考/模板 1.md', '.hidden'),
  content: fc.oneof(fc.uint8Array(), fc.constant('function sign(secret: Uint8Array) {}\r\n')),
  mode: fc.constantFrom(0o600, 0o640, 0o644, 0o664, 0o444, 0o700, 0o755),
})
const skillArbitrary = fc.record({
  directory: fc.constantFrom('claude-api', 'notes', 'team/alpha', 'team/beta', 'kit/skills/gamma'),
  template: fc.constantFrom(...skillFileTemplates),
  files: fc.uniqueArray(fileArbitrary, { selector: ({ file }) => file, maxLength: 4 }),
  directoryMode: fc.constantFrom(0o700, 0o755),
  hasLink: fc.boolean(),
  hasSecrets: fc.boolean(),
  sharedFile: fc.constantFrom(undefined, 'shared/style.md', 'team/shared/style.md', 'GUIDE.md'),
})

function writeSkill(root, { directory, template, files, directoryMode, hasLink, hasSecrets, sharedFile }) {
  const skillPath = path.join(root, directory)
  const body = sharedFile ? `Read [this](${path.relative(directory, sharedFile)}).\n` : 'Steps.\n'
  writeTree(skillPath, { 'SKILL.md': template(path.basename(directory), body), 'out/empty': { folder: true } })
  fs.chmodSync(path.join(skillPath, 'out'), directoryMode)
  for (const { file, content, mode } of files) {
    writeTree(skillPath, { [file]: content })
    fs.chmodSync(path.join(skillPath, file), mode)
  }
  if (sharedFile) writeTree(root, { [sharedFile]: `Shared: ${sharedFile}` })
  if (hasLink) fs.symlinkSync('../SKILL.md', path.join(skillPath, 'out/alias.md'))
  if (hasSecrets)
    writeTree(skillPath, { '.env': `API_KEY=${API_KEY}\n`, 'client.py': `a()\nkey = "${API_KEY}"\nb()\n` })
}

/** Removes `.env` and the value of the fixture's API key, masked or not, from `snapshot`. */
const omitSecrets = (snapshot) =>
  Object.entries<string>(snapshot)
    .filter(([file]) => !file.endsWith('/.env'))
    .map(([file, content]) => [file, content.replace(/^key = ".*"$/m, 'key')])
    .sort(([a], [b]) => a.localeCompare(b))

test.skipIf(process.platform === 'win32')(
  'any library exported for a colleague and installed by the recipient is identical except for secrets',
  { timeout: 180_000 },
  async () => {
    const libraryArbitrary = fc.uniqueArray(skillArbitrary, { selector: ({ directory }) => directory, minLength: 1 })
    const property = fc.property(libraryArbitrary, async (specs) => {
      const [sender, recipient] = [
        createTemporaryEnvironment(),
        createTemporaryEnvironment({ [ROOT]: { folder: true } }),
      ]
      const root = sender.path(ROOT)
      for (const spec of specs) writeSkill(root, spec)
      const skills = specs.map(({ directory }) =>
        new Library(sender.host).state.skills.find((skill) => skill.path === path.join(root, directory)),
      )
      const bundles = await createColleagueBundles(skills, sender.home)
      const archive = path.join(sender.base, 'team.zip')
      await writeCombinedArchive(archive, bundles)
      const entries = await snapshotArchive(archive)
      expect(JSON.stringify(entries)).not.toContain(API_KEY.slice(14))

      const { library, apply } = createTestWriter(recipient)
      const selections = (await loadFileSource([archive])).defaultSelection.map((skillPackage) => ({
        skillPackage,
      }))
      const plan = planAdd(
        library.state,
        selections,
        { agents: ['claude-code'] },
        new SourceStore(recipient.host, new History(recipient.host).keys, () => {}),
      )
      expect(await apply(...createInstallChange(library.state, plan).change.steps)).toMatchObject({ kind: 'applied' })

      for (const [index, { directory, hasSecrets, sharedFile }] of specs.entries()) {
        const { exportedAs, omissions } = bundles[index].summary
        const expected = omitSecrets(snapshotDirectory(path.join(root, directory)))
        const archivedEntries = Object.entries(entries)
          .filter(([file]) => `${file}/`.startsWith(`./${exportedAs}/`))
          .map(([file, content]) => [file.replace(`/${exportedAs}`, ''), content])
        const installedPath = fs.realpathSync(recipient.path(`${ROOT}/${path.basename(directory)}`))
        expect(omitSecrets(Object.fromEntries(archivedEntries))).toEqual(expected)
        expect(omitSecrets(snapshotDirectory(installedPath))).toEqual(expected)
        expect(omissions.map(({ file }) => file)).toEqual(hasSecrets ? ['.env', 'client.py'] : [])
        if (!sharedFile) continue
        const sharedPath = path.join(installedPath, path.relative(directory, sharedFile))
        expect(fs.readFileSync(sharedPath, 'utf8')).toBe(`Shared: ${sharedFile}`)
      }
    })
    await fc.assert(property, { numRuns: 15 })
  },
)

test.skipIf(process.platform === 'win32')('a symlink to an omitted file is omitted and reported', async () => {
  const environment = createTemporaryEnvironment({
    [`${ROOT}/notes/SKILL.md`]: createSkillMarkdown('notes', 'Takes notes.'),
    [`${ROOT}/notes/.env`]: `KEY=${API_KEY}`,
    [`${ROOT}/notes/client.py`]: `key = "${API_KEY}"`,
    [`${ROOT}/notes/node_modules/tool/cli.js`]: '',
  })
  const links = {
    config: '.env',
    chained: 'config',
    tool: 'node_modules/tool/cli.js',
    masked: 'client.py',
    dangling: 'none',
  }
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, environment.path(`${ROOT}/notes/${name}`))
  const [{ summary, entries }] = await createColleagueBundles(
    new Library(environment.host).state.skills,
    environment.home,
  )
  const omittedLinks = summary.omissions.filter(({ why }) => why === 'link').map(({ file }) => file)
  expect(omittedLinks.sort()).toEqual(['chained', 'config', 'tool'])
  const archivedLinks = entries.filter(({ type }) => type === 'link').map((entry) => entry.path)
  expect(archivedLinks.sort()).toEqual(['notes/dangling', 'notes/masked'])
})
