/** An `ambiguous` label, such as `key`, also names map keys and identifiers. */
export type LabelKind = 'password' | 'token' | 'ambiguous'

export const PASSWORD_WORDS =
  'password passwort passwd passphrase passcode passe pwd psk kennwort wachtwoord contraseña senha hasło lösenord şifre пароль 密码 密碼 口令 パスワード 비밀번호'.split(
    ' ',
  )
export const TOKEN_WORDS =
  'secret token credential authorization schlüssel geheimnis jeton secreto segredo токен секрет 密钥 秘钥 密鑰 金鑰 令牌 授权码 凭证 トークン シークレット 토큰'.split(
    ' ',
  )
export const KEY_WORDS = 'key clé clave chave chiave sleutel klucz nyckel ключ キー 키'.split(' ')

/** The last word of a label. `classifyLabel` decides from the words before it. */
export const LABEL_WORD = new RegExp(
  `(?<password>${PASSWORD_WORDS.join('|')}|pass|pw)|(?:${[...TOKEN_WORDS, ...KEY_WORDS].join('|')})s?|auth|_pat|(?:sig|appid)(?==)`,
  'gi',
)

const ENVIRONMENT_SUFFIX = /(?: (?:\d+|v\d|prod|production|live|dev|staging|old|new|backup|value|b64|base64))+$/
const PASSWORD_LABEL = new RegExp(`(?:${PASSWORD_WORDS.join('|')}|pass phrase)$`)
const QUALIFIED_PASSWORD_LABEL =
  /\b(?:db|database|smtp|e?mail|admin|user|root|ftp|ssh|redis|mysql|pg|auth|require) ?(?:pass|pw)$/
const TOKEN_LABEL = new RegExp(`(?:${TOKEN_WORDS.join('|')}|\\b(?:auth|pat|pass))s?$`)
const KEY_LABEL = new RegExp(`(?:(?<![a-z])|api)(?:${KEY_WORDS.join('|')})s?$`)
const QUALIFIED_KEY_LABEL =
  /(?:api|access|secret|private|auth|app|application|licen[cs]e|subscription|encryption|signing|master|account|service|client|admin|role|consumer|developer|webhook|shared|hmac|aes|jwt|functions|session|write) ?keys?(?: base)?$/
/** Names of identifiers, cursors and public values that end like the name of a secret. */
const NON_SECRET_LABEL =
  /\b(?:public|publishable|pub|site|anon|cache|partition|sort|idempotency|project|storage|page|next|cursor|continuation|csrf|xsrf|sync|file|doc|node|folder|(?:spread)?sheet|obj|wiki|parent|minute|share|client|plain|encrypted|image|design|primary|foreign|object|row|in ?ch ?i|(?<!data )base)(?: ?key)? ?(?:token|key)$/

/** `apiKey`, `API_KEY` and `api-key` all become `api key`. */
export const normalizeLabel = (label: string) =>
  label
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[\s_.-]+/g, ' ')
    .toLowerCase()
    .trim()
    .replace(ENVIRONMENT_SUFFIX, '')

/** Returns the kind of secret, if any, for a variable, field, header or phrase that ends in `label`. */
export function classifyLabel(label: string): LabelKind | undefined {
  const words = normalizeLabel(label)
  if (PASSWORD_LABEL.test(words) || QUALIFIED_PASSWORD_LABEL.test(words) || /_(?:PASS|PW)$/.test(label))
    return 'password'
  // Lark and Feishu call the identifier of a table its `app_token`.
  if ((NON_SECRET_LABEL.test(words) && !words.endsWith('client key')) || /(?<![\w-])app[_-]?[tT]oken$/.test(label))
    return undefined
  const isKey =
    /^[A-Z][a-z]+ key$|[\u4e00-\u9fff] ?[Kk]ey$/.test(label) ||
    QUALIFIED_KEY_LABEL.test(words) ||
    /(?:[A-Z\d]_KEY(?:_(?!ID$)[A-Z\d]+)?|[?&](?:key|sig|appid))$/.test(label)
  if (isKey || TOKEN_LABEL.test(words)) return 'token'
  if (!KEY_LABEL.test(words)) return undefined
  return /keys?$/.test(words) ? 'ambiguous' : 'token'
}
