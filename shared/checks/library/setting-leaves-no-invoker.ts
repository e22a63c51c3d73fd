import { getLoadResult } from '../../agents/load-result.ts'
import { createMessage } from '../../messages/message.ts'
import { getSkillDocument } from '../../skill/document.ts'
import { computeSetFieldEdits } from '../fields.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { findOmissions } from './omissions.ts'

export const settingLeavesNoInvoker: LibraryRule = {
  id: 'setting-leaves-no-invoker',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description: "An agent's settings hide the skill from the model, and `user-invocable: false` from the user.",
  check: (library) =>
    findOmissions(library, 'no-invoker').flatMap(({ agent, skill }): LibraryReport[] => {
      const loadResult = getLoadResult(agent, skill)
      // `no-invoker` reports a skill that hides itself.
      if (loadResult.loads && loadResult.hidden === 'manual-only') return []
      const edits = computeSetFieldEdits(getSkillDocument(skill), 'user-invocable', true)
      return [
        {
          skills: [skill],
          agents: [agent],
          about: agent,
          choices: [{ label: createMessage('check.fix.allowUser'), edits }],
        },
      ]
    }),
}
