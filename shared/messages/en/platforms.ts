export const platforms = {
  'origin.home': 'Another home folder',
  'folders.add.home': 'Add another home folder…',
  'homes.isOwn': '{{folder}} is or contains your own home folder, whose agents are already shown.',
  'homes.noAgents':
    'No agent was found in {{folder}}. Choose the folder that holds .claude or .codex, such as \\\\wsl.localhost\\Ubuntu\\home\\you.',
  'write.linkAcrossHomes':
    '{{file}} would be a link into another home folder, which its agents can’t follow, so nothing was changed. Make a copy there instead.',
  'write.privacyDenied':
    'macOS doesn’t let Skill Desk reach {{file}}, so nothing was changed. Allow it in System Settings → Privacy & Security → Files and Folders, then try again.',
  'write.noTrash':
    'The drive that holds {{file}} has no trash, and History can’t keep all of it. Delete it in your file manager.',
  'check.file-unreadable.privacyMessage': 'macOS doesn’t let Skill Desk read this skill, so it was not checked.',
  'check.file-unreadable.privacy': 'Allow Skill Desk in System Settings → Privacy & Security → Files and Folders.',
  'check.file-unreadable.cloudMessage':
    'Its SKILL.md is only in iCloud and not on this computer, so {{agents}} can’t load it.',
  'check.file-unreadable.cloud': 'In Finder, Control-click the skill’s folder and choose Download Now.',
  'add.onlyInCloud':
    '{{file}} is only in iCloud, so nothing was added. In Finder, Control-click its folder and choose Download Now, then try again.',
  'model.keyUnavailable':
    'The system didn’t let Skill Desk read the saved key for {{host}}. The key is still saved: restart Skill Desk and allow access when asked, or paste the key again.',
  'model.tooManySkillsForKeyring':
    'Codex can’t be started for a test with {{skillCount}} installed skills while {{file}} keeps its sign-in in the system’s keyring. Set cli_auth_credentials_store to "file" there and sign in again, or choose another model.',
}
