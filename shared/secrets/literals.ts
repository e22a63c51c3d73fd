import type { Span } from '../skill/text-edit.ts'
import type { LabelKind } from './labels.ts'
import {
  hasLowEntropy,
  isChosenPassword,
  isPlaceholder,
  isRandom,
  isReference,
  isSamplePassword,
  removeTechnicalTerms,
} from './values.ts'

export interface Literal extends Span {
  readonly value: string
  readonly isQuoted: boolean
}

const MAX_LENGTH = 8000
const QUOTED_LITERAL =
  /(?:[rbu@]|\*\*)?(?:"""([^\n]{1,400}?)"""|\\"([^"\n]+?)\\"|"((?:[^"\\\n]|\\.|"")+)"|'''([^\n]{1,400}?)'''|'((?:[^'\\\n]|\\.|'')+)'|`([^`\n]+)`|[“「‘]([^”」’\n]{1,200})[”」’])|\*\*([^\s*]+)\*\*/dy
const UNQUOTED_LITERAL = /[!-~]+/y
/** Where the enclosing string, tag, URL parameter, connection-string field or object member ends. */
const TERMINATOR = /\\?["'`](?![\w!@#$%^&])|<\/|<br|\\n|[&;,](?:amp;)?[A-Za-z_][\w -]{0,30}[=:]|;[A-Z][a-z]+$/

function trimPunctuation(value: string): string {
  let end = value.length
  for (; end > 0; end--) {
    const lastCharacter = value.charAt(end - 1)
    const openingBracket = '([{'[')]}'.indexOf(lastCharacter)]
    if (
      openingBracket ? value.includes(openingBracket) : !'.,;:\\|'.includes(lastCharacter) || value.endsWith('...', end)
    )
      break
  }
  return value.slice(0, end)
}

/** The quoted or unquoted value that starts at `index`. */
export function readLiteral(text: string, index: number): Literal | undefined {
  const rest = text.slice(index, index + MAX_LENGTH)
  QUOTED_LITERAL.lastIndex = UNQUOTED_LITERAL.lastIndex = 0
  const [from, to] = QUOTED_LITERAL.exec(rest)?.indices?.slice(1).find(Boolean) ?? []
  if (from !== undefined && to !== undefined)
    return { from: index + from, to: index + to, value: rest.slice(from, to), isQuoted: true }
  const word = UNQUOTED_LITERAL.exec(rest)?.[0] ?? ''
  const value = trimPunctuation(word.slice(0, TERMINATOR.exec(word)?.index))
  return value ? { from: index, to: index + value.length, value, isQuoted: false } : undefined
}

/** Whether an unquoted `value` is a call, a member access, an index, a generic type or a collection. */
function isExpression(value: string): boolean {
  if (/^[([{<`"'/\\]/.test(value) && !/^\/[\w+/=]+$/.test(value)) return true
  if (/^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+\(|^[a-z]+\/[gi]*\)|^\d+[;,]/.test(value)) return true
  const [, head] = /^[!&*@$]{0,2}([A-Za-z_]\w*)(?:[([<]|(?:[?!]?\.|::|->)[A-Za-z_(]|\|[a-z])/.exec(value) ?? []
  if (head === undefined) return false
  if (/^[\w.-]+$/.test(value)) return !value.split('.').some((part) => part.length >= 12 && isRandom(part))
  // No call is followed directly by a letter or digit.
  const isCallSyntax =
    !/\)\w/.test(value) &&
    (/^[^()]*\((?:.*[)\]])?$|\(["'\w.]*[a-z]{3}|\([frb]?["'`]|^[a-z_]+\((?:[A-Za-z_]\w*|\d{1,3})$/.test(value) ||
      !value.includes('('))
  return isCallSyntax && !/\d[a-z]|^[A-Z][a-z]?\d/i.test(removeTechnicalTerms(head))
}

/** Whether an unquoted `value` is a variable or type name rather than a password such as `Summer2024`. */
function isIdentifier(value: string): boolean {
  if (!/^[!&*@$]{0,2}[A-Za-z_]\w*[?!]?$/.test(value)) return false
  return (
    !/\d{2}|\d[a-z]+\d/i.test(removeTechnicalTerms(value)) ||
    /^[a-z]{3,}(?:[A-Z][a-z]+)*\d+(?:[A-Z][a-z]{2,})+$|^[a-z]+(?:_[a-z]+)*_?\d+(?:_[a-z]{3,})+$/.test(value)
  )
}

/** Whether `literal`, found after a label of `kind`, is a real secret. */
export function isSecretLiteral({ value, isQuoted }: Pick<Literal, 'value' | 'isQuoted'>, kind: LabelKind): boolean {
  if (value.length < 6 || isPlaceholder(value) || isReference(value) || /[^ -~]/.test(value)) return false
  if (!isQuoted && isExpression(value)) return false
  // Hashes and ciphertext are stored instead of a secret, and are not secrets.
  if (/^(?:\$(?:2[aby]|argon2\w*|[156y])\$|ENC\[|sha\d+[:-]|0x[\da-fA-F]{40}$)/.test(value)) return false
  // The header of a JSON Web Token is public, and documentation prints it without a payload.
  if (/^eyJ[\w-]{0,40}(?:\.[a-z]*){0,2}$/.test(value)) return false
  if (/^[A-Z]{2,5}-\d{1,4}$|^[A-Z]{3,}(?:_[A-Z]{3,})+_\w{1,8}$/.test(value)) return false
  if (isSamplePassword(value)) return false
  if (!value.includes(' ') && isRandom(value)) return kind === 'password' || value.length >= 10
  // A quoted value cannot be an identifier, so digits between its letters are sufficient evidence.
  if (
    isQuoted &&
    !hasLowEntropy(value) &&
    /^(?!.*(?:secret|passw|token))[a-z\d]{16,}$/i.test(value) &&
    /[a-z]\d+[a-z]/i.test(removeTechnicalTerms(value))
  )
    return true
  return kind === 'password' && isChosenPassword(value) && (isQuoted || !isIdentifier(value))
}
