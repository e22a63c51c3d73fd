import { matchesHermesPlatform } from '../../agents/eligibility.ts'
import { createOmissionMessage } from '../../agents/messages.ts'
import { createMessage } from '../../messages/message.ts'
import { getSkillDocument } from '../../skill/document.ts'
import { computeSetFieldEdits } from '../fields.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { findOmissions } from './omissions.ts'

const PLATFORMS = ['darwin', 'linux', 'win32']
const ALL_PLATFORMS_PATTERN = /^(?:any|all|\*|universal|cross-?platform)$/i

export const requirementUnmet: LibraryRule = {
  id: 'requirement-unmet',
  severity: 'warning',
  impact: 'loading',
  needs: 'library',
  description:
    "OpenClaw's `requires` or `os`, or Hermes's `platforms`, hides the skill. A tip for a variable, a setting, or a skill that is meant for another system.",
  check: (library) =>
    findOmissions(library, 'unmet-requirement').map(({ agent, omission, skill }): LibraryReport => {
      const { key, names } = omission.requirement
      const isKnownPlatform = (name: string) =>
        PLATFORMS.some((platform) => (key === 'os' ? name === platform : matchesHermesPlatform(name, platform)))
      const isMistake = (key === 'os' || key === 'platforms') && !names.every(isKnownPlatform)
      const meansAllPlatforms = key === 'platforms' && names.some((name) => ALL_PLATFORMS_PATTERN.test(name))
      return {
        skills: [skill],
        agents: [agent],
        about: `${agent}:${key}:${names.join()}`,
        cause: `${agent}:${key}:${names.join()}`,
        severity: isMistake || key === 'bins' || key === 'anyBins' ? undefined : 'tip',
        values: { cause: createOmissionMessage(agent, omission) },
        choices: meansAllPlatforms
          ? [
              {
                label: createMessage('check.fix.allPlatforms'),
                edits: computeSetFieldEdits(getSkillDocument(skill), key, undefined),
              },
            ]
          : [],
      }
    }),
}
