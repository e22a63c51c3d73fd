import type { Report, SkillRule } from '../rule.ts'
import { memoizeByRuleContext } from '../rule-context.ts'
import { getSupportingFiles, getSkillScripts } from '../texts.ts'
import { findCodeMatches } from './script-search.ts'

const RESOLVES_SCRIPT_DIRECTORY =
  /__file__|__dirname|import\.meta|\bdirname\b|BASH_SOURCE|PSScriptRoot|%~dp0|__dir__|\bchdir\b|^\s{0,20}cd /m
const FILE_ACCESS =
  /(?:\b(?:open|Path|read_\w{1,9}|readFile(?:Sync)?|load\w{0,9})\(\s?["']|^(?:const )?\w{1,40} ?= ?["']|\b(?:cat|source|bash|sh|python3?|node|cp|jq \S{1,80}) ["']?)((?:\.{1,2}\/)?[\w./-]{3,200})/gm

const getSupportingFileSet = memoizeByRuleContext(({ skill }) => new Set(getSupportingFiles(skill)))

export const scriptNeedsWorkingFolder: SkillRule = {
  id: 'script-needs-working-folder',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description:
    "A script opens one of the skill's own files by a path that is right only when it is started in one folder.",
  check: (ruleContext) =>
    getSkillScripts(ruleContext).flatMap((script): Report[] => {
      const directory = script.file.slice(0, script.file.lastIndexOf('/') + 1)
      const isSupportingFile = (path: string) => path !== script.file && getSupportingFileSet(ruleContext).has(path)
      const [firstMatch] = findCodeMatches(script, FILE_ACCESS, ([, path = '']) => {
        const strippedPath = path.replace(/^\.{1,2}\//, '')
        return isSupportingFile(strippedPath) || isSupportingFile(directory + strippedPath)
      })
      return firstMatch && !RESOLVES_SCRIPT_DIRECTORY.test(script.text)
        ? [
            {
              values: { file: script.file, path: firstMatch.match[1] ?? '' },
              about: script.file,
              range: firstMatch.range,
            },
          ]
        : []
    }),
}
