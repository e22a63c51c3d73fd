export const changes = {
  'diff.lineEnds': 'Line endings change from {{from}} to {{to}}.',
  'diff.lineEnds.windows': 'Windows style',
  'diff.lineEnds.unix': 'Mac and Linux style',
  'diff.lineEnds.oldMac': 'old Mac style',
  'diff.lineEnds.mixed': 'a mixture',
  'diff.encoding': 'The text encoding changes from {{from}} to {{to}}.',
  'diff.markAdded': 'An invisible mark (a byte-order mark) is added at the start of the file.',
  'diff.markRemoved': 'An invisible mark (a byte-order mark) is removed from the start of the file.',
  'diff.lastBreakAdded': 'A line break is added at the end of the file.',
  'diff.lastBreakRemoved': 'The line break at the end of the file is removed.',
  'diff.executable': 'It can now be run as a program.',
  'diff.notExecutable': 'It can no longer be run as a program.',
  'diff.mode': 'Who may read or change it is different (permissions {{from}} to {{to}}).',
  'diff.wasLink': 'Before: a link to {{target}}',
  'diff.isLink': 'After: a link to {{target}}',
  'diff.notText': 'Not shown, because it isn’t text or is very large ({{size}}).',
  'change.throughLink': '{{file}} is a link, and stays one. The text is saved in {{target}}.',
  'change.linksFollow_one': 'The link to this skill is updated with it.',
  'change.linksFollow_other': 'The {{count}} links to this skill are updated with it.',
  'change.sharedLink': '{{folders}} are the same folder, so the skill leaves all of them.',
  'change.notRestored': 'History has no copy of {{files}}, so that part is left as it is now.',
  'change.moves': '{{from}} becomes {{to}}',
  'change.trashes': '{{file}} goes to the trash',
  'change.addsLink': 'A link is added at {{path}}',
  'change.removesLink': 'The link at {{path}} is removed',
  'change.updatesLink': 'The link at {{path}} is updated',
  'change.undid': 'Undone: {{title}}',
  'change.partly': 'Interrupted: {{title}}',
  'change.expired': 'That change is no longer available. Start it again, or look in the skill’s History.',
  'write.changedOnDisk':
    '{{file}} was changed by something else in the meantime, so nothing was saved. Look at it again, then retry.',
  'write.changedSince':
    'This can’t be undone, because {{file}} has changed since. The earlier version is in the skill’s History.',
  'write.busy': 'Another Skill Desk is busy saving. Try again in a moment.',
  'write.leavesSkill': '{{file}} isn’t inside the skill’s own files, so Skill Desk won’t change it.',
  'write.taken': 'Something is already at {{file}}, and Skill Desk won’t overwrite it. Choose another name.',
  'write.intoItself': '{{file}} can’t be moved into itself.',
  'write.managed':
    '{{file}} is managed by a plugin or an app and can’t be changed here. Make your own copy of the skill first.',
  'write.outsideRoots': '{{file}} isn’t in one of your skill folders.',
  'write.danglingLink': '{{file}} is a link to a file that no longer exists, so nothing was saved.',
  'write.notALink':
    '{{file}} is the skill’s real folder, not a link to it. Removing it would delete the skill for every agent. Turn it off for this agent instead.',
  'write.readOnly':
    '{{file}} is marked read-only, so nothing was changed. Allow changes to it in your file manager, then try again.',
  'write.readOnlyDisk': '{{file}} is on a disk that can’t be written to, so nothing was changed.',
  'write.forbidden':
    'You don’t have permission to change {{file}}, so nothing was changed. Check its permissions and those of its folder.',
  'write.locked':
    '{{file}} is locked or open in another program, so nothing was changed. Close or unlock it, then try again.',
  'write.diskFull': 'The disk that holds {{file}} is full, so nothing was changed. Free some space, then try again.',
  'write.badName': 'This disk doesn’t accept the name {{file}}. Try a shorter or plainer one.',
  'write.otherDisk': '{{file}} can’t be moved to another disk. Make a copy there instead.',
  'write.tooLarge':
    '{{file}} is over {{megabytes}} MB or can’t be read, so nothing was changed. Copy it with your file manager instead.',
  'write.notKept':
    'History can’t keep a copy of {{files}}, which this would replace or delete, so nothing was changed. Move it elsewhere first.',
  'write.trashFailed': '{{file}} couldn’t be moved to the trash, so nothing was deleted. {{detail}}',
  'write.needsTrash': 'History can’t keep all of {{file}}. Delete it in the app, which uses the trash.',
  'write.stuck':
    'The change stopped partway and couldn’t be taken back yet. Skill Desk will offer to finish or undo it. The cause: {{cause}}',
  'history.unavailable':
    'Skill Desk couldn’t save a copy to its history, so nothing was changed. Check that it may write to {{folder}} ({{detail}}).',
  'history.damagedFile':
    'The saved copy of {{file}} is damaged, so this version of it can’t be used. Nothing was changed. Try another version.',
  'history.damagedVersion': 'Version {{id}} is damaged and can’t be read. Nothing was changed. Try another version.',
  'history.noSuchVersion': 'This skill has no version {{id}}.',
  'history.reason.first': 'First seen',
  'history.reason.outside': 'Changed outside this app',
  'history.reason.unsaved': 'Your unsaved text, set aside',
  'history.reason.delete': 'Deleted outside this app',
  'history.reason.edit': 'Changed in this app',
  'recovery.undone': 'An earlier change was interrupted, and has been undone: {{title}}',
  'recovery.left':
    'An earlier change was interrupted ({{title}}) and couldn’t be undone. Open the app to settle it. {{cause}}',
}
