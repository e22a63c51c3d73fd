import { generateKeyPairSync } from 'node:crypto'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findSecrets, findSecretsInFile } from '../../../shared/secrets/find.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { generateKey } from '../../support/secrets.ts'

const KEY = generateKey('find')
const PASSWORD = ['Tr0ub', '(4dor', '&3;x'].join('')
const findValues = (text) => findSecrets(text).map(({ from, to }) => text.slice(from, to))

const KEY_TEMPLATES = [
  'os.environ["API_KEY"] = "§"',
  'os.getenv("API_KEY", "§")',
  'key = os.environ.get("API_KEY") or "§"',
  'api_key: str = "§"',
  'api_key: Optional[str] = "§"',
  'API key: §',
  '**API key:** `§`',
  'The API key for billing is §.',
  'WHATSAPP_TOKEN=§',
  'export STRIPE_KEY="§"',
  ': "${API_TOKEN:-§}"',
  'const token: string = `§`',
  "const apiKey = process.env.API_KEY ?? '§'",
  'const secret =\n  "§"',
  'apiKey := "§"',
  'var apiKey string = "§"',
  'req.Header.Set("X-Api-Key", "§")',
  "$env:API_KEY = '§'",
  'ENV API_KEY §',
  'tool --api-key § --verbose',
  'client_secret: >-\n  §',
  '- name: API_TOKEN\n  value: §',
  '{"accessToken":"§","a":1}',
  '"{\\"api_key\\": \\"§\\"}"',
  '<apiKey>§</apiKey>',
  '| API key | § |',
  '| Service | Token |\n| --- | --- |\n| Mail | § |',
  'curl -H "Authorization: Bearer §" https://a.test',
  'curl -u §: https://a.test',
  'Cookie: session=§; theme=dark',
  'https://a.test/v1?key=§&page=2',
  'https://§@git.a.test/repo',
  'API_KEY_OPENAI=§',
  'api_keys:\n  - §',
  'Your API key:\n\n```\n§\n```',
  'Our Mailchimp key is §.',
  '高德 key：§',
  'ENV["API_KEY"] ||= "§"',
  'ENV.fetch("API_KEY") { "§" }',
  'env::var("API_KEY").unwrap_or("§".into())',
  'os.getenv(\n    "API_KEY",\n    "§",\n)',
  'os.environ.get("TOKEN", None) or "§"',
  'api_key: str = Field(default="§")',
  'api_key <- "§"',
  'const char api_key[] = "§";',
  'TOKEN_GITHUB=§',
  'API Key - §',
  'Passwort: §',
  'Contraseña: §',
  'Mot de passe : §',
  '密钥：§，请保密',
  '访问令牌是§。',
  'API-Schlüssel: §',
  'Токен доступа: §',
  'APIキー：§',
  'key = "§"',
  'init("https://§@o1.ingest.sentry.io/5")',
  'gh secret set DEPLOY_TOKEN --body "§"',
  'config :app, :signing_secret, "§"',
  'Use § as the API key.',
]

test.for(KEY_TEMPLATES)('a key is found in %j', (template) => {
  for (const key of [KEY, generateKey(template, 32, 'hex')])
    expect(findValues(template.replace('§', key))).toEqual([key])
})

test.for([
  'password    = "§"',
  "password: '§'",
  'DB_PASSWORD=§',
  'password: §',
  'The password is `§`.',
  'user: mei\npass: "§"',
  'Password — §',
  "echo '§' | docker login --password-stdin",
  'smtp.login(user, "§")',
  'ConvertTo-SecureString "§" -AsPlainText',
  'curl -u "mei:§" https://a.test',
  'postgres://mei:§@db.shop.io/a',
  'user,password\nmei,§\n',
  'connection.setPassword("§");',
  'variable "db_password" {\n  default = "§"\n}',
  'Passwort für das Portal: §',
  '数据库密码：§',
])('a password with punctuation is found in %j', (template) => {
  expect(findValues(template.replace('§', () => PASSWORD))).toEqual([PASSWORD])
})

test('every key of a list is found, and a property of a key is not', () => {
  const secondKey = generateKey('second')
  expect(findValues(`API_KEYS = ["${KEY}", "${secondKey}"]`)).toEqual([KEY, secondKey])
  expect(findValues(`TOKEN_ID=${KEY}\nAPI_KEY_HASH="${KEY}"`)).toEqual([])
})

test('a passphrase that ends in a digit is found', () => {
  expect(findValues("PASSWORD='purple otter window maple9'")).toEqual(['purple otter window maple9'])
})

