import { classifyLabel, LABEL_WORD, normalizeLabel, type LabelKind } from './labels.ts'
import { isSecretLiteral, readLiteral, type Literal } from './literals.ts'
import type { Secret } from './secret.ts'
import { isGeneratedKey, isWordPassword, MAY_BE_KEY } from './values.ts'

// No language is parsed. The text between a label and a value, called the gap, only determines how much evidence the
// value itself must provide.

const MAX_GAP_LENGTH = 100
// Explicit ranges, because `\p{L}` takes milliseconds to compile.
const LETTER_OR_DIGIT = /[\dA-Za-z\u00c0-\u052f\u3040-\ud7af]/
/** The last two words of a text. */
const LABEL = /(?:[A-Za-z\u00c0-\u052f\u3040-\ud7af]+ )?[?&]?[\w.\u00c0-\u052f\u3040-\ud7af-]+$/
/** A quote, or the first character of a word. */
const VALUE_START = /(?<![\w\\])(?:\\?["'`]|\*\*(?=\w)|[“「‘])(?![\s,:)\]])|(?<![\w+/%$@.\\]|\w-)[\w+/!@#$%^&*]/g
/** Words that can join a label to its value without naming anything else. */
const CONNECTIVE =
  /\b(?:is|now|as|to|or|value|default|none|str|string|static|optional|field|secretstr|new|bearer|[rbuq])\b|```\w+|\([^()\n"']{1,30}\)|（[^）\n]{1,30}）|(?:设置|设|改)?[是为為]/gi
const ASSIGNMENT = /[:=：＝—–→是为為]|<-|\| |^>$|value>|\bis\b/
/** Names the account that a password belongs to, as in `password for the portal:`. */
const ACCOUNT_PHRASE = /^[`*]* (?:for|of|to|on|für|d[eoau]l?|pour|para|voor|для) [^:\n,;()<>]{1,40}(?: is:?|:)[ *]+$/
/** Marks a value as an identifier, a digest or a public value. */
const PUBLIC_WORD =
  /\b(?:ids?|sid|[ug]u?id|name|ur[il]|arn|path|file|dir|hash|sha\d*|md5|digest|checksum|commit|(?:finger|thumb)print|prefix|version|addr(?:ess)?|contract|mint|program|chars(?:et)?|alphabet|pattern|regex|public|pub|test (?:data|vector))\b|测试数据/
/** The end of a sentence, cell, element or string, the start of a URL or an image, or another field. */
const SCOPE_END = /[.!?] |[。#|]|<\/| \w+["'],|:\/\/|base64,|[,;&{][^:=]*\w["']?\s?[:=]\W*$/
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i
/** A UUID, a MongoDB object id or a commit id. */
const DOCUMENT_ID = new RegExp(`${UUID.source}|^(?:[\\da-f]{24}|[\\da-f]{40})$`, 'i')
/** A long word that no other name is assigned to, as in `use … as the API key`. */
const PRECEDING_VALUE = /(?:^|[^:=\s"'`]\s|\()["'`]?([\w+/-]{20,200}={0,2})["'`]?[, ][^\n|+]{0,40}$/d

/** Whether `literal` is the secret that a label of `kind` refers to, given the `gap` between them. */
function isLabeledValue(kind: LabelKind, before: string, gap: string, literal: Literal): boolean {
  // A URL, a link target or a PEM header ends the label's scope.
  if (/^[#/]|^\]\(|^-{5}/.test(gap)) return false
  const punctuation = gap.replace(CONNECTIVE, '')
  const isAdjacent = !LETTER_OR_DIGIT.test(punctuation) || ACCOUNT_PHRASE.test(gap)
  if (!isAdjacent) {
    const isInScope = !gap.includes('\n') && !SCOPE_END.test(punctuation) && !PUBLIC_WORD.test(normalizeLabel(gap))
    return (
      kind !== 'ambiguous' &&
      isInScope &&
      !(UUID.test(literal.value) && !/^\w+ ?[:=]/.test(gap)) &&
      isGeneratedKey(literal.value) &&
      isSecretLiteral(literal, 'token')
    )
  }
  if (kind === 'ambiguous')
    return isGeneratedKey(literal.value) && !DOCUMENT_ID.test(literal.value) && isSecretLiteral(literal, 'token')
  const lastLine = gap.includes('\n') && !/value|default/.test(gap) ? '' : gap
  const isArgument = literal.isQuoted
    ? /^(?: +|\()$/.test(lastLine) || (/\(\s*["'][\w.:-]+$/.test(before) && /^["'],/.test(gap))
    : /(?:--[\w-]+|[码碼令])$/.test(before) && /^ ?$/.test(gap)
  const isAssigned =
    isArgument ||
    ((literal.isQuoted || !gap.includes('(') || /\)\W*[:=]/.test(gap)) &&
      ASSIGNMENT.test(lastLine) &&
      !/^\W*[,;](?!\s*"?value)|\[$/.test(gap))
  if (!isAssigned && !literal.isQuoted && !/^(?=.*\d)[\w+/=.%:~-]+$/.test(literal.value)) return false
  // In an environment assignment, an unquoted word is a string and not a variable.
  const isString = gap === '=' && /[A-Z_]{4}$/.test(before) && !/^[a-z_.]+[([.]|^["'`]|^\d+[;,]/.test(literal.value)
  const isQuoted = literal.isQuoted || isString
  return isSecretLiteral({ value: literal.value, isQuoted }, isAssigned ? kind : 'token')
}

/** Returns the first secret within `MAX_GAP_LENGTH` of the label that ends at `labelEnd`. */
function findFollowingValue(text: string, labelEnd: number, kind: LabelKind, before: string): Literal | undefined {
  const window = text.slice(labelEnd - 1, labelEnd + MAX_GAP_LENGTH)
  for (const { index } of window.matchAll(VALUE_START)) {
    const literal = index > 0 && readLiteral(text, labelEnd - 1 + index)
    if (!literal || literal.value.length < 6) continue
    const gap = window.slice(1, index)
    if (gap && isLabeledValue(kind, before, gap, literal)) return literal
    if (!gap && /[^ -~]$/.test(before) && isLabeledValue(kind, before, gap, literal)) return literal
    const isWordAssigned =
      kind === 'password' && /^[\w"'\] :]*(?:[:=]| is) *$/.test(gap) && /["'“]/.test(window[index] ?? '')
    if (isWordAssigned && !/\w/.test(gap.replace(CONNECTIVE, '')) && isWordPassword(literal.value, text, literal.from))
      return literal
  }
  return undefined
}

function findPrecedingValue(labelEnd: number, before: string): Pick<Literal, 'from' | 'to'> | undefined {
  const [from, to] = PRECEDING_VALUE.exec(before)?.indices?.[1] ?? []
  if (from === undefined || to === undefined) return undefined
  const value = before.slice(from, to)
  if (!isGeneratedKey(value) || DOCUMENT_ID.test(value) || PUBLIC_WORD.test(normalizeLabel(before))) return undefined
  const offset = labelEnd - before.length
  return isSecretLiteral({ value, isQuoted: true }, 'token') ? { from: offset + from, to: offset + to } : undefined
}

/** The keys that follow the list element ending at `elementEnd`. */
function* findNextElements(text: string, elementEnd: number): Generator<Literal> {
  for (let index = elementEnd; ;) {
    const separator = /^["'],\s*(?=["'][^"']+["']\s*[,\]])/.exec(text.slice(index, index + 300))
    const literal = separator && readLiteral(text, index + separator[0].length)
    if (!literal || !isGeneratedKey(literal.value) || !isSecretLiteral(literal, 'token')) return
    yield literal
    index = literal.to
  }
}

/** Finds values that look like a secret and have a label nearby, in any syntax. */
export function findLabeledSecrets(text: string): Secret[] {
  const secrets: Secret[] = []
  for (const { index, 0: word, groups } of text.matchAll(LABEL_WORD)) {
    const labelEnd = index + word.length
    if (index < (secrets.at(-1)?.to ?? 0) || (/[a-z]/.test(text.charAt(labelEnd)) && /\w$/.test(word))) continue
    const context = text.slice(Math.max(0, index - MAX_GAP_LENGTH), labelEnd + MAX_GAP_LENGTH + 30)
    if (!groups?.password && !MAY_BE_KEY.test(context)) continue
    const before =
      text
        .slice(Math.max(0, index - 160), labelEnd)
        .split('\n')
        .at(-1) ?? ''
    // A label inside base64 data is a coincidence.
    if (/[A-Za-z\d+/]{40}$/.test(before.slice(-40))) continue
    const labelKind = classifyLabel(LABEL.exec(before.slice(-40))?.[0] ?? '')
    // On its own, `pass` is usually a test result. After a user name it is a password.
    const kind =
      /\bpass$/i.test(before) && /\buser(?:name)?\b/i.test(text.slice(Math.max(0, index - 80), index))
        ? 'password'
        : labelKind
    if (!kind || /\btest (?:data|vector)\b|测试数据|\/share\?token/i.test(before.slice(-60))) continue
    const value =
      findFollowingValue(text, labelEnd, kind, before) ??
      (kind === 'ambiguous' ? undefined : findPrecedingValue(labelEnd, before))
    if (!value) continue
    for (const { from, to } of [value, ...findNextElements(text, value.to)])
      secrets.push({ from, to, kind: kind === 'password' ? kind : 'token' })
  }
  return secrets
}
