import { findLinkTextTarget, parseLinkText } from '../../skill/link-text.ts'
import { isReadOnly } from '../../skill/skill.ts'
import type { Report, RuleContext, SkillRule } from '../rule.ts'
import { getSkillFileName, isSkillPartReadable } from '../rule-context.ts'
import { getBaseName, getSkillTexts, getSupportingFiles } from '../texts.ts'

/** Requires an existing target of the same name, because a supporting file may hold a path for other reasons. */
function reportSupportingFiles(ruleContext: RuleContext): Report[] {
  const { skill, context } = ruleContext
  if (!isSkillPartReadable(skill, 'text')) return []
  const extensionlessFiles = getSupportingFiles(skill).filter((file) => !getBaseName(file).includes('.'))
  const textsByFile = new Map([
    ...getSkillTexts(ruleContext).map(({ file, text }) => [file, text] as const),
    ...extensionlessFiles.map((file) => [file, context.files.readText(skill, file) ?? ''] as const),
  ])
  for (const [file, text] of textsByFile) {
    const target = parseLinkText(text)
    if (
      target?.startsWith('../') &&
      getBaseName(target) === getBaseName(file) &&
      context.files.exists(skill, `${file}/../${target}`)
    )
      return [{ severity: 'warning', values: { file, target }, about: file }]
  }
  return []
}

export const linkAsText: SkillRule = {
  id: 'link-as-text',
  severity: 'error',
  needs: 'folder',
  description:
    'A skills folder, a skill or its SKILL.md is a text file that holds only a path, as Git writes links on Windows. A warning for another file of the skill.',
  check(ruleContext) {
    const { skill, agents, context } = ruleContext
    const target = findLinkTextTarget(skill)
    if (!target) return reportSupportingFiles(ruleContext)
    const canRestore =
      !isReadOnly(skill) && context.files.exists(skill, skill.isStandaloneFile ? `../${target}` : target)
    return {
      agents,
      values: { file: skill.isStandaloneFile ? skill.path : getSkillFileName(skill), target },
      repair: canRestore ? { kind: 'restore-link', target } : undefined,
    }
  },
}
