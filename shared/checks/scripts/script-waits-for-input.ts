import type { Report, SkillRule } from '../rule.ts'
import { getSkillScripts, type ScriptLanguage } from '../texts.ts'
import { findCodeMatches } from './script-search.ts'

const PROMPT_PATTERNS: Partial<Record<ScriptLanguage, RegExp>> = {
  python:
    /(?<![\w.]|def )(?:raw_)?input ?\(|(?<!def )\bgetpass\(|\b(?:click|typer)\.(?:prompt|confirm)\(|\b(?:Prompt|Confirm)\.ask\(|\bsys\.stdin\.readline\((?<=(?:[?:：？\]] ?)["'][^\n]{0,40}\n[^\n]{0,40}sys\.stdin\.readline\()/g,
  shell:
    /\bread(?<=(?:^[ \t]{0,40}|; |&& |\bthen )read)(?!(?: [a-z]{1,20}){4})(?: (?:-?\w{1,40}|"[^"\n]{0,200}"|'[^'\n]{0,200}')){0,8}[ \t]{0,40}(?=$|[;#]|&&|\|\||< ?\/dev\/tty)|^[ \t]{0,40}select \w+ in\b/gm,
  node: /\.question\(|\binquirer\.prompt\(|(?<=(?:=|await) ?)prompts?\(/g,
  ruby: /(?<![\w.])(?:STDIN\.|\$stdin\.)?gets\b/g,
  powershell: /\bRead-Host\b/gi,
  batch: /^pause\b|\bset \/p /gim,
}

/** Indicates that the script prompts only on a TTY, or has a flag that skips the prompt. */
const NON_INTERACTIVE_SUPPORT = /isatty|isTTY|-t [01]\b|--(?:yes|force|no-input|(?:non-?)?interactive)\b|EOFError/

export const scriptWaitsForInput: SkillRule = {
  id: 'script-waits-for-input',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description: 'A script asks for typed input. A tip when it also checks for a terminal or has a flag such as `--yes`.',
  check: (ruleContext) =>
    getSkillScripts(ruleContext).flatMap((script): Report[] => {
      const pattern = PROMPT_PATTERNS[script.language]
      const [firstMatch] = pattern ? findCodeMatches(script, pattern) : []
      if (!firstMatch) return []
      const severity = NON_INTERACTIVE_SUPPORT.test(script.text) ? 'tip' : undefined
      return [{ severity, values: { file: script.file }, about: script.file, range: firstMatch.range }]
    }),
}
