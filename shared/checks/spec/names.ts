import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import { slugifyName } from '../../skill/limits.ts'
import { computeSetFieldEdits } from '../fields.ts'
import type { Fix, RuleContext } from '../rule.ts'
import { resolveAncestorPath } from '../rule-context.ts'

/**
 * Returns the fixes that give the skill and its directory the same valid name. Each changes the name by which the user
 * invokes it.
 */
export function createRenameChoices({ skill, doc, context }: RuleContext): Fix[] {
  const names = new Set([slugifyName(skill.directoryName), slugifyName(doc.name)].filter((name) => name.length > 1))
  return [...names].flatMap((name): Fix[] => {
    const edits = name === doc.name ? undefined : computeSetFieldEdits(doc, 'name', name)
    if (name === skill.directoryName) return [{ label: createMessage('check.fix.setName', { name }), edits }]
    const hasNameConflict = name !== skill.directoryName.toLowerCase() && context.files.exists(skill, `../${name}`)
    if (hasNameConflict || skill.isStandaloneFile || skill.locations.some(({ segments }) => segments.length === 0))
      return []
    const steps: ChangeStep[] = [
      { kind: 'move-folder', directory: skill.path, to: resolveAncestorPath(skill, 1, name) },
    ]
    return [{ label: createMessage(edits ? 'check.fix.renameBoth' : 'check.fix.renameFolder', { name }), edits, steps }]
  })
}
