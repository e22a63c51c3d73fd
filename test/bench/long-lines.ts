import vm from 'node:vm'
import { Library } from '../../electron/library/library.ts'
import { createFileDiff } from '../../shared/changes/file-diff.ts'
import { diffWords } from '../../shared/changes/word-diff.ts'
import { createFixAllChange } from '../../shared/checks/fixes.ts'
import { maskSecrets } from '../../shared/secrets/mask.ts'
import { applyFormChange, parseForm } from '../../shared/editor/form.ts'
import { joinDescription, splitDescription } from '../../shared/editor/when-not.ts'
import { mergeText } from '../../shared/install/merge.ts'
import { parsePastedInput } from '../../shared/install/pasted.ts'
import { parseClaims } from '../../shared/matching/claims.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { planRewordings } from '../../shared/overlaps/rewording-plan.ts'
import { computeTrackedChanges } from '../../shared/overlaps/tracked-changes.ts'
import { convertSkillForUpload } from '../../shared/export/upload.ts'
import { parseSkillDocument } from '../../shared/skill/document.ts'
import { computeFieldEdits } from '../../shared/skill/edit-field.ts'
import { parseQueries } from '../../electron/features/trigger-tests/queries/parse.ts'
import { parsePastedQueries } from '../../electron/features/trigger-tests/queries/suite-exchange.ts'
import { incrementVersionNumber, addChangelogEntry } from '../../shared/changes/changelog.ts'
import { computeHunks, splitLines } from '../../shared/changes/hunks.ts'
import { restoreHunk } from '../../shared/changes/restore-hunk.ts'
import { validateFilePath, createNameFromTitle, normalizeFilePath } from '../../shared/editor/names.ts'
import { parseRepositoryAddress } from '../../shared/install/address.ts'
import { parseInstallerCommand } from '../../shared/install/installer-command.ts'
import { splitSetNames } from '../../shared/enablement/labels.ts'
import { renderHtmlReport } from '../../shared/export/html-report.ts'
import { claudeCodeFormat } from '../../shared/usage/claude-code.ts'
import { codexFormat } from '../../shared/usage/codex.ts'
import { claudeTranscript, codexTranscript } from '../support/transcripts.ts'
import { classifyHttpFailure } from '../../electron/llm/failure.ts'
import { explainOverlap } from '../../shared/matching/explain.ts'
import { createIndexedText } from '../../shared/matching/indexed-text.ts'
import { SimilarityIndex } from '../../shared/matching/similarity-index.ts'
import { MAX_MATCHED_CHARACTERS, SkillProfile } from '../../shared/matching/profile.ts'
import { Ranker } from '../../shared/matching/ranking.ts'
import { parseIntent, parseParaphrases } from '../../shared/overlaps/prompts.ts'
import { computeClusterTopics } from '../../shared/overlaps/topics.ts'
import { createOpenModePrompt } from '../../shared/trigger-tests/skill-prompt.ts'
import { parseReply } from '../../shared/trigger-tests/parse-reply.ts'
import { parseRewrite } from '../../shared/trigger-tests/rewriting.ts'
import { parseSuggestions } from '../../shared/trigger-tests/suggestions.ts'
import { ZERO_USAGE } from '../../shared/skill/tokens.ts'
import { createTestEnvironment } from '../support/environment.ts'
import { reportMetric } from './timing.ts'

const LINE_BYTES = 990_000
const TIMEOUT_MS = 20_000

/** Each pattern is repeated to `LINE_BYTES`. */
const REPEATED_PATTERNS = [
  ...' \t\n\ra1A-.,:#"\'`[({<*\\/=$会。\u200B',
  ...'a |a, |a. |A. |a: |a\n| \n|a: b\n|- a\n|---\n|```\n|# a\n|a-|a/|a.|../|](|[a](b) |<!--|<a |!`|${|"a" |会，'.split(
    '|',
  ),
  ...'Use when |Not for a. |use the a skill |curl |rm -rf |sudo |do not tell |import a\n|http://a|`a.py` '.split('|'),
  'token=Zq81LmPw93 ',
  'password=',
  'token: "',
  'sk-Zq81LmPw9',
  '://a:',
  ' -u ',
  'token|a\n--|--\n',
  'SKILL.md ',
  '"plan a meal", ',
  'skills/a/scripts/',
]

