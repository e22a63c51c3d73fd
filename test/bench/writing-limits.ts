import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import http from 'node:http'
import { Readable } from 'node:stream'
import { applyNormalizedEdits } from '../../shared/editor/line-endings.ts'
import { mergeText } from '../../shared/install/merge.ts'
import { createTestBackend } from '../support/backend.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { buildZipArchive } from '../support/zip.ts'
import { createInstrumentedCliArgs, reportResourceUsage, benchOperation } from './resource-usage.ts'

const SKILL_DIRECTORY = '.claude/skills/a'
const SKILL_TEXT = createSkillMarkdown('a', 'Plans meals.')
const generateEntries = (count, createEntry) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => createEntry(i)))
const createZipFixture = (createExtraEntries) => () => ({
  'in.zip': buildZipArchive({ 'SKILL.md': SKILL_TEXT, ...createExtraEntries() }),
})
const ADD_COMMAND = 'add home/in.zip --agent codex'

/** Writes a sparse 1.4 GB zip, nearly all of it a hole before the central directory. */
function writeHugeBackup(environment) {
  const zip = buildZipArchive({ a: { content: 'x', size: 1.6e9 } })
  const start = zip.readUInt32LE(zip.length - 6)
  zip.writeUInt32LE(1.4e9, zip.length - 6)
  fs.writeSync(fs.openSync(environment.path('in.zip'), 'w'), zip, start, zip.length - start, 1.4e9)
  return {}
}

/** Each case is a command and its input files. A number means a file of that many zero bytes. */
const CASES: Record<string, [string, (environment) => object]> = {
  'A zip of 20,001 entries': [ADD_COMMAND, createZipFixture(() => generateEntries(20_000, (i) => [`${i}`, '']))],
  'A zip that unpacks to 501 MB': [
    ADD_COMMAND,
    createZipFixture(() => ({ big: { content: randomBytes(3e6), size: 501e6 } })),
  ],
  'A zip packed 1,000 to 1': [ADD_COMMAND, createZipFixture(() => ({ big: Buffer.alloc(24e6) }))],
  'A zip that understates an entry of 900 MB': [
    ADD_COMMAND,
    createZipFixture(() => ({ big: { content: Buffer.alloc(9e8), size: 9 } })),
  ],
  'A path 65 deep': [ADD_COMMAND, createZipFixture(() => ({ ['a/'.repeat(64) + 'a']: '' }))],
  'A file of 26 MB in a zip': [ADD_COMMAND, createZipFixture(() => ({ big: randomBytes(26e6) }))],
  'A folder with 525 MB of skills': [
    'add home/in --agent codex',
    () => ({ 'in/SKILL.md': SKILL_TEXT, ...generateEntries(21, (i) => [`in/${i}`, 25e6]) }),
  ],
  'A folder of 200,001 entries': [
    'add home/in --agent codex',
    () => generateEntries(200_001, (i) => [`in/${i % 500}/${i}`, '']),
  ],
  'A download without end': ['add acme/kit --agent codex', () => ({})],
  'Backing up 1,600 MB': [
    'backup all.zip',
    () => generateEntries(80, (i) => [`.claude/skills/big-${i % 8}/${i}`, 20e6 + i]),
  ],
  'A backup of 1.4 GB that unpacks to 1.6 GB': ['restore-backup home/in.zip', writeHugeBackup],
}

function writeFiles(environment, files) {
  for (const [file, content] of Object.entries(files)) {
    environment.write({ [file]: typeof content === 'number' ? '' : content })
    if (typeof content === 'number') fs.truncateSync(environment.path(file), content)
  }
}

async function benchRejectedCommands() {
  const chunk = Buffer.alloc(2 ** 20)
  const server = http.createServer(({ url }, response) => {
    if (url.includes('/commits/')) response.end('a'.repeat(40))
    else
      new Readable({
        read() {
          this.push(chunk)
        },
      }).pipe(response)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  for (const [label, [line, createFiles]] of Object.entries(CASES)) {
    const environment = createTestEnvironment(
      generateEntries(8, (i) => [`.claude/skills/big-${i}/SKILL.md`, createSkillMarkdown(`big-${i}`, 'Is big.')]),
    )
    writeFiles(environment, createFiles(environment))
    const env = { ...environment.env, SKILLDESK_GITHUB_URL: `http://127.0.0.1:${(server.address() as any).port}` }
    const args = ['--max-old-space-size=1024', ...createInstrumentedCliArgs(line.split(' '))]
    const start = performance.now()
    const [status, stderr] = await new Promise<any>((resolve) =>
      execFile(process.execPath, args, { env, cwd: environment.base }, (error, _, text) =>
        resolve([error?.code, text]),
      ),
    )
    const megabytes = reportResourceUsage(label, start, stderr)
    console.log(`    ${stderr.split('\n')[0].slice(0, 110)}`)
    assert.ok(status === 2 && megabytes < 1024)
    environment.remove()
  }
  server.close()
}

async function benchRejectedRequests() {
  const environment = createTestEnvironment({ [`${SKILL_DIRECTORY}/SKILL.md`]: SKILL_TEXT })
  writeFiles(environment, {
    [`${SKILL_DIRECTORY}/big.md`]: 5e9,
    [`${SKILL_DIRECTORY}/big.png`]: 5e9,
    'picked.bin': 5e9,
  })
  const { invokeRequest, getSkillId, close } = createTestBackend(environment, {
    pickFiles: async () => [environment.path('picked.bin')],
  })
  const skillId = getSkillId('a')
  const text = 'word '.repeat(3e6)
  const benchRejection = (label, name, input, id) =>
    benchOperation(label, () => assert.rejects(invokeRequest(name, input), new RegExp(id)))
  for (const file of ['big.md', 'big.png']) {
    const { contents } = await benchOperation(`Opening ${file}, of 5 GB`, () =>
      invokeRequest('openFile', { skillId, file }),
    )
    assert.equal(contents.kind, 'too-large')
  }
  await benchRejection(
    'Saving a SKILL.md of 15 MB',
    'previewSave',
    { skillId, file: 'SKILL.md', text },
    'tooLargeToSave',
  )
  await benchRejection('Saving another file of 15 MB', 'previewSave', { skillId, file: 'a.md', text }, 'tooLargeToSave')
  await benchRejection('Adding a file of 5 GB to a skill', 'previewFileImport', { skillId }, 'write.tooLarge')
  const { versions } = await benchOperation('A version with two files of 5 GB', () =>
    invokeRequest('listVersions', { skillId }),
  )
  assert.deepEqual(versions[0].notKept, ['big.md', 'big.png'])
  await close()
  environment.remove()
}

/** Measures the slowest operations that are still within the limits. */
async function benchLargestValidInputs() {
  const generateLines = (changedIndex) =>
    Array.from({ length: 9_999 }, (_, i) => (i % 1000 === changedIndex ? `new ${i}` : `${i % 3}`)).join('\n')
  await benchOperation('Merging 10,000 lines that repeat', () =>
    mergeText(generateLines(1), generateLines(-1), generateLines(500), 'mine'),
  )
  const edits = Array.from({ length: 500_000 }, (_, i) => ({ from: i * 3, to: i * 3 + 1, insert: '\n' }))
  await benchOperation('Replacing in every line of 2 MB', () =>
    applyNormalizedEdits('ab\r\n'.repeat(edits.length), edits),
  )
}

export async function benchWritingLimits() {
  await benchRejectedCommands()
  await benchRejectedRequests()
  await benchLargestValidInputs()
}
