import { stemmer } from 'stemmer'
import type { ClaimPhrase } from './phrases.ts'

const VERBS_BY_STEM = new Map(
  `adapt add analyse analyze answer apply assess audit automate book break browse build calculate cancel capture check
  choose clean collect compare compose compress conduct configure connect convert coordinate correct count create crop
  debug decide decompose define delete deploy design detect develop diagnose discover document download draft edit
  enable ensure establish estimate evaluate examine execute explain explore export extract fetch fill find fix
  forecast format gather generate grade identify implement import improve inspect install instrument integrate
  interact investigate learn list look make manage map measure merge migrate monitor onboard operate optimise optimize
  orchestrate organise organize outline parse perform plan polish prepare prioritise prioritize process produce
  proofread publish pull query rank read recommend reconcile record reduce refactor remove rename render reply
  research resize resolve respond restore review rewrite run scan schedule score search secure select send set share
  show simplify sort specify speed split start submit suggest summarise summarize sync synthesize test tidy track
  train transcribe transform translate triage troubleshoot tune turn understand update upgrade upload validate verify
  visualize write`
    .split(/\s+/)
    .map((verb) => [stemmer(verb), verb]),
)
const NOUN_ENDING = /(?:tion|ment|ers?|ors?|ed|ity|ive|ble)s?$/
const MAX_WORDS = 14
const SUBCLAUSE = /^((?:\S+ ){2,}?\S+) (?:that|which|using|via|so|by|while|when|following|based) .*/
const FILLER_PREFIX =
  /^(?:(?:an?|the|comprehensive|complete|expert|advanced|professional|reference|skill|guide|guidance|toolkit|for|to|on) )+/i

/** Returns the base form of a word such as “summarizes” or “summarizing”, if it is one of `VERBS_BY_STEM`. */
function toImperative(word: string): string | undefined {
  const lower = word.toLowerCase()
  const verb = VERBS_BY_STEM.get(stemmer(lower))
  return lower === verb || !NOUN_ENDING.test(lower) ? verb : undefined
}

/** Returns true if the phrase reads as a request without a prefix. */
export function isRequestLike({ indexedText, isQuoted }: ClaimPhrase): boolean {
  const [first = '', second] = indexedText.text.split(' ')
  return isQuoted || (second !== undefined && toImperative(first) !== undefined)
}

/** Rewrites a phrase as a user request, in the phrase's language. */
export function toExampleRequest(phrase: ClaimPhrase, skillName: string): string {
  const { text, isEnglish } = phrase.indexedText
  if (/\p{sc=Han}/u.test(text)) return phrase.isQuoted || /^(?:帮|请|我)/.test(text) ? text : `帮我${text}`
  const words = text.split(' ')
  const isVerbPosition = (i: number) => i === 0 || /^(?:and|or)$/.test(words[i - 1] ?? '')
  const ending = /(?:ing|s)$/.exec(words[0] ?? '')?.[0]
  // “Writes and reviews” has two verbs, but the “reviews” of “write tests and reviews” is a noun.
  const imperativeWords = words.map(
    (word, i) => (ending && word.endsWith(ending) && isVerbPosition(i) && toImperative(word)) || word,
  )
  const isImperative = !phrase.isQuoted && isRequestLike(phrase)
  const requestText = (isImperative ? imperativeWords : words)
    .slice(0, MAX_WORDS)
    .join(' ')
    .replace(SUBCLAUSE, '$1')
    .replace(/(?: (?:an?|the|and|or|of|to|for|with|in|on|from|into|that|by)){1,3}$/, '')
    .replace(/\b(?:their|your|the user['’]s)\b/g, 'my')
  if (isEnglish && !isImperative && !phrase.isQuoted) {
    const subject = requestText.replace(FILLER_PREFIX, '')
    // A proper noun stays capitalized. It is detected by a second capital letter or by matching the start of
    // `skillName`.
    const isProperNoun =
      /^\S+[A-Z]|^\S+ [A-Z\d]/.test(subject) ||
      skillName.toLowerCase().split(/[-_ ]/)[0] === subject.split(' ')[0]?.toLowerCase()
    return `Help me with ${isProperNoun ? subject : subject.charAt(0).toLowerCase() + subject.slice(1)}`
  }
  return requestText.charAt(0).toUpperCase() + requestText.slice(1)
}
