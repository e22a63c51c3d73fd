export const agents = {
  'agents.unknown': 'There is no agent called “{{name}}”. Use one of: {{ids}}.',
  'agents.switch.titleOn': 'Turn on {{name}} in {{agent}}',
  'agents.switch.titleOff': 'Turn off {{name}} in {{agent}}',
  'agents.switch.none': 'Skill Desk knows no switch for single skills in {{agent}}.',
  'agents.switch.notItsSkill': '{{name}} is not in a folder that {{agent}} reads.',
  'agents.switch.plugin':
    '{{name}} comes with a plugin, and {{agent}} can only turn the whole plugin on or off. Type /plugin there.',
  'agents.switch.allOff': 'All skills are turned off in {{agent}}, by a setting in {{file}}.',
  'agents.switch.unreadable':
    '{{file}} has a mistake in it or cannot be read, so it was left alone. Repair it and try again.',
  'agents.switch.unusualLayout':
    '{{file}} is laid out in a way that Skill Desk cannot change safely, so it was left alone. Use the switch in {{agent}} itself.',
}
