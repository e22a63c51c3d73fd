export const usage = {
  'usage.command': 'Show how often Claude Code and Codex used each skill, and when they last did',
  'usage.title': 'How often it is used',
  'usage.used_one': 'Used once ({{last}})',
  'usage.used_other': 'Used {{count}} times (last: {{last}})',
  'usage.noRecords': 'No conversations on this computer to count from',
  'usage.reading': 'Counting…',
  'usage.estimate': 'Estimate',
  'usage.estimate.inferred':
    '{{agent}} does not note uses, so this counts the requests in which it opened the skill, even just to edit it.',
  'usage.estimate.namesake': 'Another skill has the same name, and their uses cannot be told apart.',
  'usage.estimate.unreadable': 'Some conversations could not be read, so uses may be missing.',
  'usage.privacy':
    'Counted from the conversations that Claude Code and Codex keep on this computer. Only names and times are kept.',
  'usage.noAgents': 'Uses can be counted for Claude Code and Codex, and neither has any skills here.',
  'usage.related': 'Related skills',
  'usage.callsOn': 'It calls on',
  'usage.pointsTo': 'It points to',
  'usage.calledBy': 'Called on by',
  'usage.pointedToBy': 'Pointed to by',
  'usage.unused_one':
    '{{count}} skill shows no use in {{agent}} since {{since}}. Turning it off makes room for the others.',
  'usage.unused.choose': 'Choose which…',
  'usage.unused.title': 'Turn off unused skills in {{agent}}',
  'usage.unused.all': 'Select all',
  'usage.unused.cut': 'Not fully seen',
  'usage.unused.cutHint':
    '“Not fully seen” means that {{agent}} has no room for all of the description, which may be why the skill goes unused. Leave on those that you want it to use.',
  'usage.unused.next_one': 'Turn off {{count}} skill…',
  'usage.unused.next_other': 'Turn off {{count}} skills…',
  'usage.never': 'No use found since {{since}}',
  'usage.since': 'Counted since {{since}}.',
  'usage.unused_other':
    '{{count}} skills show no use in {{agent}} since {{since}}. Turning them off makes room for the others.',
  'usage.unused.intro':
    'You used {{agent}} on {{days}} days on this computer, and these skills never came up. Turning them off deletes nothing, and other agents keep them.',
}
