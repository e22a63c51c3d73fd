import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getBaseName, getSkillTexts } from '../texts.ts'
import { getImportedPackages, isInstalledByRunner } from './imports.ts'

const TEMPLATE_MANIFEST = /(?:^|\/)(?:assets|templates?|examples?|fixtures)\//

export const packageMissing: SkillRule = {
  id: 'package-missing',
  severity: 'warning',
  impact: 'execution',
  needs: 'file',
  description:
    "A Node script's package is in `package.json` but not installed, SKILL.md does not say to install it, and its runner does not.",
  check(ruleContext) {
    const { skill, doc, context } = ruleContext
    const manifest = getSkillTexts(ruleContext).find(({ file }) => getBaseName(file) === 'package.json')
    if (!manifest || /\b(?:npm|pnpm|yarn|bun) (?:i|install|ci|add)\b|\b(?:bunx?|deno) /.test(doc.body)) return undefined
    const modulesDirectory = manifest.file.replace(/package\.json$/, 'node_modules')
    const missingPackages = getImportedPackages(ruleContext)
      .filter((packageImport) => !isInstalledByRunner(packageImport, ruleContext))
      .filter(
        ({ name }) =>
          manifest.text.includes(`"${name}"`) && !context.files.exists(skill, `${modulesDirectory}/${name}`),
      )
    const [firstPackage] = missingPackages
    return (
      firstPackage && {
        // A project template's packages are installed in the copy that the agent makes of it.
        impact: TEMPLATE_MANIFEST.test(manifest.file) ? 'none' : undefined,
        values: {
          file: firstPackage.script.file,
          packages: formatTruncatedList(missingPackages.map(({ name }) => name)),
        },
        range: firstPackage.range,
      }
    )
  },
}
