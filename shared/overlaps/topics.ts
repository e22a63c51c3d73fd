import { compareByName } from '../name-order.ts'
import { parseClaims } from '../matching/claims.ts'
import type { SkillMetadata } from '../matching/matching.ts'
import { extractTerms, type Term } from '../matching/terms.ts'
import { memoize } from '../memoize.ts'
import { createMessage, type Message } from '../messages/message.ts'
import { getAuthorText } from './generated-sentences.ts'
import { hasChinese } from './phrases.ts'
import { capitalizeFirstLetter } from './sentence-templates.ts'
import { CATEGORY_KEYWORDS, type TopicCategory } from './topic-categories.ts'

/** A description states its topic near the start. */
const MAX_SCANNED_CHARACTERS = 300
const NAME_WEIGHT = 2
const MAX_KEYWORD_SCORE = 4
/** A single passing mention in each description does not establish a category. */
const MIN_MEAN_KEYWORD_SCORE = 1.25

/** A suffix that makes a word the name of an activity or a subject. */
const NOUN_ENDING = /^[a-z]{3,}(?:ing|tion|ment|ysis|ics|logy)$/

const joinStems = (terms: readonly Term[]) => terms.map(({ term }) => term).join(' ')

/** Words that occur in names and descriptions regardless of topic. */
const GENERIC_STEMS = new Set(
  extractTerms(
    `write create generate make build turn find check add apply run produce manage work set draft update new best
    practices patterns guide expert senior advanced pro helper assistant builder creator manager tool toolkit skills`,
  ).map(({ term }) => term),
)

const KEYWORD_STEMS = Object.entries(CATEGORY_KEYWORDS).map(([category, keywords]) => ({
  category: category as TopicCategory,
  // Chinese keywords are matched as substrings. A keyword that contains a stop word would match too much without it.
  stems: [
    ...new Set(
      keywords.split(' ').flatMap((keyword) => {
        if (hasChinese(keyword)) return keyword
        const terms = extractTerms(keyword)
        return terms.length < keyword.split('-').length ? [] : ` ${joinStems(terms)} `
      }),
    ),
  ],
}))

/** Returns the name as words, and the start of the description without its exclusions. */
const getTopicTexts = memoize(({ name, description }: SkillMetadata) => {
  const prefix = getAuthorText(description).slice(0, MAX_SCANNED_CHARACTERS)
  return {
    nameText: name.slice(0, MAX_SCANNED_CHARACTERS).replace(/[-_:]/g, ' '),
    claimText: parseClaims(prefix, name)
      .claims.map(({ from, to }) => prefix.slice(from, to))
      .join('\n'),
  }
})

/** Returns the pairs of adjacent words in `text`, keyed by their stems. A hyphenated pair may be a skill's name, so it is omitted. */
function extractBigrams(text: string): Map<string, string> {
  const words = extractTerms(text).filter(({ term }) => /^[a-z]{2}/.test(term) && !GENERIC_STEMS.has(term))
  const entries = words.flatMap((word, i): [string, string][] => {
    const next = words[i + 1]
    if (!next || text.slice(word.to, next.from) !== ' ') return []
    return [[joinStems([word, next]), text.slice(word.from, next.to)]]
  })
  return new Map(entries.toReversed())
}

/**
 * Returns two words that end a skill's name and that most of `skills` use. The start of a name is often a vendor's
 * prefix, and words that only descriptions share are often boilerplate.
 */
function findSharedPhrase(skills: readonly SkillMetadata[]): string | undefined {
  const texts = skills.map(getTopicTexts)
  const skillBigrams = texts.map(({ nameText, claimText }) => extractBigrams(`${claimText}\n${nameText}`))
  const candidates = texts.flatMap(({ nameText }) => [
    ...extractBigrams(nameText.split(' ').slice(-2).join(' ')).keys(),
  ])
  const [phrases = []] = candidates
    .map((stems) => skillBigrams.flatMap((bigrams) => bigrams.get(stems) ?? []))
    .sort((a, b) => b.length - a.length)
  return 2 * phrases.length > skills.length ? phrases[0] : undefined
}

/** Returns a noun-like word that ends the names of most of `skills`. */
function findSharedNameEnding(skills: readonly SkillMetadata[]): string | undefined {
  const endings = skills.map((skill) => getTopicTexts(skill).nameText.split(' ').at(-1)?.toLowerCase() ?? '')
  return endings.find(
    (ending) => NOUN_ENDING.test(ending) && 2 * endings.filter((other) => other === ending).length > skills.length,
  )
}

/** Returns a score for each entry of `KEYWORD_STEMS`. */
const getCategoryScores = memoize((skill: SkillMetadata) => {
  const { nameText, claimText } = getTopicTexts(skill)
  const toSearchText = (text: string) => ` ${joinStems(extractTerms(text))} \n${text.replace(/\P{sc=Han}+/gu, '\n')}`
  const [name, claims] = [toSearchText(nameText), toSearchText(claimText)]
  return KEYWORD_STEMS.map(({ stems }) => {
    const countMatches = (text: string) => stems.filter((stem) => text.includes(stem)).length
    return Math.min(MAX_KEYWORD_SCORE, NAME_WEIGHT * countMatches(name) + countMatches(claims))
  })
})

/** Returns the category with the highest score among those that more than half of `skills` mention. */
function findSharedCategory(skills: readonly SkillMetadata[]): TopicCategory | undefined {
  const candidates = KEYWORD_STEMS.flatMap(({ category }, i) => {
    const scores = skills.flatMap((skill) => getCategoryScores(skill)[i] || [])
    const total = scores.reduce((sum, score) => sum + score, 0)
    const isShared = 2 * scores.length > skills.length && total >= MIN_MEAN_KEYWORD_SCORE * skills.length
    return isShared ? { category, score: total * scores.length } : []
  })
  return candidates.sort((a, b) => b.score - a.score)[0]?.category
}

function selectTopic(skills: readonly SkillMetadata[]): Message {
  const category = findSharedCategory(skills)
  if (category) return createMessage(`topic.${category}`)
  const phrase = findSharedPhrase(skills.toSorted(compareByName)) ?? findSharedNameEnding(skills)
  return phrase
    ? createMessage('topic.phrase', { text: capitalizeFirstLetter(phrase) })
    : createMessage('topic.unnamed', { count: skills.length })
}

/** Returns each cluster's heading: a category, else a shared phrase, else its size. Yields once per cluster. */
export function* computeClusterTopics(clusters: readonly (readonly SkillMetadata[])[]): Generator<void, Message[]> {
  const topics: Message[] = []
  for (const skills of clusters) {
    topics.push(selectTopic(skills))
    yield
  }
  return topics
}
