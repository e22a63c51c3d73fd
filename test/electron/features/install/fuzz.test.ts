import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { findSkillPackages } from '../../../../electron/features/install/skill-package.ts'
import { createLockEntryReader } from '../../../../electron/features/install/lock-files.ts'
import { openZip } from '../../../../electron/features/install/zip.ts'
import { Library } from '../../../../electron/library/library.ts'
import { LineFilter } from '../../../../electron/transcripts/line-filter.ts'
import { computeHunks } from '../../../../shared/changes/hunks.ts'
import { splitIntoWords } from '../../../../shared/changes/words.ts'
import { OWNER_PATTERN, parseRepositoryAddress, REPO_PATTERN } from '../../../../shared/install/address.ts'
import { parseInstallerCommand } from '../../../../shared/install/installer-command.ts'
import { mergeText } from '../../../../shared/install/merge.ts'
import { originSchema } from '../../../../shared/install/origin.ts'
import { parsePastedInput } from '../../../../shared/install/pasted.ts'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import { TRANSCRIPT_FORMATS } from '../../../../shared/usage/formats.ts'
import { storedUsageCountsSchema, UsageCounts } from '../../../../shared/usage/usage-counts.ts'
import { FIRST_RELEASE_DIRECTORY } from '../../../stored/released.ts'
import { claudeTranscript, codexTranscript } from '../../../support/transcripts.ts'
import { createBackupServices } from '../../../support/backup.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { buildZipArchive } from '../../../support/zip.ts'

const createJoinedArbitrary = (...fragments) =>
  fc
    .array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...fragments) }, fc.string({ unit: 'binary', maxLength: 3 })),
      { maxLength: 14 },
    )
    .map((parts) => parts.join(''))

const addressArbitrary = fc
  .tuple(
    fc.constantFrom(
      '',
      'https://github.com/',
      'git@github.com:',
      'raw.githubusercontent.com/',
      'skills.sh/',
      'github:',
    ),
    fc.constantFrom('', 'acme/kit', 'acme/kit/tree/', 'acme/kit/archive/'),
    createJoinedArbitrary('a', '/', '..', '.', '%2F', '%2e%2e', '%', '#', '@', '?', '.git', 'refs/heads/', '\\', ':'),
  )
  .map((parts) => parts.join(''))

/** Returns undefined if `operation` throws a `UserFacingError`. Any other error is a crash and is rethrown. */
async function catchUserFacingError(operation) {
  try {
    return await operation()
  } catch (error) {
    if (!(error instanceof UserFacingError)) throw error
  }
}

/** Generates copies of `value` with one property, at any depth, replaced by a value from `replacement`. */
const createCorruptedArbitrary = (value, replacement = fc.jsonValue({ maxDepth: 1 })) => {
  const listKeyPaths = (node, keys = []) => [
    keys,
    ...(node && typeof node === 'object'
      ? Object.keys(node).flatMap((key) => listKeyPaths(node[key], [...keys, key]))
      : []),
  ]
  return fc.tuple(fc.constantFrom(...listKeyPaths(value).slice(1)), replacement).map(([keys, replacementValue]) => {
    const copy = structuredClone(value)
    keys.slice(0, -1).reduce((node, key) => node[key], copy)[keys.at(-1)] = replacementValue
    return copy
  })
}

const createByteMutationArbitrary = (bytes) =>
  fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = Buffer.from(bytes)
    for (const [offset, byte] of changes) copy[offset] = byte
    return copy
  })

test('an address, a command or pasted text parses as a repository or a skill, or is rejected', async () => {
  const line = fc
    .tuple(
      addressArbitrary,
      createJoinedArbitrary(' ', '--skill', '-a', '=', '"', "'", ' \\\n', '&&', '*', 'codex', '—all', ','),
    )
    .map((parts) => `npx skills add ${parts.join(' ')}`)
  const text = createJoinedArbitrary('---\n', '```\n', 'name: a\n', 'description: b\n', '\r\n', '\uFEFF', 'Steps')
  const property = fc.property(fc.oneof(addressArbitrary, line, text), async (input) => {
    await catchUserFacingError(() => parseInstallerCommand(input))
    const pasted = await catchUserFacingError(() => parsePastedInput(input))
    for (const parsed of [pasted?.address, await catchUserFacingError(() => parseRepositoryAddress(input))].filter(
      Boolean,
    )) {
      expect(parsed.owner).toMatch(OWNER_PATTERN)
      expect(parsed.repo).toMatch(REPO_PATTERN)
      for (const refCandidate of parsed.refCandidates) {
        expect(refCandidate.path.split('/')).not.toContain('..')
        // The ref is encoded into a request URL path.
        expect(() => encodeURIComponent(refCandidate.ref ?? '')).not.toThrow()
      }
    }
    if (pasted?.kind === 'skill') expect(pasted.text.split('Steps')).toHaveLength(input.split('Steps').length)
  })
  await fc.assert(property, { numRuns: 3000 })
})

