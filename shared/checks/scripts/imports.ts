import { dedupeByName } from '../../name-order.ts'
import type { SourceRange, RuleContext } from '../rule.ts'
import { memoizeByRuleContext } from '../rule-context.ts'
import { getSkillScripts, type Script } from '../texts.ts'
import { findCodeMatches } from './script-search.ts'
import { NODE_MODULES, PYTHON_MODULES } from './standard-modules.ts'

export interface Import {
  readonly name: string
  readonly script: Script
  readonly range: SourceRange
}

const PYTHON_IMPORT = /^[ \t]{0,40}(?:from ([A-Za-z]\w*)[\w.]* import\b|import ([A-Za-z][\w.]*(?:, ?[\w.]+){0,20}))/gm
const NODE_IMPORT =
  /(?:\brequire\(|^import |^(?:import\b[^\n'"]{0,300}|\}) from )["']((?:@[\w.-]{1,100}\/)?\w[\w.-]{0,100})(?=["'/])/gm

function parseImports(script: Script, localNames: ReadonlySet<string>): Import[] {
  const isPython = script.language === 'python'
  if (!isPython && script.language !== 'node') return []
  const standardModules = isPython ? PYTHON_MODULES : NODE_MODULES
  const hasOptionalImports =
    isPython &&
    /ImportError|ModuleNotFoundError|TYPE_CHECKING|sys\.(?:version_info|platform)|except(?: Exception)?\b ?(?::|as)/.test(
      script.text,
    )
  return findCodeMatches(script, isPython ? PYTHON_IMPORT : NODE_IMPORT).flatMap(({ match, range }) => {
    if (hasOptionalImports && /^\s/.test(match[0])) return []
    const specifiers = match[1] ?? match[2] ?? ''
    const names = isPython ? specifiers.split(/, ?/).map((path) => path.replace(/\..*/, '')) : [specifiers]
    return names
      .filter((name) => !standardModules.has(name) && !(isPython && localNames.has(name)))
      .map((name) => ({ name, script, range }))
  })
}

/** Returns the third-party packages that the skill's scripts import, deduplicated by name. */
export const getImportedPackages = memoizeByRuleContext((ruleContext: RuleContext): Import[] => {
  const scripts = getSkillScripts(ruleContext)
  if (scripts.length === 0) return []
  const localNames = new Set(ruleContext.skill.files.flatMap((file) => file.replace(/\.py$/, '').split('/')))
  const imports = scripts.flatMap((script) => parseImports(script, localNames))
  return dedupeByName(imports)
})

const BUN_COMMAND = /`bunx?`|\bnpx (?:-y |--yes )?bun\b|\bbunx? (?:run\b|\S{1,200}\.[cm]?[jt]sx?\b)/

const isBunRunner = memoizeByRuleContext(({ doc }: RuleContext) => BUN_COMMAND.test(doc.text))

/** Whether the script is run by Bun, which installs an imported package on first use. */
export const isInstalledByRunner = ({ script }: Import, ruleContext: RuleContext) =>
  script.language === 'node' && (isBunRunner(ruleContext) || /^#!.{0,40}\bbun\b/.test(script.text))
