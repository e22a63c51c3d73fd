import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { isEditLost } from '../../../../shared/install/lost-edits.ts'
import { createSharingFixture } from '../../../support/enablement.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { startMockGitHubServer } from '../../../support/github-server.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

const DIRECTORY = '.claude/skills/notes'
const FILE = `${DIRECTORY}/SKILL.md`
const ORIGINAL = createSkillMarkdown('notes', 'Takes notes.', 'Intro.\n\nStep one.\n\nStep two.\n\nEnd.\n')
const applyUserEdit = (text) => text.replace('Step one.', 'Always answer in French.')
const applyAuthorEdit = (text) => text.replace('End.', 'A better ending.')

function createFixture(tree = {}) {
  const fixture = createSharingFixture({ [FILE]: ORIGINAL, 'source/notes/SKILL.md': ORIGINAL, ...tree })
  const { environment, services, invokeRequest, applyRequest, getSkillId, picked } = fixture
  const skillId = getSkillId('notes')
  const skillPath = environment.path(DIRECTORY)
  const history = services.getHistory()
  const recordVersion = () =>
    history.lock.runExclusive(() => history.recordVersion({ path: skillPath, kind: 'folder' }))
  async function applyChange({ id: changeId }) {
    expect(await invokeRequest('applyChange', { changeId })).toEqual({ kind: 'applied' })
    return () => invokeRequest('undoChange', { changeId })
  }
  return {
    ...fixture,
    skillId,
    applyChange,
    linkSource(skillIds = [skillId]) {
      picked.path = environment.path('source')
      return applyRequest('previewSourceLink', { skillIds, from: { kind: 'folder' } })
    },
    editInApp: (text, file = 'SKILL.md') =>
      applyChange(
        services.getPendingChanges().previewChange({
          reason: 'edit',
          title: { id: 'history.reason.edit' },
          steps: [{ kind: 'write', directory: skillPath, file, bytes: Buffer.from(text), base: 'any' }],
        }),
      ),
    async writeExternally(text, { isReinstall = false } = {}) {
      await recordVersion()
      if (isReinstall) {
        fs.rmSync(skillPath, { recursive: true })
        await history.lock.runExclusive(() => history.recordDeletion(history.keys.getKey(skillPath)))
      }
      environment.write({ [FILE]: text })
      services.getLibrary().refresh([skillPath])
      await recordVersion()
    },
    async previewUpdate(takeTheirs = []) {
      expect(await invokeRequest('checkUpdates', { skillId })).toMatchObject([{ kind: 'available' }])
      return invokeRequest('previewUpdate', { skillId, takeTheirs })
    },
    getOverwrittenFiles: async () => (await invokeRequest('getOverwriteSummary', { skillId }))?.files ?? [],
    previewReapply: (takeTheirs = []) => invokeRequest('previewReapply', { skillId, takeTheirs }),
  }
}

