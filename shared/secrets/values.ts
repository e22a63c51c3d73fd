import { classifyLabel } from './labels.ts'

const SEGMENT = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const PRONOUNCEABLE = /^(?=.*[aeiouy])(?!.*(?:[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouypsct])).{3,}$/i
/** Terms whose digits belong to the name, so that `base64Value` and `Uint8Array` read as words. */
const TECHNICAL_TERM =
  /(?:base|b)(?:32|58|64)|(?:sha|aes|rsa|[hre]s)-?(?:1|128|256|384|512|2048|4096)(?!\d)|(?:u?int|float|bytes|utf-?)(?:8|16|32|64|256)|md5|argon2|pbkdf2|oauth2|auth0|ed25519|x509|fido2|i18n|k8s|e2e|2fa|v\d$/gi

export const removeTechnicalTerms = (value: string) => value.replace(TECHNICAL_TERM, '_term_')

/** A fast prefilter that nearly every generated key passes and nearly every path or identifier fails. */
export const MAY_BE_KEY =
  /\d[A-Za-z]+\d|[a-z][A-Z]{2}[a-z]+[A-Z]|[A-Z][a-z][A-Z][a-z]?[A-Z]|[A-Z\d]{16}|[A-Za-z]\d+[A-Za-z][A-Za-z\d]{8}/

/** Shannon entropy, in bits per character. */
function computeEntropy(value: string): number {
  const shares = [...Map.groupBy(value, (character) => character).values()].map(({ length }) => length / value.length)
  return shares.reduce((entropy, share) => entropy - share * Math.log2(share), 0)
}

export const hasLowEntropy = (value: string) => computeEntropy(value.slice(0, 400)) < 2.4

/** Whether `value` was generated rather than composed of words. */
export function isRandom(value: string): boolean {
  if (value.length < 8 || hasLowEntropy(value)) return false
  const segments = removeTechnicalTerms(value.slice(0, 400)).match(SEGMENT) ?? []
  const letterRuns = segments.filter((segment) => /\D/.test(segment))
  const numberCount = segments.length - letterRuns.length
  const letterCount = letterRuns.join('').length
  if (letterCount === 0) return /^\d{16,}$/.test(value)
  if (/^(?=.*\d)[\da-f]{12,}$/i.test(value)) return true
  const wordRatio = letterRuns.filter((run) => PRONOUNCEABLE.test(run)).join('').length / letterCount
  const transitionCount = removeTechnicalTerms(value).match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0
  if (transitionCount >= 6) return true
  // Words are longer than the same-case runs of a random string, and rarely have digits between them.
  if (/^[A-Za-z\d]{16,}$/.test(value) && (transitionCount >= 4 || value.length / segments.length < 2.7)) return true
  if (numberCount === 0) return letterCount >= 16 && wordRatio < 0.6 && letterCount / letterRuns.length < 3.5
  return transitionCount >= 4 ? wordRatio < 0.85 : transitionCount >= 1 && letterCount >= 4 && wordRatio < 0.5
}

const PLACEHOLDER_PATTERN =
  /example|sample|placeholder|redacted|change.?(?:me|this|it)|replace|dummy|x{5}|abcd?ef|abc123|123456|012345|0{8}|a1b2c3|1a2b3c|abcd1234|9f8e7d|q\d?w\d?e\d?r\d?t\d?y\d?u|deadbeef|•/i
const SHORT_PLACEHOLDER_PATTERN =
  /(?<![a-zA-Z\d])(?:[Yy]our|YOUR|[Ff]ake|FAKE|[Mm]ock|MOCK|xxx|XXX)|\.{3}|\*{3}|…|[_-](?:here|HERE)$|^\*?\([a-z ]+\)\*?$/
/** Fragments of the values printed in the manuals of Stripe, jwt.io, RFCs 4648, 6455, 6749 and 6750, UUIDs and Azurite. */
const DOCUMENTED_EXAMPLE =
  /4eC39HqLyjWD|BQokikJOvBiI|eyJzdWIiOiIxMjM0NTY3ODkw|2YotnFZFEjr1|tGzv3JOkF0XG|mF_9\.B5f|550e8400-e29b|123e4567-e89b|Eby8vdM02xNO|dGhlIHNhbXBsZS|Zm9vYmFy|^LS0tLS1CRUdJTi.{0,40}$|^[Hh]unter2!?$/

/** Whether `value` is a placeholder for a secret, in any format. */
export const isPlaceholder = (value: string) =>
  PLACEHOLDER_PATTERN.test(value) || SHORT_PLACEHOLDER_PATTERN.test(value) || DOCUMENTED_EXAMPLE.test(value)

