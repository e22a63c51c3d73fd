export const causes = {
  'agents.reason.denied': 'Blocked',
  'agents.reason.no-invoker': 'Nobody can start it',
  'agents.reason.unmet-requirement': 'Needs something',
  'agents.reason.plugin-entry': 'Plugin mistake',
  'agents.why.denied': 'The rule “{{rule}}” in {{file}} forbids {{agent}} to use any skill.',
  'agents.why.deniedByName': '{{agent}} lists it, but refuses to use it: the rule “{{rule}}” in {{file}} blocks it.',
  'agents.why.no-invoker':
    'Neither the model nor you can start it: it is hidden from the model, and “user-invocable” takes its command away from you.',
  'agents.why.plugin-entry.file':
    'The entry “{{entry}}” in {{file}} names SKILL.md, where it must name the skill’s folder.',
  'agents.why.plugin-entry.prefix':
    'The entry “{{entry}}” in {{file}} does not start with “./”, so {{agent}} loads nothing from this plugin.',
  'agents.requires.bins': '{{agent}} hides it until this is installed on this computer: {{names}}.',
  'agents.requires.anyBins': '{{agent}} hides it until one of these programs is installed on this computer: {{names}}.',
  'agents.requires.env':
    '{{agent}} hides it unless {{names}} is set. Skill Desk finds no value in its own environment or in the settings of {{agent}}.',
  'agents.requires.config': '{{agent}} hides it until this is turned on in its settings: {{names}}.',
  'agents.requires.os':
    'Its “os” field names {{names}}. {{agent}} knows this computer as “{{platform}}”, so it hides the skill.',
  'agents.requires.platforms':
    'Its “platforms” field names {{names}}. {{agent}} compares each value with this computer’s system ({{platform}}), and none matches.',
  'agents.sees.blocked': 'Listed, but blocked ({{count}})',
  'agents.sees.notShared':
    'Not given to {{agent}}, which does not read {{directory}}: {{names}}. To share one, run: skilldesk enable NAME --agent {{id}}',
  'agents.switch.ruleNotEditable':
    'The rule “{{rule}}” in {{file}} blocks it. Skill Desk leaves that rule alone, because it covers other tools too or was set by an administrator.',
  'agents.switch.notEditable':
    '{{name}} is turned off in {{file}}. Skill Desk cannot change the settings of {{agent}}, so take it out of that file yourself.',
  'agents.switch.narrowsRule':
    'The rule “{{rule}}” is replaced by one rule for each other skill that it blocks now. Skills that you add later will not be blocked.',
  'overview.inProject': 'in {{project}}',
  'overview.switchInProject': 'On in {{agent}}, in {{project}}',
  'agents.switch.removesRule': 'This removes the permission rule “{{rule}}”, which blocks the skill.',
  'check.skill-denied.title': 'Blocked by a permission rule',
  'check.skill-denied.message': '{{agents}} refuses to use {{names}}: the rule “{{rule}}” in {{file}} blocks it.',
  'check.skill-denied.advice': 'If you did not mean to block it, remove that rule.',
  'check.skill-denied.all':
    'The rule “{{rule}}” in {{file}} forbids {{agents}} to use any skill, so its model is shown none.',
  'check.fix.removeDenyRule': 'Remove the rule “{{rule}}”',
  'check.no-invoker.title': 'Nobody can start it',
  'check.no-invoker.message':
    'In {{agents}}, neither the model nor you can start this skill: “disable-model-invocation” hides it from the model, and “user-invocable” takes away its command.',
  'check.no-invoker.advice': 'Let the model pick it, or let yourself call it by name.',
  'check.setting-leaves-no-invoker.title': 'A setting leaves nobody who can start it',
  'check.setting-leaves-no-invoker.message':
    'The settings of {{agents}} hide this skill from the model (“user-invocable-only”), and its “user-invocable” field takes away its command.',
  'check.setting-leaves-no-invoker.advice': 'Let yourself call it by name, or turn the skill on in Agents.',
  'check.fix.allowModel': 'Let the model pick it',
  'check.fix.allowUser': 'Let me call it by name',
  'check.plugin-entry-invalid.title': 'A mistake in its plugin keeps it from loading',
  'check.plugin-entry-invalid.message': '{{cause}} It should read “{{correctedEntry}}”.',
  'check.plugin-entry-invalid.advice': 'Correct the entry, and tell the plugin’s author.',
  'check.fix.correctPluginEntry': 'Change the plugin’s entry to “{{entry}}”',
  'check.fix.pluginUpdateReverts': 'The next update of the plugin replaces this file.',
  'check.requirement-unmet.title': 'Hidden in {{agents}}',
  'check.requirement-unmet.message': '{{cause}}',
  'check.requirement-unmet.advice': 'Provide what it asks for, or correct the skill’s header if it does not need that.',
  'check.fix.allPlatforms': 'Remove “platforms”, which allows every system',
  'check.built-in-replaced.title': 'Replaces a built-in',
  'check.built-in-replaced.message':
    '{{agents}} has a built-in skill or command called “{{name}}”. This skill displaces it, so the built-in one is gone.',
  'check.built-in-replaced.predicted':
    '{{agents}} has a built-in skill or command called “{{name}}”. Installed there, this skill would displace it.',
  'check.built-in-replaced.advice': 'To keep both, rename this skill.',
  'check.instructions-stale.title': '{{fileName}} asks for a skill that is missing',
  'check.instructions-stale.message':
    'Line {{line}} of {{file}} tells the agent to use the skill “{{name}}”, but no skill of that name is installed.',
  'check.instructions-stale.advice': 'Add that skill, bring it back from Recently deleted, or take the mention out.',
  'check.fix.removeInstruction': 'Remove the line about “{{name}}”',
  'check.link-as-text.title': 'A link was saved as text',
  'check.link-as-text.message':
    '{{file}} should be a link to {{target}}, but Git checked the link out as a text file that holds only that path. This is common on Windows.',
  'check.link-as-text.advice':
    'Restore the link, or put a copy of the original here, and don’t commit that change. To prevent this, clone with Git’s “core.symlinks” turned on.',
  'check.fix.restoreLink': 'Restore the link',
  'check.fix.copyLinkTarget': 'Put a copy here',
  'check.argument-substituted.title': 'Claude Code changes {{placeholder}} in this code',
  'check.argument-substituted.message':
    'When the skill is started with arguments, Claude Code replaces {{placeholder}} with one of them before the model reads this line. It leaves {{replacement}} alone.',
  'check.argument-substituted.advice': 'Use the spelling that is left alone, or move the code into a file of its own.',
  'check.fix.protectPlaceholders': 'Write it so that Claude Code leaves it alone',
  'check.variable-not-substituted.title': '{{variable}} stays empty in {{agents}}',
  'check.variable-not-substituted.message':
    '{{agents}} will not substitute {{variable}}, so a command that uses it gets an empty value.',
  'check.variable-not-substituted.advice':
    'Give paths relative to the skill’s folder, such as scripts/run.py, which works in every agent.',
  'check.variable-not-substituted.other':
    'Say in words what the value is, or use this skill only in the agent that it was written for.',
  'check.fix.relativePaths': 'Use paths relative to the skill',
  'export.tooManyFiles':
    'It has {{fileCount}} files, and Claude is reported to refuse an upload with more than {{limit}}. Remove or combine some files first.',
  'agents.cause.link-as-text': 'It should be a link, but Git checked it out as a text file.',
  'add.sharedFilesUnselected':
    'It refers to files outside the folder that you chose, which are not added: {{files}}. To get them too, add the whole collection’s folder.',
  'add.sharedFilesEmbedded':
    'It gets its own copy of these supporting files, and its paths to them are updated: {{files}}.',
  'agents.switch.pluginOff':
    'The whole plugin that holds {{name}} is turned off in {{file}}. Turn it on with /plugin in {{agent}}, in that project.',
}