describe('linking a source', () => {
  test('an edit that history recorded merges with the next update', async () => {
    const { environment, editInApp, linkSource, previewUpdate, applyChange, getOverwrittenFiles } = createFixture()
    await editInApp(applyUserEdit(ORIGINAL))
    await linkSource()
    environment.write({ 'source/notes/SKILL.md': applyAuthorEdit(ORIGINAL) })
    await applyChange((await previewUpdate()).change)
    expect([environment.read(FILE), await getOverwrittenFiles()]).toEqual([
      applyAuthorEdit(applyUserEdit(ORIGINAL)),
      [],
    ])
  })

  test('a difference of unknown origin is a conflict, and the local file wins by default', async () => {
    const { linkSource, previewUpdate } = createFixture({ [FILE]: applyUserEdit(ORIGINAL) })
    await linkSource()
    expect(await previewUpdate()).toMatchObject({ conflicts: [{ kind: 'no-base' }], change: { files: [] } })
  })

  test('a bulk link skips an unrelated skill of the same name, updates the summaries, and can be undone', async () => {
    const { services, invokeRequest, linkSource, events } = createFixture({
      '.codex/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Reads sheet music.', 'Name each pitch.\n'),
    })
    await invokeRequest('subscribeToLibrary')
    const getQualifiers = () => {
      const summaries = events
        .filter(({ name }) => name === 'libraryChanged')
        .flatMap(({ payload }) => payload.skills.changed)
      return [...new Map(summaries.map(({ id, qualifier }) => [id, qualifier.replaceAll('\\', '/')])).values()].sort(
        (a, b) => (a < b ? -1 : 1),
      )
    }
    const undo = await linkSource(services.getLibrary().state.skills.map(({ id }) => id))
    expect(getQualifiers()).toEqual(['source', path.normalize('~/.codex/skills')])
    await undo()
    expect(getQualifiers()).toEqual([path.normalize('~/.claude/skills'), path.normalize('~/.codex/skills')])
  })

  test('the command links to GitHub, and rejects a source without the skill and the skill’s own directory', async () => {
    const server = await startMockGitHubServer()
    onTestFinished(server.close)
    server.push('acme/kit', {
      'skills/notes/SKILL.md': applyAuthorEdit(ORIGINAL),
      'skills/b/SKILL.md': createSkillMarkdown('b', 'B.'),
    })
    const environment = createTemporaryEnvironment({
      [FILE]: ORIGINAL,
      '.claude/skills/c/SKILL.md': createSkillMarkdown('c', 'C.'),
    })
    Object.assign(environment.env, server.env)
    const runCommand = (...args) => runCli(environment, [...args, '--json'])
    expect((await runCommand('link', 'acme/kit', 'c')).stderr).toContain('no other usable copy of c')
    expect((await runCommand('link', environment.path(DIRECTORY), 'notes')).stderr).toContain('no other usable copy')
    expect(JSON.parse((await runCommand('link', 'acme/kit')).stdout).linked).toMatchObject([
      { name: 'notes', differingFiles: ['SKILL.md'] },
    ])
    await runCommand('update', 'notes', '--take-theirs', 'SKILL.md')
    expect(environment.read(FILE)).toBe(applyAuthorEdit(ORIGINAL))
  })
})

test('a lock entry covers a copy in another agent’s root, but not an unrelated skill of the same name', async () => {
  const { services } = createFixture({
    '.agents/.skill-lock.json': JSON.stringify({ skills: { notes: { source: 'acme/kit', sourceType: 'github' } } }),
    '.agents/skills/notes/SKILL.md': applyUserEdit(ORIGINAL),
    '.codex/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Reads sheet music.', 'Name each pitch.\n'),
  })
  const { skills } = services.getLibrary().state
  const sources = services.getSourceIndex().listSources(skills)
  expect(skills.filter(({ id }) => !sources.has(id)).map(({ path }) => path)).toEqual([
    expect.stringContaining('.codex'),
  ])
})