test('no zip entry name escapes its skill directory, in any encoding', async () => {
  const name = createJoinedArbitrary('a', 'A', '/', '\\', '..', '.', 'C:', '会', 'é', '\0', ' ', '.git', 'SKILL.md')
  const encode = fc.constantFrom(
    undefined,
    (text) => Buffer.from(text),
    (text) => Buffer.from(text, 'latin1'),
  )
  const property = fc.property(
    fc.array(name, { maxLength: 2 }),
    encode,
    fc.boolean(),
    async (names, encode, fromWindows) => {
      const zip = buildZipArchive(
        [['SKILL.md', createSkillMarkdown('a', 'Helps.')], ...names.map((file) => [file, 'x'])],
        {
          encode,
          fromWindows,
        },
      )
      const parsed = await catchUserFacingError(async () =>
        findSkillPackages(await openZip(zip, { name: 'a' }), { name: 'a' }),
      )
      for (const file of parsed?.flatMap(({ files }) => [...files.keys()]) ?? []) {
        expect(file).not.toMatch(/(^|\/)(\.{0,2}|\.git)(\/|$)|[\\:\0]/i)
      }
    },
  )
  await fc.assert(property, { numRuns: 600 })
})

test('a corrupt zip is rejected, or yields the original bytes', async () => {
  const text = createSkillMarkdown('a', 'Helps.')
  const property = fc.property(
    createByteMutationArbitrary(buildZipArchive({ 'a/SKILL.md': text, 'a/b.md': text })),
    async (zip) => {
      for (const entry of (await catchUserFacingError(() => openZip(zip, { name: 'a' }))) ?? []) {
        expect(Buffer.from((await catchUserFacingError(() => entry.read())) ?? text).toString()).toBe(text)
      }
    },
  )
  await fc.assert(property, { numRuns: 1500 })
})

test('a corrupt lock file yields a schema-valid origin, or none', async () => {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': createSkillMarkdown('a', 'Helps.') })
  const [skill] = new Library(environment.host).state.skills
  const lock = { skills: { a: { source: 'acme/kit', sourceType: 'github', ref: 'main', skillPath: 'a/SKILL.md' } } }
  const property = fc.property(createCorruptedArbitrary(lock, fc.oneof(addressArbitrary, fc.jsonValue())), (value) => {
    environment.write({ '.agents/.skill-lock.json': JSON.stringify(value) })
    expect(originSchema.optional().safeParse(createLockEntryReader(environment.host)(skill)?.origin).success).toBe(true)
  })
  await fc.assert(property, { numRuns: 400 })
})

test('a corrupt backup is rejected, or plans writes only inside agent directories', async () => {
  const environment = createTemporaryEnvironment({ '.claude': { folder: true } })
  const services = createBackupServices(environment)
  const backupService = await services.getBackupService()
  const prepareChange = vi.spyOn(services.getWriter(), 'prepareChange')
  const counts = { rejected: 0, planned: 0 }
  const bytes = fs.readFileSync(path.join(FIRST_RELEASE_DIRECTORY, 'all.skillbackup'))
  const files = {}
  for (const entry of await openZip(bytes, { name: '' })) files[entry.path] = await entry.read()
  const manifestArbitrary = createCorruptedArbitrary(
    JSON.parse(String(files['backup.json'])),
    fc.oneof(createJoinedArbitrary('..', '/', '\\', 'a'), fc.jsonValue({ maxDepth: 1 })),
  )
  const rewrittenZipArbitrary = manifestArbitrary.map((value) =>
    buildZipArchive({ ...files, 'backup.json': JSON.stringify(value) }),
  )
  const property = fc.property(fc.oneof(createByteMutationArbitrary(bytes), rewrittenZipArbitrary), async (zip) => {
    environment.write({ 'all.zip': zip })
    const backup = await catchUserFacingError(() => backupService.openBackup(environment.path('all.zip')))
    if (!backup) {
      counts.rejected++
      return
    }
    await backupService.previewRestore(backup, new Map())
    const { operations = [] } = prepareChange.mock.results.at(-1).value
    if (operations.length > 0) counts.planned++
    for (const operation of operations) {
      expect(path.relative(environment.home, operation.path)).toMatch(/^\.(claude|agents)\b/)
    }
  })
  await fc.assert(property, { numRuns: 150 })
  expect(counts.rejected).toBeGreaterThan(10)
  expect(counts.planned).toBeGreaterThan(10)
})

