import path from 'node:path'
import type { ChangeStep, ProposedChange } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError, type MessageId } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import type { LibraryState } from '../../library/state.ts'
import { isWithin } from '../../platform/paths.ts'
import { getSymlinkSupportProbe } from '../enablement/skill-locations.ts'

/**
 * Replaces the text file that stands for a symlink. `target` is untrusted text, so it is used only if it leads to
 * skills in the library, or to a path inside the skill's own project or root.
 */
export function createLinkRestoreChanges(state: LibraryState, skill: Skill, target: string): ProposedChange[] {
  const { path: location, isStandaloneFile, locations, files, source } = skill
  const targetPath = resolveSymlink(path.resolve(isStandaloneFile ? path.dirname(location) : location, target))
  const targetDirectory = isStandaloneFile ? targetPath : path.dirname(targetPath)
  const targetSkill = state.skills.find((candidate) => candidate.path === targetDirectory && candidate !== skill)
  const isTrusted =
    (targetSkill && (isStandaloneFile || path.basename(targetPath) === SKILL_FILE_NAME)) ||
    state.roots.some((root) => isStandaloneFile && resolveSymlink(root.path) === targetPath) ||
    locations.some(({ root }) => isWithin(resolveSymlink(root.project ?? root.path), targetPath))
  if (!isTrusted) throw new UserFacingError('write.outsideRoots', { file: targetPath })

  const createChange = (titleId: MessageId, ...steps: ChangeStep[]): ProposedChange => ({
    reason: 'fix',
    title: createMessage(titleId),
    steps,
  })
  // A directory link is preferred: Codex follows it, and Windows creates one without privileges.
  if (isStandaloneFile || (files.length === 1 && path.basename(targetPath) === SKILL_FILE_NAME)) {
    const removal: ChangeStep = { kind: 'trash-folder', directory: location }
    const supportsLinks = locations.every(({ root }) => getSymlinkSupportProbe(state)(root))
    return [
      ...(supportsLinks || !targetSkill
        ? [
            createChange('check.fix.restoreLink', removal, {
              kind: 'create-link',
              path: location,
              directory: targetDirectory,
              isRelative: true,
            }),
          ]
        : []),
      ...(targetSkill
        ? [
            createChange('check.fix.copyLinkTarget', removal, {
              kind: 'copy-folder',
              directory: targetDirectory,
              to: location,
            }),
          ]
        : []),
    ]
  }
  const file = source.kind === 'file' ? source.fileName : SKILL_FILE_NAME
  return [
    ...(targetSkill?.source.kind === 'file' && path.basename(targetPath) === SKILL_FILE_NAME
      ? [
          createChange('check.fix.copyLinkTarget', {
            kind: 'write',
            directory: location,
            file,
            bytes: targetSkill.source.bytes,
            base: 'any',
          }),
        ]
      : []),
    createChange(
      'check.fix.restoreLink',
      { kind: 'delete-file', directory: location, file },
      { kind: 'create-inner-link', directory: location, file, target },
    ),
  ]
}
