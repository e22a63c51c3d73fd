import { findSecrets } from './find.ts'
import { classifyLabel, normalizeLabel } from './labels.ts'
import { isSecretLiteral } from './literals.ts'
import { isPlaceholder, isReference } from './values.ts'

/** What may follow a name in a copy of the file: ` 2`, `~`, ` (conflicted copy)`, `.bak`, ` - 副本`. */
const COPY_SUFFIX = String.raw`(?:[^a-z].*)?$`
const createFileNamePattern = (pattern: RegExp) => new RegExp(pattern.source + COPY_SUFFIX, 'i')

const ENVIRONMENT_FILE = createFileNamePattern(
  /\.(?:flask)?env(?:rc)?|^_?env(?=$|[~ ]|\.(?:bak|old|local|txt))|^\.(?:npmrc|pypirc|dev\.vars)/,
)
const CREDENTIALS_FILE = createFileNamePattern(
  /^\.?(?:credentials?|secrets?|token|cookies|passwords?|api[_-]?keys?|client_secret|service[-_]?account)(?:(?:[^a-z].*)?\.(?:json|ya?ml|toml|txt|ini|pickle)|(?=~|\.(?:bak|old)|$))/,
)
/** The same files after a prefix: `gcp-credentials.json`, `Copy of token.json`. */
const PREFIXED_CREDENTIALS_FILE = createFileNamePattern(
  /(?:[^a-z](?:credentials|secrets|api[_-]?keys?|client_secret|service[-_]?account)|^copy of (?:token|cookies|passwords?))(?:[^a-z].*)?\.(?:json|ya?ml|toml|txt|ini)/,
)
/** Formats that contain only credentials. */
const CREDENTIAL_STORE = createFileNamePattern(
  /^[._](?:netrc|pgpass|git-credentials)|\.(?:p12|pfx|jks|keystore|ppk|kdbx)/,
)
const SSH_KEY_FILE = createFileNamePattern(/^id_(?:rsa|dsa|ecdsa|ed25519)/)
const KEY_FILE = createFileNamePattern(/\.(?:key|pem)/)
const KEY_DIRECTORY = /(?:^|\/)\.(?:ssh|aws|gnupg|env)\//i
/** Templates, public keys, and documents or programs that are only named after such a file. */
const NON_SECRET_FILE =
  /[._-](?:example|sample|template|dist)(?![a-z])|^(?:example|sample)\.env|\.(?:pub|md|py|[cm]?[jt]sx?|sh|go|html|png|jpe?g|svg|pdf)$|^(?:known_hosts|authorized_keys)/i

const KEY_VALUE_ENTRY =
  /(?<![\w.-])([\w.-]{1,80})["']?[ \t]{0,40}[:=][ \t]{0,40}(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,{[]+))/g
const PUBLIC_FIELD = /(?:id|hash|sha\d*|commit|version|ur[il]|name|model|path|host|bucket|(?:public|publishable) key)$/
const NOT_A_CREDENTIAL = /^(?:|true|false|null|none|todo|tbd|#[\da-f]{3,8}|#|(?:rgb|hsl|oklch|var)a?\(.*)$/i

/** In a secrets file, a weak value under a secret label counts, and so does a random value under any name. */
function hasSecretEntry(text: string, isEnvironmentFile: boolean): boolean {
  for (const [, label = '', ...groups] of text.matchAll(KEY_VALUE_ENTRY)) {
    const value = (groups.find((group) => group !== undefined) ?? '').slice(0, 8000)
    if (NOT_A_CREDENTIAL.test(value) || isPlaceholder(value) || isReference(value)) continue
    const words = normalizeLabel(label)
    // In JSON and YAML, `token` and `key` also name design tokens and map keys.
    const isAmbiguous = !isEnvironmentFile && /(?<!(?:access|refresh|auth|api|bot|id) )token$/.test(words)
    if (isEnvironmentFile && words === 'key') return true
    if ((classifyLabel(label) ?? 'ambiguous') !== 'ambiguous' && !isAmbiguous) return true
    if (value.length >= 16 && !PUBLIC_FIELD.test(words) && isSecretLiteral({ value, isQuoted: true }, 'token'))
      return true
  }
  return false
}

/** A key alone on its line, or in the last column as in `cookies.txt`. */
const hasBareKey = (text: string) =>
  text.split(/\r?\n/).some((line) => {
    const value = line.slice(line.lastIndexOf('\t') + 1).trim()
    return /^[\w+/.~%:-]{16,8000}={0,2}$/.test(value) && isSecretLiteral({ value, isQuoted: true }, 'token')
  })

const getFileName = (file: string) => file.slice(file.lastIndexOf('/') + 1)

/** Whether `file` is a conventional name for a secrets file, or for a copy of one. */
export function hasSecretsFileName(file: string): boolean {
  const name = getFileName(file)
  const patterns = [
    ENVIRONMENT_FILE,
    CREDENTIALS_FILE,
    PREFIXED_CREDENTIALS_FILE,
    CREDENTIAL_STORE,
    SSH_KEY_FILE,
    KEY_FILE,
  ]
  return !NON_SECRET_FILE.test(name) && (KEY_DIRECTORY.test(file) || patterns.some((pattern) => pattern.test(name)))
}

/**
 * Whether `file` is a secrets file and contains a secret. Without `text`, as for a binary or unread file, the name
 * decides, except for `.key`, which Keynote also uses.
 */
export function isKeyFile(file: string, text?: string): boolean {
  const name = getFileName(file)
  if (text === undefined) return hasSecretsFileName(file) && (KEY_DIRECTORY.test(file) || !KEY_FILE.test(name))
  const isPrivateKey = /^\s*(?:-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY|PuTTY-User-Key-File)/.test(text)
  if (!hasSecretsFileName(file)) return isPrivateKey && findSecrets(text).length > 0
  if (isPrivateKey || findSecrets(text).length > 0) return true
  if (CREDENTIAL_STORE.test(name) || SSH_KEY_FILE.test(name)) return /^[^#\s]/m.test(text)
  // The lines of a certificate or public key are random too.
  if (text.includes('-----BEGIN ')) return false
  if (/^passwords?\b/i.test(name) && /^\S+$/.test(text.trim())) return !isPlaceholder(text)
  return hasSecretEntry(text, ENVIRONMENT_FILE.test(name)) || hasBareKey(text)
}
