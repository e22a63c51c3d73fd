import { createOmissionMessage } from '../../agents/messages.ts'
import type { Skill } from '../../skill/skill.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { findOmissions } from './omissions.ts'

/** Returns the omissions that Claude Code would make after installing the plugins in the custom roots. */
const predictOmissions = (skills: readonly Skill[]) =>
  skills.flatMap((skill) =>
    skill.locations.flatMap(({ root, path }) => {
      const invalidEntry = root.invalidEntries?.find(
        ({ directory, kind }) =>
          path === directory || (kind === 'prefix' && path.replace(/[\\/][^\\/]*$/, '') === directory),
      )
      if (!invalidEntry) return []
      const omission = { reason: 'plugin-entry', invalidEntry, skillId: skill.id, name: skill.directoryName } as const
      return { agent: 'claude-code', omission, skill }
    }),
  )

export const pluginEntryInvalid: LibraryRule = {
  id: 'plugin-entry-invalid',
  severity: 'error',
  needs: 'library',
  description:
    "An entry of a Claude Code plugin's `skills` list names SKILL.md and not its folder, or lacks the leading `./`.",
  check(library) {
    const installedOmissions = findOmissions(library, 'plugin-entry')
    const installedSkills = new Set(installedOmissions.map(({ skill }) => skill))
    const omissionsByEntry = Map.groupBy(
      [...installedOmissions, ...predictOmissions(library.skills).filter(({ skill }) => !installedSkills.has(skill))],
      ({ omission: { invalidEntry } }) => `${invalidEntry.file}:${invalidEntry.entry}`,
    )
    return [...omissionsByEntry].flatMap(([about, group]): LibraryReport[] => {
      if (!group[0]) return []
      const { agent, omission, skill } = group[0]
      const { file, entry } = omission.invalidEntry
      const correctedEntry = `./${entry.replace(/^\.\//, '').replace(/(?:^|\/)SKILL\.md$/, '')}`
      return [
        {
          skills: group.map((item) => item.skill),
          agents: [agent],
          about,
          values: { cause: createOmissionMessage(agent, omission), correctedEntry },
          // A marketplace is a Git clone, in which a local edit could block updates.
          repair:
            file.endsWith('plugin.json') && installedSkills.has(skill)
              ? { kind: 'correct-plugin-entry', file, entry, correctedEntry }
              : undefined,
        },
      ]
    })
  },
}
