export const backup = {
  'backup.cli': 'Back up skills, history, tests, tags and sets to one file',
  'backup.cli.restore': 'Add what a backup holds to this computer, replacing nothing',
  'backup.counts': 'Skills: {{skills}}. Saved versions: {{versions}}. Test requests: {{tests}}. Sets: {{sets}}.',
  'backup.missing': 'There is no file at {{file}}.',
  'backup.notABackup': '{{name}} is not a Skill Desk backup. If it holds skills, add it with “Add skills” instead.',
  'backup.newer': '{{name}} was made by a newer Skill Desk. Update this one, then try again.',
  'backup.damaged':
    '{{name}} is damaged or incomplete, so nothing was restored. Copy it again from the other computer.',
  'backup.tooLarge':
    'A backup can hold up to {{megabytes}} MB, and this one is too large. Look for very large files in your skills.',
  'backup.noFolder': 'This computer has no skills folder that can be written to.',
  'backup.restore.title': 'Restore from a backup',
  'backup.restored': 'The backup is restored.',
  'backup.notRestored': 'Nothing was changed.',
  'backup.missingAgents':
    'Not installed here: {{agents}}. Once installed, turn their skills on under “Share and switch”.',
  'backup.outcome.new': 'Added',
  'backup.outcome.same': 'Already here',
  'backup.outcome.name-taken': 'Added but turned off: a different skill here has this name',
  'backup.outcome.no-project': 'Added but turned off: its project has not been added here',
  'backup.outcome.no-agent': 'Added but turned off: no agent was using it',
  'backup.section': 'Backup and report',
  'backup.open': 'Back up everything…',
  'backup.title': 'Back up everything',
  'backup.about':
    'One file with your skills and their history, tests, tags and sets, to keep safe or take to another computer.',
  'backup.notIncluded':
    'At most {{size}}. Keys and passwords are left out, and so are the skills that come with plugins and agents.',
  'backup.part.skills': 'Skills',
  'backup.part.versions': 'Saved versions',
  'backup.part.tests': 'Test requests',
  'backup.part.sets': 'Sets',
  'backup.restore.open': 'Restore from a backup…',
  'backup.restore.about':
    'This backup is from {{date}}. Its skills go where the agents on this computer look, with their history, tests, tags and sets. Nothing here is replaced.',
  'backup.restore.confirm': 'Restore',
}