const INTERPOLATION =
  /\$\{[\w{ ]|\$\([a-zA-Z_]|\{\{.*\}\}|#\{\w|\{[a-zA-Z_][\w.[\]'"()]*\}|^\{\w*\}$|^<.*>$|<[a-zA-Z_ -]{3,}>|^\[.*\]$|^%\(?\w+[%)]|%s\b|\$env:|^\$[a-zA-Z_][a-zA-Z_.]*\d{0,2}$|(?:^|[^\w$])\$[A-Z][A-Z\d_]{2,}\b/
const LOCATION =
  /^(?:[a-z][\w+]{1,15}:\/\/|arn:|~\/|\.{1,2}[/\\]|[A-Z]:\\|\/[a-z.][a-z\d_.-]*(?:\/|$))|\.(?:json|pem|txt|ya?ml|key|md)$/

const PATTERN_OR_LINK = /\[[^\]]{0,20}(?:a-[zf]|A-Z|0-9)|\\[dws][+*{]|\]\(|^[\w-]+=["']/

/** Whether `value` only refers to a secret: a variable, a template slot, a path, a URL or a regular expression. */
export const isReference = (value: string) =>
  INTERPOLATION.test(value) || LOCATION.test(value) || PATTERN_OR_LINK.test(value)

const GENERIC_WORD =
  /pass|p[a@]ssw|pwd|s[e3]cr[e3]t|token|api.?key|test|demo|secure|strong|wrong|valid|hashed|admin|user|changed|string/i
const SENTENCE_WORD =
  /\b(?:the|an?|is|are|be|to|of|in|for|from|or|and|not|no|must|with|at|too|this|as|by|on|if|use|set|see|new|enter|required|optional|env)\b/

/** Whether `value` is a variant of "password" or "secret", as in `P@ssw0rd123`, or a word followed by `123`. */
export const isSamplePassword = (value: string) =>
  /^(?:my|new|old|v[a@]lid|str[o0]ng|s[e3]cur[e3])?(?:p[a@4][s5$]{2}(?:w[o0]rd)?|s[e3]cr[e3]t)(?:1|123|1234)?[!#]?$|^(?:new|old)pass(?:word)?\W?\d+\W?$/i.test(
    value,
  ) || /^[a-z]{3,12}123$/.test(value)

const hasAllCharacterClasses = (value: string) =>
  [/[a-z]/, /[A-Z]/, /\d/, /[^\w\s.-]/].every((pattern) => pattern.test(value))

/** Whether the literal `value`, known to be assigned to a password, is one that a person chose. */
export function isChosenPassword(value: string): boolean {
  if (value.length < 6 || /[^ -~]/.test(value)) return false
  // Real passwords are also based on such words, plus the character classes that a sign-up form requires.
  if (GENERIC_WORD.test(value))
    return hasAllCharacterClasses(value) && !/\s|test|demo|wrong|(?<!\d)123(?!\d)/i.test(value)
  if (/^[a-z]{3,}(?:[ -][a-z]{3,}){3,}\d{0,4}!?$/.test(value)) return !SENTENCE_WORD.test(value)
  if (value.includes(' ')) return hasAllCharacterClasses(value) && !SENTENCE_WORD.test(value)
  if (/^\d+$/.test(value)) return new Set(value).size > 3
  if (/^[A-Z]+(?:_[A-Z\d]+)+$|^#[\da-f]{6,8}$/i.test(value) && !/[a-z]_?\d{2}/.test(value)) return false
  return /[a-z]/i.test(value) && /[\d!@#$%^&*(+=?~]/.test(removeTechnicalTerms(value))
}

/** Whether `value` has the length and randomness of an issued key, so that a distant or ambiguous label suffices. */
export function isGeneratedKey(value: string): boolean {
  if (!/^[\w+/.~%:-]{20,}={0,2}$/.test(value) || /^[A-Za-z]+:/.test(value)) return false
  if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return true
  // Paths, slugs and model names consist of short parts.
  return (
    isRandom(value) && value.split(/[_.:/-]/).some((part) => part.length >= 14 && /\D/.test(part) && isRandom(part))
  )
}

/** Words that describe a password field, and the default passwords of local services. */
const FIELD_WORD =
  /^(?:required|optional|hidden|masked|missing|present|enabled|disabled|unknown|undefined|boolean|number|varchar|default|nothing|anything|whatever|something|correct|forgot|confirm|invalid|postgres|mysql|guest|root|minio)|(?:ed|ing|tion)$/i

/**
 * Whether the quoted word `value`, assigned to a password at `index` of `text`, is the password. A word that also occurs
 * nearby is a user, service or field name.
 */
export function isWordPassword(value: string, text: string, index: number): boolean {
  if (!/^[A-Za-z][a-z]{5,}$/.test(value) || new Set(value).size < 4) return false
  if (GENERIC_WORD.test(value) || FIELD_WORD.test(value) || isPlaceholder(value) || classifyLabel(value)) return false
  const context = text.slice(Math.max(0, index - 300), index) + text.slice(index + value.length, index + 300)
  return !new RegExp(`(?<!(?:pass|pwd)\\w*\\W{1,6})${value}`, 'i').test(context)
}
