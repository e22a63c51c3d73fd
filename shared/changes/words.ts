const UNSPACED_SCRIPTS = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
/** `Intl.Segmenter` takes quadratic time, so it receives only short runs of the scripts that need it. */
const TOKEN_PATTERN = new RegExp(
  `([${UNSPACED_SCRIPTS}]{1,200})|(?:(?![${UNSPACED_SCRIPTS}])[\\p{L}\\p{N}\\p{M}_]){1,1000}|[ \\t]+|[^]`,
  'gu',
)

let segmenter: Intl.Segmenter | undefined

/** Returns words, whitespace runs and single punctuation characters, whose concatenation equals `text`. */
export function splitIntoWords(text: string): string[] {
  return [...text.matchAll(TOKEN_PATTERN)].flatMap(([token, unspacedRun]) => {
    if (!unspacedRun) return token
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
    return Array.from(segmenter.segment(unspacedRun), ({ segment }) => segment)
  })
}