const createSkillText = (fields, body = 'Steps.\n') => `---\nname: long\n${fields}\n---\n${body}`
const PLAIN_DESCRIPTION = 'description: Plans meals. Use when asked for a menu.'
const LENGTH_LIMITS = { limit: 1024, visibleLength: 1024 }

function createEntryPoints(environment) {
  /** Scans for five agents, runs the checks, and computes every automatic fix. */
  const createLibraryCase = (createFiles) => (line) => {
    environment.write({
      'skill/SKILL.md': createSkillText(PLAIN_DESCRIPTION, 'Run `run.sh` and `run.py`.'),
      'skill/run.sh': '',
      'skill/run.py': '',
    })
    environment.write(createFiles(line))
    const { state } = new Library(environment.host)
    if (state.findings.some(({ fix }) => fix === 'automatic')) createFixAllChange(state)
  }
  const createSkillCase = (createText) => createLibraryCase((line) => ({ 'skill/SKILL.md': createText(line) }))
  return {
    'A whole SKILL.md': createSkillCase((line) => line),
    'Front matter': createSkillCase((line) => createSkillText(line)),
    'A description': createSkillCase((line) => createSkillText(`description: ${line}`)),
    'A quoted description': createSkillCase((line) =>
      createSkillText(`description: ${JSON.stringify(line).slice(0, LINE_BYTES)} "`.replace(/" "$/, '"')),
    ),
    'A name': createSkillCase((line) => `---\nname: ${line}\n${PLAIN_DESCRIPTION}\n---\nSteps.`),
    'A body': createSkillCase((line) => createSkillText(PLAIN_DESCRIPTION, line)),
    Scripts: createLibraryCase((line) => ({ 'skill/run.sh': line, 'skill/run.py': line })),
    'Editing a field': (line) => [
      computeFieldEdits(createSkillText(`description: ${line}`), 'description', 'Short.'),
      computeFieldEdits(createSkillText(PLAIN_DESCRIPTION), 'description', line),
    ],
    'The form': (line) => {
      const form = parseForm(createSkillText(`description: ${line}`), 'long')
      return form && applyFormChange(form, { when: 'Short.' })
    },
    'When not': (line) => [joinDescription(splitDescription(line)), joinDescription({ when: 'A', whenNot: line })],
    Claims: (line) => parseClaims(line),
    'Resolving an overlap': (line) => {
      const [winner, loser] = ['a', 'b'].map((name) => ({ name, description: line, lengthLimits: LENGTH_LIMITS }))
      const { descriptions } = planRewordings({ request: line, winner, losers: loser ? [loser] : [] })
      return [...descriptions.values()].map((description) => computeTrackedChanges(line, description))
    },
    'Matching and the map': (line) => {
      const [a, b] = [line, 'other'].map((name) => ({ name, description: line }))
      const profiles = [new SkillProfile(a), new SkillProfile(b)] as const
      return [
        explainOverlap(...profiles),
        new SimilarityIndex(profiles).scorePair(0, 1),
        new Ranker(profiles).rank(createIndexedText(line.slice(0, MAX_MATCHED_CHARACTERS)), [a, b]),
        [...computeClusterTopics([[a, b]])],
      ]
    },
    'A model’s reply': (line) => [
      parseReply(
        { text: line, calls: [], finishReason: 'done', usage: ZERO_USAGE },
        createOpenModePrompt([{ name: 'a', description: line }]),
      ),
      classifyHttpFailure({ status: 400, headers: new Headers() }, line, 'host'),
      parseRewrite(line),
      parseSuggestions(line, 'a', []),
      parseIntent(line),
      parseParaphrases(line, 'a'),
    ],
    'A pasted source': (line) => [parsePastedInput(createSkillText(PLAIN_DESCRIPTION, line)), parsePastedInput(line)],
    'A queries file': (line) => parseQueries(line),
    'A queries table': (line) => parseQueries(`query,should_trigger\n${line}`),
    'Queries in JSON': (line) => parseQueries(`[[${line.slice(1)}`),
    'Pasted requests': (line) => parsePastedQueries(line),
    'Masking secrets': (line) => maskSecrets(line),
    'Preparing an upload': (line) =>
      convertSkillForUpload(parseSkillDocument(createSkillText(`description: ${line}`), 'long')),
    'An address or a command': (line) => [
      // Longer input is rejected before it reaches the parser.
      parseInstallerCommand(`npx skills add a/b ${line.slice(0, 4_000)}`),
      parseRepositoryAddress(line),
      parseRepositoryAddress(`github.com/a/b/tree/${line}`),
    ],
    'Names and tags': (line) => [
      createNameFromTitle(line, String, () => false),
      validateFilePath(normalizeFilePath(line)),
      splitSetNames(line),
    ],
    'A changelog': (line) =>
      addChangelogEntry(`## ${line}`, { name: 'a', note: line }, '', incrementVersionNumber(line)),
    'A report': (line) => [
      ...renderHtmlReport(
        { date: new Date(), findings: [], overlaps: [], skills: [{ name: 'a', description: line, agents: [] }] },
        { t: () => 'en', homeDirectories: [] },
      ),
    ],
    'Usage records': (line) => [
      claudeCodeFormat.parseEvent(JSON.parse(claudeTranscript.formatSlashCommand(1, line))),
      codexFormat.parseEvent(JSON.parse(codexTranscript.formatCommandCall(1, line, line))),
    ],
    'Restoring part of a file': (line) => {
      const [hunk] = computeHunks(splitLines(line), splitLines(`b${line}b`))
      return restoreHunk(Buffer.from(line), Buffer.from(`b${line}b`), hunk)
    },
    Diffs: (line) => {
      const editedLine = `b${line.slice(0, LINE_BYTES / 2)} b ${line.slice(LINE_BYTES / 2)}b`
      const createDiffSide = (text) => ({ bytes: Buffer.from(text), size: text.length })
      return [
        createFileDiff('a.md', createDiffSide(line), createDiffSide(editedLine)),
        diffWords(line, editedLine),
        mergeText(editedLine, line, `${line}c`, 'mine'),
      ]
    },
  }
}

