import { isSecretLiteral, readLiteral } from './literals.ts'
import type { Secret } from './secret.ts'
import { isRandom } from './values.ts'

/** Each pattern ends where a password starts. */
const PASSWORD_POSITIONS = [
  /mysql(?:dump|admin)? [^|;&\n]{0,100}?(?<= )-p/g,
  /sshpass -p ?| -pass(?:in|out)? pass:/g,
  /redis-cli [^|;&\n]{0,100}?(?<= )-a /g,
  /docker login [^|;&\n]{0,100}?(?<= )-p /g,
  /ConvertTo-SecureString (?:-String )?(?=["'])/g,
  /echo (?=[^\n|]{6,200}\|[^\n|]{0,100}--password-stdin)/g,
  /IDENTIFIED BY (?=["'])/g,
  /(?:auth ?= ?|BasicAuth|\.login|NetworkCredential)\([^,()\n]{1,80}, ?(?=["'])/g,
]
const USER_FLAG = / (?:-u ?|--(?:proxy-)?user[ =])/g
const URL_CREDENTIALS = /:\/\/([\w.%+~@-]{0,80}:)?([^\s/"`]{6,400})@([\w.-]{1,100})/dg
const BEARER = /[Bb]earer ([\w.~+/=%|:-]{16,8000})/dg
const BASIC =
  /(?:Basic|(?<=ation["']?: ["']?)(?:basic|BASIC)) ((?:[A-Za-z\d+/]{4}){2,200}(?:[A-Za-z\d+/]{2}(?:==)?|[A-Za-z\d+/]{3}=?)?)(?![\w+/=])/dg
const COOKIE_HEADER = /[Cc](?:ookie|OOKIE)["']?[:=] ?["']?([^\n"']{16,4000})/dg

const isPassword = (value: string) => isSecretLiteral({ value, isQuoted: true }, 'password')

function getSpan(match: RegExpExecArray, group: number) {
  const [from = 0, to = 0] = match.indices?.[group] ?? []
  return { from, to }
}

function* findCommandPasswords(text: string): Generator<Secret> {
  for (const match of PASSWORD_POSITIONS.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const literal = readLiteral(text, match.index + match[0].length)
    if (literal && isPassword(literal.value)) yield { from: literal.from, to: literal.to, kind: 'password' }
  }
  for (const match of text.matchAll(USER_FLAG)) {
    const literal = readLiteral(text, match.index + match[0].length)
    if (!literal || !text.slice(Math.max(0, match.index - 400), match.index).includes('curl')) continue
    const colonIndex = text.slice(literal.from, literal.to + 1).indexOf(':')
    if (colonIndex < 0) continue
    // Some APIs take their key as the user name, with an empty password.
    const [user, password] = [literal.value.slice(0, colonIndex), literal.value.slice(colonIndex + 1)]
    if (isPassword(password)) yield { from: literal.from + colonIndex + 1, to: literal.to, kind: 'password' }
    else if (user.length >= 20 && isSecretLiteral({ value: user, isQuoted: true }, 'token'))
      yield { from: literal.from, to: literal.from + colonIndex, kind: 'token' }
  }
}

function* findUrlPasswords(text: string): Generator<Secret> {
  for (const match of text.matchAll(URL_CREDENTIALS)) {
    const [, user, value = '', host = ''] = match
    const isSampleHost = /^(?:localhost|127\.|[\w-]+$)|example/.test(host)
    const kind = user ? 'password' : 'token'
    if (!user && value.length < 20) continue
    if (isSecretLiteral({ value, isQuoted: true }, isSampleHost ? 'token' : kind)) yield { ...getSpan(match, 2), kind }
  }
}

function* findHeaderSecrets(text: string): Generator<Secret> {
  for (const match of text.matchAll(BEARER)) {
    if (isSecretLiteral({ value: match[1] ?? '', isQuoted: true }, 'token'))
      yield { ...getSpan(match, 1), kind: 'token' }
  }
  for (const match of text.matchAll(BASIC)) {
    const [, user = '', password = ''] = /^([!-9;-~]*):([ -~]*)$/.exec(atob(match[1] ?? '')) ?? []
    const samplePasswordPattern =
      /^(?:|x|open sesame|(?:my|your|api|client)?[_-]?(?:pass(?:word)?|secret|token|key|admin|test|bar)\d{0,3})$/i
    if (!samplePasswordPattern.test(password) || isRandom(user)) yield { ...getSpan(match, 1), kind: 'password' }
  }
  for (const match of text.matchAll(COOKIE_HEADER)) {
    const { from } = getSpan(match, 1)
    for (const { index, 1: value = '' } of (match[1] ?? '').matchAll(/=([^\s;]{16,})/g)) {
      if (isSecretLiteral({ value, isQuoted: false }, 'token'))
        yield { from: from + index + 1, to: from + index + 1 + value.length, kind: 'token' }
    }
  }
}

/** Finds secrets by their position in a command, a URL or an HTTP header. */
export const findPositionalSecrets = (text: string): Secret[] => [
  ...findCommandPasswords(text),
  ...findUrlPasswords(text),
  ...findHeaderSecrets(text),
]
