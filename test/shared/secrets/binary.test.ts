import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { createHash } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { generateKey } from '../../support/secrets.ts'
import { buildZipArchive } from '../../support/zip.ts'

const KEY = generateKey('binary')
const TOKEN = `ghp_${generateKey('binary token', 36)}`

function createDatabase(name, value) {
  using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'secrets-'))
  const file = path.join(directory.path, 'a.db')
  const database = new DatabaseSync(file)
  database.exec('CREATE TABLE settings (name, value)')
  database.prepare('INSERT INTO settings VALUES (?, ?)').run(name, value)
  database.close()
  return fs.readFileSync(file)
}

const createDocument = (...runs) =>
  buildZipArchive({ 'word/document.xml': `<w:p>${runs.map((run) => `<w:r><w:t>${run}</w:t></w:r>`).join('')}</w:p>` })

test.for<[string, Buffer]>([
  ['run.log', Buffer.from(`\0started with ${TOKEN}\n`)],
  ['format.db', createDatabase('github', TOKEN)],
  ['label.db', createDatabase('api_key', KEY)],
  ['state.pkl', Buffer.from(`\x80\x04\x95\0\0\0}\x94\x8c\x07api_key\x94\x8c\x20${KEY}\x94s.`, 'latin1')],
  ['no-bom.txt', Buffer.from(`API key: ${KEY}`, 'utf16le')],
  ['old.zip', buildZipArchive({ 'a/.env': 'DB_PASSWORD=sunflower\n' })],
  ['nested.zip', buildZipArchive({ 'notes.txt.gz': gzipSync(`token: ${KEY}`) })],
  ['notes.docx', createDocument('API key: ', KEY.slice(0, 9), KEY.slice(9))],
])('%s is withheld', ([file, bytes]) => {
  expect(redactFile(file, bytes)).toBeUndefined()
})

test.for<[string, Buffer]>([
  ['theme.db', createDatabase('theme', 'dark')],
  ['notes.docx', createDocument('Ask for the API key.')],
  ['truncated.zip', buildZipArchive({ 'a.txt': 'plain text' }).subarray(0, 38)],
  ['noise.bin', createHash('shake256', { outputLength: 1_000_000 }).digest()],
])('%s is unchanged', ([file, bytes]) => {
  expect(redactFile(file, bytes)).toBe(bytes)
})

test('an archive that is nested too deeply to search is withheld', () => {
  let bytes = Buffer.from('plain text')
  for (let depth = 0; depth < 6; depth++) bytes = gzipSync(bytes)
  expect(redactFile('deep.gz', bytes)).toBeUndefined()
})
