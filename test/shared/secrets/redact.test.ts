import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { generateKey } from '../../support/secrets.ts'

const KEY = generateKey('redact')

test.for([
  ...[
    '.env',
    '.env 2',
    '.env~',
    '.env (conflicted copy)',
    '.env.bak',
    'a/prod.env',
    'Copy of .env',
    'env.bak',
    '.flaskenv',
    'Copy of credentials.json',
    'gcp-credentials.json',
  ].map((file) => [file, 'PORT=80\nDB_PASSWORD=sunflower\n']),
  ...['credentials (1).json', 'credentials.json.bak', 'Credentials - 副本.JSON', 'token.json'].map((file) => [
    file,
    `{"value": "${KEY}"}`,
  ]),
  ['.env', `WEATHER=${KEY}`],
  ['api.key', `${KEY}\n`],
  ['.netrc', 'machine a login b password c'],
  ['deploy', `-----BEGIN ${'PRIVATE'} KEY-----\n${KEY}${KEY}\n`],
  ['store (2).p12', '0\0\0'],
])('%s is omitted entirely', ([file, text]) => {
  expect(redactFile(file, Buffer.from(text))).toBeUndefined()
})

test.for([
  ['token.json', '{"primary": "#1a73e8", "token": "brand-blue", "color-token": "#ff00aa", "key": "blue500"}'],
  ['quiz.key', '1. B\n2. D\nAnswer: Paris\n'],
  ['deck.key', 'PK\x03\x04\0\0'],
  ['.env', 'PORT=8080\nMODEL=claude-sonnet-4-5-20250929\nAPI_KEY=\nTOKEN=your-token-here\n'],
  ['.env.example', 'PASSWORD=sunflower'],
  ['.npmrc', 'save-exact=true'],
  ['.ssh/config', 'Host a\n  User mei\n'],
  ['ca.pem', `-----BEGIN CERTIFICATE-----\n${KEY}${KEY}\n`],
  ['sign.ts', 'function sign(secret: Uint8Array) {}'],
])('%s is unchanged', ([file, text]) => {
  const bytes = Buffer.from(text)
  expect(redactFile(file, bytes)).toBe(bytes)
})

test.for([
  ['utf-8', '\uFEFF会议 密码：', '•'],
  ['utf-16le', '\uFEFF会议😀 密码：', '•'],
  ['utf-16be', '\uFEFF会议😀 密码：', '•'],
  ['gbk', '会议 密码：', '*'],
  ['big5', '會議 密碼：', '*'],
  ['windows-1250', 'schůzky password: ', '*'],
])('only the secret changes in %s', ([encoding, label, mask]) => {
  const encodeText = (value) => iconv.encode(`${label}${value}\r\nend`, encoding)
  const bytes = encodeText(KEY)
  expect(Buffer.from(redactFile('notes.txt', bytes))).toEqual(encodeText(mask.repeat(KEY.length)))
  expect(bytes).toEqual(encodeText(KEY))
})
