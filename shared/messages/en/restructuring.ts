export const restructuring = {
  'restructuring.menu': 'Improve',
  'restructuring.suggest': 'Let a model suggest',
  'restructuring.sends': 'The names and descriptions of these skills, and the start of each section, are sent.',
  'restructuring.preview': 'Preview the change',
  'restructuring.description': 'What {{name}} does, and when to use it',
  'restructuring.invalid': '{{name}}: {{cause}}',
  'restructuring.readOnly': '{{name}} cannot be edited here. Make your own copy first.',
  'restructuring.needsFix':
    '{{name}} needs its own folder and a UTF-8 SKILL.md with a header. Its Overview offers the fix.',
  'restructuring.unsaved': '{{name}} has unsaved edits. Save or discard them first.',
  'restructuring.cannotCopy': '{{file}} is too large or cannot be read, so it cannot be copied. Nothing was changed.',
  'split.open': 'Split this skill…',
  'split.change': 'Split {{name}}',
  'split.hint':
    'Choose where each section goes. An agent opens a reference file only when it needs it. No line is lost, and a pointer stays where each section was.',
  'split.opening': 'The opening text',
  'split.lines_one': '{{count}} line',
  'split.lines_other': '{{count, number}} lines',
  'split.target.keep': 'Stays here',
  'split.target.shared': 'Here and in each new skill',
  'split.target.reference': 'To a reference file',
  'split.target.skill': 'To {{name}}',
  'split.target.new': 'To a new skill',
  'split.name': 'Name of the new skill',
  'split.descriptionHint': 'Take out the jobs that have moved, or the skills will compete. This skill keeps its tests.',
  'split.noSections': 'These instructions have no sections to move. Add headings first.',
  'split.nothing': 'Choose at least one section to move.',
  'split.emptySkill': 'No section goes to {{name}}.',
  'split.needsDescription': 'Say what {{name}} does, and when to use it.',
  'split.noParent':
    'This skill was added by itself, so a new skill beside it would not be found. Add the folder that holds it first.',
  'split.changed': 'SKILL.md has changed since this dialog opened. Close it and start again.',
  'split.substitution':
    '{{file}} gets a placeholder or command that agents fill in only in SKILL.md. Keep that section here if it depends on this.',
  'merge.open': 'Merge with another skill…',
  'merge.offer': 'Merge them',
  'merge.title': 'Merge two skills',
  'merge.other': 'Merge {{name}} with',
  'merge.choose': 'Choose a skill',
  'merge.retained': 'The one that stays',
  'merge.hint':
    '{{retained}} gets the instructions, files, tests and agents of {{absorbed}}, which goes to the trash. A section that both have is kept once.',
  'merge.change': 'Merge {{absorbed}} into {{retained}}',
  'merge.contains':
    '{{retained}} lies in the folder of {{absorbed}}, which would go to the trash. Keep {{absorbed}} instead.',
  'merge.unclosedCode':
    '{{retained}} ends in a code block that is never closed, which would swallow the added text. Close it first.',
  'merge.manualOnly':
    '{{absorbed}} runs only when you ask for it by name ({{setting}}). Inside {{retained}}, an agent could start it by itself. Keep {{absorbed}} instead, or give both the same setting.',
  'merge.disallowedTools':
    '{{absorbed}} limits how tools are used ({{setting}}), and inside {{retained}} that would no longer apply. Keep {{absorbed}} instead, or give both the same setting.',
  'merge.becomesManualOnly':
    '{{retained}} runs only when you ask for it by name, so agents will no longer start the work of {{absorbed}} by themselves.',
  'merge.linksInto':
    '{{file}} in {{retained}} is a link into {{absorbed}}, which would go to the trash. Replace the link with a copy first.',
  'merge.fields':
    'These settings of {{absorbed}} will not apply to {{retained}}: {{fields}}. They are saved in {{file}}.',
  'merge.callers': '{{absorbed}} is called by name in {{callers}}. Change that to {{retained}} afterwards.',
  'merge.agents':
    '{{agents}} can use {{absorbed}} now, and will not be able to use {{retained}}. Turn it on there afterwards.',
}