test('corrupt transcripts yield usage counts that survive serialization', async () => {
  const now = Date.UTC(2026, 11, 1)
  const transcript =
    claudeTranscript.formatSkillUse(now, 'a') +
    claudeTranscript.formatSlashCommand(now, 'a') +
    codexTranscript.formatTurnStart(now) +
    codexTranscript.formatCommandCall(now, 'cat a/SKILL.md', 'b')
  const lines = transcript
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const invalidValueArbitrary = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    createJoinedArbitrary('SKILL.md', 'scripts', '/', 'skills', ' ', '"', '+275760-09-13'),
  )
  const property = fc.property(createCorruptedArbitrary(lines, invalidValueArbitrary), (values) => {
    for (const format of TRANSCRIPT_FORMATS.values()) {
      const usageCounts = new UsageCounts()
      for (const event of values.flatMap((value) => format.parseEvent(value) ?? [])) usageCounts.recordEvent(event)
      expect(storedUsageCountsSchema.safeParse(JSON.parse(JSON.stringify(usageCounts.toStored()))).success).toBe(true)
    }
  })
  await fc.assert(property, { numRuns: 1000 })
})

test('finds the same transcript lines regardless of chunk boundaries', async () => {
  const property = fc.property(
    createJoinedArbitrary('mark', 'ma', 'rk', '\n', '会'),
    fc.integer({ min: 1, max: 9 }),
    (text, chunkSize) => {
      const bytes = Buffer.from(text)
      const parsed = []
      const lines = new LineFilter(['mark'], (line) => parsed.push(line))
      for (let offset = 0; offset < bytes.length; offset += chunkSize)
        lines.push(bytes.subarray(offset, offset + chunkSize))
      expect(parsed).toEqual(
        text
          .split('\n')
          .slice(0, -1)
          .filter((line) => line.includes('mark')),
      )
    },
  )
  await fc.assert(property, { numRuns: 1000 })
})

test('applying the word diff hunks transforms the old text into the new text', async () => {
  const text = createJoinedArbitrary('a', 'b', ' ', '\n', '会议', '😀')
  const property = fc.property(text, text, (before, after) => {
    const [beforeWords, afterWords] = [splitIntoWords(before), splitIntoWords(after)]
    for (const { beforeFrom, beforeTo, afterFrom, afterTo } of computeHunks(beforeWords, afterWords).reverse()) {
      beforeWords.splice(beforeFrom, beforeTo - beforeFrom, ...afterWords.slice(afterFrom, afterTo))
    }
    expect(beforeWords.join('')).toBe(after)
  })
  await fc.assert(property, { numRuns: 1000 })
})

test('a merge loses no line added locally, and no line added upstream unless it reports a conflict', async () => {
  const createEditArbitrary = (base, name) =>
    fc
      .array(fc.constantFrom('keep', 'keep', 'keep', 'drop', 'add'), { minLength: base.length, maxLength: base.length })
      .map((edits) => base.flatMap((line, i) => ({ keep: [line], drop: [], add: [line, `${name} ${i}`] })[edits[i]]))
  const mergeInputArbitrary = fc
    .array(fc.constantFrom('', 'a', 'b', 'c'), { maxLength: 12 })
    .chain((base) =>
      fc.tuple(createEditArbitrary(base, 'mine'), fc.constant(base), createEditArbitrary(base, 'theirs')),
    )
  const property = fc.property(
    mergeInputArbitrary,
    fc.constantFrom('\n', '\r\n'),
    ([mine, base, theirs], lineEnding) => {
      const { text, conflicts } = mergeText(mine.join(lineEnding), base.join('\n'), theirs.join('\n'), 'mine')
      const addedLines = [...mine, ...(conflicts ? [] : theirs)].filter((line) => line.includes(' '))
      expect(text.split(/\r?\n/)).toEqual(expect.arrayContaining(addedLines))
    },
  )
  await fc.assert(property, { numRuns: 1500 })
})
