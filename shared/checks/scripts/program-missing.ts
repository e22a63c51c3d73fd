import { memoize } from '../../memoize.ts'
import { getLineNumber } from '../../skill/lines.ts'
import { findSnippets, registerKeywords } from '../keyword-matches.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule, RuleContext } from '../rule.ts'
import { getSkillScripts, createSourceRange, getSkillTexts, type Script, type ScriptLanguage } from '../texts.ts'
import { createWordSet } from '../word-set.ts'
import { THIRD_PARTY_PROGRAMS } from './program-undeclared.ts'
import { findOtherPlatform, getRequiredPrograms, type ProgramUse } from './programs.ts'

const INTERPRETERS: Partial<Record<ScriptLanguage, readonly string[]>> = {
  python: ['python3', 'python', 'py', 'uv'],
  node: ['node', 'bun', 'deno'],
  ruby: ['ruby'],
}

function findMissingInterpreters(ruleContext: RuleContext): ProgramUse[] {
  const referencedScripts = getSkillScripts(ruleContext).filter(({ file }) => ruleContext.doc.body.includes(file))
  return [...Map.groupBy(referencedScripts, ({ language }) => language)].flatMap(([language, [script]]) => {
    const names = INTERPRETERS[language] ?? []
    const [name] = names
    const isMissing = script && name && !names.some((interpreter) => ruleContext.context.hasProgram(interpreter))
    return isMissing ? [{ name, script, range: createSourceRange(script, 0, 0) }] : []
  })
}

const COMMAND_IN_INSTRUCTIONS = /(?<=^(?:\$ )?|\b[Rr]un `|运行 ?`)[a-z][\w-]{1,20}(?= [-\w"$<./])/gm
/** Excludes project tools such as `docker`, which a skill may mention without requiring them on this host. */
const KEYWORDS = registerKeywords(
  ...'ffmpeg pandoc magick pdftotext pdftoppm qpdf tesseract soffice yt-dlp exiftool'.split(' '),
)

/**
 * Returns the well-known programs that the instructions run but that are missing, unless the instructions mention
 * installation.
 */
function findMissingInstructionPrograms(ruleContext: RuleContext): Pick<ProgramUse, 'name' | 'range'>[] {
  const [source] = getSkillTexts(ruleContext)
  if (!source || findSnippets(ruleContext, KEYWORDS).length === 0 || /install|安装/i.test(source.text)) return []
  return [...source.text.matchAll(COMMAND_IN_INSTRUCTIONS)].flatMap(({ 0: name, index }) =>
    KEYWORDS.words.includes(name) && !ruleContext.context.hasProgram(name)
      ? [{ name, range: createSourceRange(source, index, name.length) }]
      : [],
  )
}

const MAX_SIMPLE_SCRIPT_LINES = 80

/**
 * In a long script, or one that sources other scripts or installs software, an unknown word may not be a missing
 * program.
 */
const isSimpleShellScript = memoize(
  ({ text }: Script) =>
    getLineNumber(text, text.length) <= MAX_SIMPLE_SCRIPT_LINES &&
    !/^[ \t]{0,40}(?:source|\.) ["$/~.]|\bPATH=|\binstall\b/m.test(text),
)

/** Programs that scripts run only in a branch for one platform or desktop. */
const PLATFORM_HELPERS =
  createWordSet(`wslpath wslview wslvar taskkill tasklist which where wmic reg explorer swift xcrun security plutil
  sw_vers gtimeout gsed gdate greadlink xdotool ydotool wl-paste`)

/** Whether the script can run without the program: it is a platform helper, or the script probes for it. */
const isOptionalProgram = ({ name, script }: ProgramUse) =>
  PLATFORM_HELPERS.has(name) ||
  new RegExp(`["'](?:which|where)["'], ?\\[?["']${RegExp.escape(name)}["']`).test(script.text)

export const programMissing: SkillRule = {
  id: 'program-missing',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description:
    'A script needs a program that is not on the `PATH` and does not look for it first, or the instructions start one such as `pandoc` with no word on installing.',
  check(ruleContext) {
    const { context } = ruleContext
    // On Windows a shell bundles its own programs, which are not on the PATH.
    const isCheckable = ({ name, script }: ProgramUse) =>
      script.language !== 'shell' ||
      (context.platform !== 'win32' && (THIRD_PARTY_PROGRAMS.has(name) || isSimpleShellScript(script)))
    const missingScriptPrograms = getRequiredPrograms(ruleContext).filter(
      (use) => !context.hasProgram(use.name) && !findOtherPlatform(use.name, context) && isCheckable(use),
    )
    const interpreters = findMissingInterpreters(ruleContext)
    const instructionPrograms = findMissingInstructionPrograms(ruleContext)
    const listNames = (scriptPrograms: readonly ProgramUse[]) => [
      ...new Set([...interpreters, ...scriptPrograms, ...instructionPrograms].map(({ name }) => name)),
    ]
    const requiredPrograms = missingScriptPrograms.filter((use) => !isOptionalProgram(use))
    const [firstProgram] = [...interpreters, ...requiredPrograms, ...instructionPrograms]
    const names = listNames(requiredPrograms)
    return (
      firstProgram && {
        values: { file: firstProgram.range.file, programs: formatTruncatedList(names) },
        missingPrograms: names,
        // Stored dismissal keys list the optional programs too.
        about: listNames(missingScriptPrograms).join(),
        range: firstProgram.range,
      }
    )
  },
}
