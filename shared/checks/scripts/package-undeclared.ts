import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule, RuleContext } from '../rule.ts'
import { getSupportingFiles, getSkillTexts, type SkillText } from '../texts.ts'
import { createWordSet } from '../word-set.ts'
import { getImportedPackages, isInstalledByRunner, type Import } from './imports.ts'

/** Packages whose install name differs from their import name. */
const PACKAGE_BY_IMPORT_NAME = new Map(
  Object.entries({
    PIL: 'pillow',
    cv2: 'opencv',
    bs4: 'beautifulsoup',
    sklearn: 'scikit-learn',
    skimage: 'scikit-image',
    fitz: 'pymupdf',
    Bio: 'biopython',
    googleapiclient: 'google-api',
  }),
)
const MANIFEST =
  /(?:^|\/)(?:requirements[^/]*\.txt|pyproject\.toml|package\.json|Pipfile|environment\.ya?ml|setup\.py)$/
const DEPENDENCY_NOTE = /install|requir|depend|prerequisite|compatibility|\bneeds?\b|\buses\b|--with|安装|依赖|需要/i

const INSTALL_COMMAND = /\b(?:pip3?|npm|uv) |^#.*(?:"|requires)/i
const MAX_LIST_LINES = 12
const MAX_PACKAGES = 200

const normalizePackageText = (text: string) => text.toLowerCase().replaceAll('_', '-')

/** Returns the lines that mention installation, including list items that follow a line such as "Requirements". */
function extractInstallNotes({ kind, text }: SkillText): string {
  const lines = text.split('\n')
  if (kind === 'script') return lines.filter((line) => INSTALL_COMMAND.test(line.slice(0, 300))).join('\n')
  let lastNoteIndex = -Infinity
  const isNote = (line: string, index: number) => {
    if (DEPENDENCY_NOTE.test(line)) lastNoteIndex = index
    return index === lastNoteIndex || (index - lastNoteIndex <= MAX_LIST_LINES && /^\s*[-*|]/.test(line))
  }
  return lines.filter(isNote).join('\n')
}

/**
 * Returns the `packages` that no manifest or install note names. Stops early, since most are in the first source
 * searched.
 */
function findUndeclaredPackages(packages: readonly Import[], ruleContext: RuleContext): Import[] {
  const { skill, context } = ruleContext
  let remainingPackages = packages.map((packageImport) => {
    const packageName = PACKAGE_BY_IMPORT_NAME.get(packageImport.name) ?? normalizePackageText(packageImport.name)
    return { packageImport, packageName, namePrefix: packageName.split('-', 1)[0] ?? '' }
  })
  const removeDeclared = (declarationText: string) =>
    (remainingPackages = remainingPackages.filter(({ packageName }) => !declarationText.includes(packageName)))
  for (const file of getSupportingFiles(skill)) {
    if (remainingPackages.length > 0 && MANIFEST.test(file))
      removeDeclared(normalizePackageText(context.files.readText(skill, file) ?? ''))
  }
  for (const source of getSkillTexts(ruleContext)) {
    if (remainingPackages.length === 0) break
    const text = source.text.toLowerCase()
    if (remainingPackages.some(({ namePrefix }) => text.includes(namePrefix)))
      removeDeclared(normalizePackageText(extractInstallNotes(source)))
  }
  return remainingPackages.map(({ packageImport }) => packageImport)
}

/** Package names that are also English words or file formats, so they name the package only when written as code. */
const AMBIGUOUS_NAMES =
  createWordSet(`requests click rich arrow schedule retry sharp canvas chalk express commander glob open
  debug marked markdown yaml toml docx pptx xlsx google github slack notion keyboard serial magic tabulate`)

/** Whether `instructions` name the package as a whole word, by its import name or its install name. */
function isNamedInInstructions({ name }: Import, instructions: string): boolean {
  const namePattern = [name, PACKAGE_BY_IMPORT_NAME.get(name) ?? name]
    .map((spelling) => spelling.split(/[-_]/).map(RegExp.escape).join('[-_]'))
    .join('|')
  const pattern = AMBIGUOUS_NAMES.has(name)
    ? `(?:\`|\\bimport |\\bpy(?:thon-)?|(?:require\\(|from )["'])(?:${namePattern})(?![\\w/-])|\\b(?:${namePattern})(?: import| library| package| 库)`
    : `(?<![\\w.])(?:${namePattern})(?!\\w)`
  return new RegExp(pattern, 'i').test(instructions)
}

export const packageUndeclared: SkillRule = {
  id: 'package-undeclared',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description:
    'A Python or Node script imports a package that SKILL.md, the manifests and the notes on installing do not name, and that its runner does not install.',
  check(ruleContext) {
    const packages = getImportedPackages(ruleContext)
    const candidates = packages.length > 0 ? findUndeclaredPackages(packages.slice(0, MAX_PACKAGES), ruleContext) : []
    const undeclaredPackages = candidates.filter(
      (candidate) =>
        !isInstalledByRunner(candidate, ruleContext) && !isNamedInInstructions(candidate, ruleContext.doc.text),
    )
    const [firstPackage] = undeclaredPackages
    const names = undeclaredPackages.map(({ name }) => name)
    return (
      firstPackage && {
        values: { file: firstPackage.script.file, packages: formatTruncatedList(names) },
        // Stored dismissal keys list every candidate.
        about: candidates.map(({ name }) => name).join(),
        range: firstPackage.range,
      }
    )
  },
}
