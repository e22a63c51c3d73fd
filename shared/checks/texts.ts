import { memoize } from '../memoize.ts'
import { hasSecretsFileName } from '../secrets/files.ts'
import { getLineAtOffset } from '../skill/lines.ts'
import { SKILL_FILE_NAME, type Skill } from '../skill/skill.ts'
import type { SourceRange, RuleContext } from './rule.ts'
import { getSkillFileName, memoizeByRuleContext } from './rule-context.ts'

export type ScriptLanguage = 'shell' | 'python' | 'node' | 'ruby' | 'powershell' | 'batch' | 'other'

/** A skill file that is read for checking and never executed. */
export type SkillText = { readonly file: string; readonly text: string } & (
  | { readonly kind: 'instructions' | 'reference' | 'settings' }
  | { readonly kind: 'script'; readonly language: ScriptLanguage }
)

export type Script = SkillText & { readonly kind: 'script' }

/** Several times the text size of the largest real skill. Scripts are read first. */
const MAX_CHARACTERS_READ = 20_000_000

const LANGUAGES: readonly (readonly [ScriptLanguage, extension: RegExp, shebang?: RegExp])[] = [
  ['python', /\.py$/i, /python|\buv\b/],
  ['shell', /\.(?:sh|bash|zsh|command)$/i, /\b(?:ba|z|da)?sh\b/],
  ['node', /\.[cm]?[jt]s$/i, /node|bun|deno|tsx/],
  ['ruby', /\.rb$/i, /ruby/],
  ['powershell', /\.ps1$/i, /pwsh/],
  ['batch', /\.(?:bat|cmd)$/i],
  ['other', /\.(?:pl|php|applescript)$/i],
]

const REFERENCE_FILE = /\.(?:md|markdown|txt)$/i
const SETTINGS_FILE =
  /(?:^|\/)(?:\.env[\w.]*|\.npmrc|\.netrc|id_\w+|package\.json|[^/]*(?:config|credential|secret|setting|hook|mcp|token|key|auth|account)[^/]*\.(?:json|ya?ml|toml|ini))$|\.(?:pem|key|env)$/i
const NO_EXTENSION = /(?:^|\/)[^/.]+$/

export function getFileKind(file: string): SkillText['kind'] | undefined {
  if (REFERENCE_FILE.test(file)) return 'reference'
  if (NO_EXTENSION.test(file) && !SETTINGS_FILE.test(file)) return 'script'
  if (LANGUAGES.some(([, extension]) => extension.test(file))) return 'script'
  return SETTINGS_FILE.test(file) || hasSecretsFileName(file) ? 'settings' : undefined
}

function detectScriptLanguage(file: string, text: string): ScriptLanguage | undefined {
  const extensionMatch = LANGUAGES.find(([, extension]) => extension.test(file))
  if (extensionMatch || !text.startsWith('#!')) return extensionMatch?.[0]
  const firstLine = getLineAtOffset(text, 0).text
  return LANGUAGES.find(([, , shebang]) => shebang?.test(firstLine))?.[0] ?? 'other'
}

/** Returns the files of `skill`, excluding its SKILL.md and the files of nested skills. */
export const getSupportingFiles = memoize((skill: Skill): readonly string[] => {
  const skillFileSuffix = `/${SKILL_FILE_NAME}`
  const nestedSkillDirectories = skill.files.flatMap((file) =>
    file.endsWith(skillFileSuffix) ? file.slice(0, 1 - skillFileSuffix.length) : [],
  )
  return skill.files.filter(
    (file) =>
      file !== getSkillFileName(skill) && !nestedSkillDirectories.some((directory) => file.startsWith(directory)),
  )
})

interface SkippedFile {
  readonly file: string
  readonly kind: SkillText['kind']
  readonly exceedsTotalLimit: boolean
}

export const readSkillTexts = memoizeByRuleContext(({ skill, doc, context }: RuleContext) => {
  const skippedFiles: SkippedFile[] = []
  const texts: SkillText[] = [{ kind: 'instructions', file: getSkillFileName(skill), text: doc.text }]
  const filesByKind = Map.groupBy(getSupportingFiles(skill), getFileKind)
  let remainingCharacters = MAX_CHARACTERS_READ
  for (const kind of ['script', 'settings', 'reference'] as const) {
    for (const file of filesByKind.get(kind) ?? []) {
      const text = remainingCharacters > 0 ? context.files.readText(skill, file) : undefined
      if (text === undefined) {
        skippedFiles.push({ file, kind, exceedsTotalLimit: remainingCharacters <= 0 })
        continue
      }
      remainingCharacters -= text.length
      const language = kind === 'script' && detectScriptLanguage(file, text)
      if (kind !== 'script') texts.push({ kind, file, text })
      else if (language) texts.push({ kind, file, text, language })
    }
  }
  return { texts, skippedFiles }
})

export const getSkillTexts = (ruleContext: RuleContext): readonly SkillText[] => readSkillTexts(ruleContext).texts

export const getBaseName = (file: string) => file.slice(file.lastIndexOf('/') + 1)

const SAMPLE_FILE =
  /(?:^|\/)(?:tests?|evals?|fixtures|examples?|assets|templates?|references?|vendor|dist)\/|(?:^|\/)test_[^/]*$|[._](?:test|spec|min)\.\w+$/i

/** Whether `file` is a test, sample or template, which an agent has no reason to run unless SKILL.md names it. */
export const isSampleFile = ({ doc }: RuleContext, file: string) =>
  SAMPLE_FILE.test(file) && !doc.text.includes(getBaseName(file))

export const getSkillScripts = memoizeByRuleContext((ruleContext: RuleContext) =>
  getSkillTexts(ruleContext).filter(
    (text): text is Script => text.kind === 'script' && !isSampleFile(ruleContext, text.file),
  ),
)

export const createSourceRange = ({ file, text }: SkillText, from: number, length: number): SourceRange => ({
  file,
  text,
  from,
  to: from + length,
})