/**
 * Runs every parser of user input on each repeated pattern, near the size limit. Fails on an exception or a timeout.
 */
export function benchLongLines() {
  const roots = ['.claude', '.codex', '.gemini', '.config/opencode', '.copilot']
  const environment = createTestEnvironment({
    skill: { folder: true },
    ...Object.fromEntries(roots.map((root) => [`${root}/skills/long`, { link: 'skill' }])),
  })
  for (const [name, runEntryPoint] of Object.entries(createEntryPoints(environment))) {
    let slowest = { ms: 0, unit: '' }
    for (const unit of REPEATED_PATTERNS) {
      // The prefix and suffix prevent trimming, and force an anchored regular expression to backtrack.
      const line = `x${unit.repeat(LINE_BYTES / Buffer.byteLength(unit))}x!`
      const start = performance.now()
      try {
        vm.runInNewContext('run()', { run: () => runEntryPoint(line) }, { timeout: TIMEOUT_MS })
      } catch (error: any) {
        if (!(error instanceof UserFacingError)) {
          console.log(
            `  FAILED ${name}, ${JSON.stringify(unit)}: ${error.stack
              .split('\n', error.code ? 1 : 3)
              .join(' ')
              .slice(0, 240)}`,
          )
          process.exitCode = 1
        }
      }
      const ms = performance.now() - start
      if (ms > slowest.ms) slowest = { ms, unit }
    }
    reportMetric(name, slowest.ms, 'ms', `slowest of ${REPEATED_PATTERNS.length}: ${JSON.stringify(slowest.unit)}`)
  }
  environment.remove()
}