describe('reapplying edits', () => {
  test('restores an edit and an added file after each reinstall, and is offered again after an undo', async () => {
    const { environment, editInApp, writeExternally, getOverwrittenFiles, previewReapply, applyChange } =
      createFixture()
    await editInApp(applyUserEdit(ORIGINAL))
    await editInApp('Mine.\n', 'extra.md')
    for (const text of [applyAuthorEdit(ORIGINAL), ORIGINAL.replace('End.', 'A third ending.')]) {
      await writeExternally(text, { isReinstall: true })
      const undo = await applyChange((await previewReapply()).change)
      await undo()
      expect(await getOverwrittenFiles()).toEqual(['SKILL.md', 'extra.md'])
      await applyChange((await previewReapply()).change)
      expect([environment.read(FILE), environment.read(`${DIRECTORY}/extra.md`), await getOverwrittenFiles()]).toEqual([
        applyUserEdit(text),
        'Mine.\n',
        [],
      ])
    }
  })

  test('restores an edit that an update replaced, with a choice of side', async () => {
    const { environment, linkSource, editInApp, previewUpdate, previewReapply, applyChange, getOverwrittenFiles } =
      createFixture()
    await linkSource()
    await editInApp(applyUserEdit(ORIGINAL))
    environment.write({ 'source/notes/SKILL.md': applyAuthorEdit(ORIGINAL).replace('Step one.', 'Step 1.') })
    await applyChange((await previewUpdate(['SKILL.md'])).change)
    const undo = await applyChange((await previewReapply(['SKILL.md'])).change)
    expect([environment.read(FILE), await getOverwrittenFiles()]).toEqual([expect.stringContaining('Step 1.'), []])
    await undo()
    const { change, conflicts } = await previewReapply()
    await applyChange(change)
    expect([conflicts[0].kind, environment.read(FILE)]).toEqual(['lines', applyUserEdit(applyAuthorEdit(ORIGINAL))])
  })

  test('restores an external edit that a reinstall reverted', async () => {
    const { writeExternally, getOverwrittenFiles } = createFixture()
    await writeExternally(applyUserEdit(ORIGINAL))
    await writeExternally(ORIGINAL, { isReinstall: true })
    expect(await getOverwrittenFiles()).toEqual(['SKILL.md'])
  })

  test('restores several external saves that a newer version overwrote', async () => {
    const { writeExternally, getOverwrittenFiles, previewReapply, applyChange, environment } = createFixture()
    const firstSave = ORIGINAL.replace('Intro.', 'Sign as Mei.')
    await writeExternally(firstSave)
    await writeExternally(applyUserEdit(firstSave))
    await writeExternally(applyAuthorEdit(ORIGINAL), { isReinstall: true })
    expect(await getOverwrittenFiles()).toEqual(['SKILL.md'])
    await applyChange((await previewReapply()).change)
    expect(environment.read(FILE)).toBe(applyAuthorEdit(applyUserEdit(firstSave)))
  })

  test('restores an external edit that an update merged and a reinstall then overwrote', async () => {
    const { environment, linkSource, writeExternally, getOverwrittenFiles, previewUpdate, applyChange } =
      createFixture()
    await linkSource()
    await writeExternally(applyUserEdit(ORIGINAL))
    environment.write({ 'source/notes/SKILL.md': applyAuthorEdit(ORIGINAL) })
    await applyChange((await previewUpdate()).change)
    expect(await getOverwrittenFiles()).toEqual([])
    await writeExternally(applyAuthorEdit(ORIGINAL), { isReinstall: true })
    expect(await getOverwrittenFiles()).toEqual(['SKILL.md'])
  })

  const editedText = applyUserEdit(ORIGINAL)
  test.for(
    Object.entries({
      'an external change elsewhere': ({ writeExternally }) => writeExternally(applyAuthorEdit(editedText)),
      'an external rewording of the edit': ({ writeExternally }) =>
        writeExternally(editedText.replace('French.', 'French or German.')),
      'a change of line endings': ({ writeExternally }) => writeExternally(editedText.replaceAll('\n', '\r\n')),
      async 'an undo'({ writeExternally }, undo) {
        await undo()
        await writeExternally(applyAuthorEdit(ORIGINAL), { isReinstall: true })
      },
      async 'a later removal by the user'({ writeExternally, editInApp }) {
        await writeExternally(applyAuthorEdit(editedText))
        await editInApp(applyAuthorEdit(ORIGINAL))
      },
      async 'a dismissal'({ writeExternally, applyRequest, skillId }) {
        await writeExternally(ORIGINAL)
        await applyRequest('previewReapplyDismissal', { skillId })
      },
    }),
  )('is not offered after %s', async ([, performAction]: any) => {
    const fixture = createFixture()
    await performAction(fixture, await fixture.editInApp(editedText))
    expect(await fixture.getOverwrittenFiles()).toEqual([])
  })

  test('the command finds an overwrite that history has not recorded yet', async () => {
    const { environment, editInApp, close } = createFixture()
    await editInApp(editedText)
    await close()
    environment.write({ [FILE]: applyAuthorEdit(ORIGINAL) })
    expect((await runCli(environment, ['reapply', 'notes', '--dry-run'])).stdout).toContain('+Always answer in French.')
    await runCli(environment, ['reapply', 'notes'])
    expect(environment.read(FILE)).toBe(applyAuthorEdit(editedText))
    expect((await runCli(environment, ['reapply', 'notes'])).stderr).toContain('no overwritten edit')
  })

  test('an edit is lost exactly if its line is missing, whatever else changed', async () => {
    const lineIndex = fc.nat(9)
    const createFile = (replacements) =>
      Buffer.from(Array.from({ length: 10 }, (_, index) => replacements[index] ?? `line ${index}`).join('\n'))
    await fc.assert(
      fc.property(lineIndex, fc.array(lineIndex), fc.boolean(), (editedIndex, otherIndexes, isRetained) => {
        const edit = { [editedIndex]: '用法语回答 please' }
        const otherChanges = Object.fromEntries(otherIndexes.map((index) => [index, `upstream ${index}`]))
        const content = createFile({ ...otherChanges, ...(isRetained && edit) })
        expect(isEditLost({ before: createFile({}), after: createFile(edit) }, content)).toBe(!isRetained)
      }),
    )
  })
})
