import { findSecrets, findSecretsInFile } from '../../secrets/find.ts'
import { FORMAT_KEYWORDS } from '../../secrets/known-formats.ts'
import { KEY_WORDS, PASSWORD_WORDS, TOKEN_WORDS } from '../../secrets/labels.ts'
import { isPlaceholder, MAY_BE_KEY } from '../../secrets/values.ts'
import { extractSnippet, findSnippets, registerKeywords, type TextSnippet } from '../keyword-matches.ts'
import type { SkillRule, RuleContext } from '../rule.ts'
import { isInDocString } from '../scripts/script-search.ts'
import { isSampleFile, type SkillText } from '../texts.ts'
import { isBadExample } from '../command-context.ts'
import { MAX_MATCHES, createMatchReports, downgradeExample, type SnippetMatch } from '../snippet-rule.ts'

/** Keywords such as `pat` and `re_` are excluded: they occur in too many ordinary words. */
const KEYWORDS = registerKeywords(
  ...new Set(FORMAT_KEYWORDS.filter((keyword) => !/^(?:.{1,2}|[a-z]{3}|re_|sl\.|api-|sdk-|dose)$/.test(keyword))),
  // Only Latin letters match case-insensitively.
  ...[...PASSWORD_WORDS, ...TOKEN_WORDS, ...KEY_WORDS].map((word) => word.replace(/^[а-я]/, '')),
  ...'_pass _pw bearer cookie sig= appid= mysql sshpass redis securestring .login( auth= basicauth --user'.split(' '),
  ...'sql:// gres:// db:// srv:// amqp ftp:// @git sentry'.split(' '),
  ...['docker login', 'identified by', ' -u ', '-pass'],
)
/** A password label or command, followed by a quoted word or by one that mixes letters with digits or symbols. */
const MAY_HAVE_PASSWORD = new RegExp(
  String.raw`(?:${PASSWORD_WORDS.join('|')}|[_-]p(?:ass|w)|mysql|sshpass|redis-cli|securestring|login[( ]|auth ?[=(]|credential\(|identified by| -u |--user)` +
    String.raw`(?:[^\n]{0,60}?(?:\n[^\n]{0,30}?(?:value|default)[^\n]{0,20}?)?(?:[a-z][\d!@#%^&+]|\d[a-z]|\d{6})|[\w "'\]]{0,16}(?:[:=]|is) *["'][a-z -]{6})` +
    String.raw`|://[^/ ]+@|password-stdin|basic \w{12}`,
  'i',
)
const LONG_WORD = /[\w+/-]{10,}/g

/** Runs first, because it is much cheaper than the detector and rejects nearly every line. */
const mayContainSecret = (text: string) =>
  MAY_HAVE_PASSWORD.test(text) ||
  (MAY_BE_KEY.test(text) && (text.match(LONG_WORD) ?? []).some((word) => MAY_BE_KEY.test(word) && !isPlaceholder(word)))

/** Whether the snippet, including the lines that may continue it, contains a secret. */
function hasSecretNear({ source, from, text }: TextSnippet): boolean {
  const end = from + text.length
  const isTableHeader =
    (from === 0 && /[,;\t]/.test(text)) ||
    (text.includes('|') && /^\r?\n[|: ]{1,4}--/.test(source.text.slice(end, end + 8)))
  const isContinued = /(?:[:=({>-]|: \||KEY|TOKEN|SECRET|PASSWORD)["',\s]*$|^(?:#.*)?\s(?:key|token)\s*$/.test(
    text.slice(-40),
  )
  const candidateText = source.text.slice(from, end + (isTableHeader ? 2000 : isContinued ? 200 : 0))
  const isPasswordTable = isTableHeader && /[,;\t|]/.test(text) && /pass|pwd|密码/i.test(text)
  return (isPasswordTable || mayContainSecret(candidateText)) && findSecrets(candidateText).length > 0
}

/** Running the detector on every file would make a check 50% slower, so keywords preselect the files. */
function selectSources(ruleContext: RuleContext): SkillText[] {
  const sources = new Set<SkillText>()
  for (const snippet of findSnippets(ruleContext, KEYWORDS)) {
    if (!sources.has(snippet.source) && hasSecretNear(snippet)) sources.add(snippet.source)
  }
  return [...sources]
}

function findSecretMatches(source: SkillText): SnippetMatch[] {
  const matches: SnippetMatch[] = []
  let previousKind: string | undefined
  for (const { from, to, kind } of findSecretsInFile(source.file, source.text)) {
    const isContinuation = kind === 'private-key' && previousKind === kind
    previousKind = kind
    if (isContinuation) continue
    const snippet = extractSnippet(source, from)
    if (matches.at(-1)?.snippet.from === snippet.from) continue
    const span = { from: from - snippet.from, to: to - snippet.from }
    const isLabeled = kind === 'token' || kind === 'password'
    if (isLabeled && source.kind === 'script' && isInDocString(source, from)) continue
    if (kind !== 'private-key' && isBadExample(snippet, span)) continue
    if (matches.push({ snippet, span }) >= MAX_MATCHES) break
  }
  return matches
}

export const secretInFile: SkillRule = {
  id: 'secret-in-file',
  severity: 'error',
  needs: 'file',
  description:
    'A file holds what looks like a real key or password, and not a stand-in. It is masked wherever it is shown.',
  check: (ruleContext) =>
    createMatchReports(
      selectSources(ruleContext)
        .filter(({ kind, file }) => kind !== 'script' || !isSampleFile(ruleContext, file))
        .flatMap(findSecretMatches)
        // The skill's subject does not make a key in its instructions or settings an example.
        .map(({ snippet, span }) => ({
          snippet,
          span: snippet.source.kind === 'reference' ? downgradeExample(ruleContext, snippet, span) : span,
        })),
    ),
}