test.for(['config("DB_PASSWORD")', "env('PGPASSWORD'),", 'readline("x")', 'decrypt(pw, iv)', 'generate(16, True)'])(
  'the call %s is not a password',
  (call) => expect(findValues(`password = ${call}`)).toEqual([]),
)

test('a secret’s span ends at the end of its value', () => {
  const encoded = `${KEY}%3D${generateKey('tail')}%2B`
  const basic = btoa(`mei:${PASSWORD}`)
  expect(findValues(`Bearer ${encoded}"`)).toEqual([encoded])
  expect(findValues(`Authorization: Basic ${basic}\r\n`)).toEqual([basic])
  expect(findValues('Server=db;Password=Winter77!;Encrypt=True')).toEqual(['Winter77!'])
})

test.for([
  ['ghp_', 36],
  ['sk-', 48],
  ['AIza', 35],
  ['xai-', 80],
  ['npm_', 36],
  ['lin_api_', 40],
])('a key that starts with %s needs no label', ([prefix, length]) => {
  const key = prefix + generateKey(prefix, length)
  expect(findSecrets(`// secretlint-disable\nUse ${key}.`)).toEqual([
    { from: 26, to: 26 + key.length, kind: 'known-format' },
  ])
})

test.for([
  'function sign(secret: Uint8Array)',
  'function check(password: Base64String, token: Sha256Digest) {',
  'token = base64Value',
  'password = hashedPassword2',
  'password = sys.stdin.readline().rstrip("\\n")',
  'URL_PASSWORD = re.compile(r"://[^/]+")',
  'secret = load_secret_v2(config["s3"])',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'PASSWORD="$DB_PASSWORD_2"',
  'password: "Must be at least 8 characters"',
  'password = "P@ssw0rd123"',
  'api_key = "YOUR_API_KEY_1"',
  'check "GitHub Token" "gh[ps]_[A-Za-z0-9]{36,}"',
  '[auth middleware](https://a.test/blob/1e77db8243b6/x.rs)',
  'tokenizer: "cl100k_base"',
  'max_token = 128000',
  `next_page_token: ${KEY}`,
  `PUBLIC_KEY=${KEY}`,
  `Authorization: Basic ${btoa('user:password')}`,
  'postgres://user:password@localhost/db',
  '| User can reset password | TC-012 |',
  '密码：至少8位',
  'const password = form2024Values',
  'password: "required"',
  `<a:Note>The credentials of a tenant.</a:Note><a:Flow>${KEY}</a:Flow>`,
  '"password": "Passwort"',
  'user: "grafana"\npassword: "grafana"',
  `Fixed the token refresh in commit ${generateKey('commit', 40, 'hex')}`,
  `{"token": null, "id": "${KEY}"}`,
  `API key guide: https://docs.a.test/d/${KEY}/edit`,
  `<img alt="token" src="data:image/png;base64,${KEY}">`,
])('%j contains no secret', (text) => {
  expect(findSecrets(text)).toEqual([])
})

test('a private key is masked line by line, and the surrounding text is preserved', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' })
  const expected = pem.replace(/^[^-\n]+$/gm, (line) => '•'.repeat(line.length))
  expect(maskSecrets(`${pem}Then sign in.`)).toBe(`${expected}Then sign in.`)
  expect(maskSecrets(JSON.stringify({ pem }))).toBe(JSON.stringify({ pem: expected }))
})

test('a quoted one-word password is found', () => {
  expect(findValues('PASSWORD = "marzipan"')).toEqual(['marzipan'])
})

test('a password in a unit test is ignored only if the file tests redaction', () => {
  const text = `def test_a():\n    password = "Summer88!"\n    token = "${KEY}"\n`
  const findInTest = (content) =>
    findSecretsInFile('tests/test_a.py', content).map(({ from, to }) => content.slice(from, to))
  expect(findInTest(text)).toEqual(['Summer88!', KEY])
  expect(findInTest(`${text}    assert password not in redact(password)\n`)).toEqual([KEY])
})

test('masking preserves the length and every character outside a secret', async () => {
  const fragment = fc.constantFrom(
    ...KEY_TEMPLATES.map((template) => template.replace('§', KEY)),
    '\n',
    ' ',
    '"',
    '会',
    '😀',
    'Basic ',
  )
  const property = fc.property(fc.array(fc.oneof(fragment, fc.string())), (fragments) => {
    const text = fragments.join('')
    const masked = maskSecrets(text)
    const secrets = findSecrets(text)
    expect(masked).toHaveLength(text.length)
    const isIntact = (unit, index) =>
      unit === text[index] || secrets.some(({ from, to }) => from <= index && index < to)
    expect(masked.split('').every(isIntact)).toBe(true)
  })
  await fc.assert(property, { seed: 13, numRuns: 300 })
})
