export const composition = {
  'clash.title': 'Working together',
  'clash.review': 'Look for clashes',
  'clash.reviewAgain': 'Look again',
  'clash.purpose':
    'An AI model looks for instructions that cannot both be followed, such as two output formats, and for places where this skill and its scripts disagree.',
  'clash.contents':
    'The model gets the whole instructions of this skill and of the skills it works with, any request they share, and the scripts that this skill names. Keys and passwords are hidden.',
  'clash.pending': 'Not yet compared with {{names}}.',
  'clash.clear': 'A model’s review found no clash with {{names}}.',
  'clash.heading.calls': '{{a}} calls on {{b}}, and a review found that they clash',
  'clash.heading.overlap': '{{a}} and {{b}} answer the same request, and a review found that they clash',
  'clash.heading.script': 'A review found that {{a}} and {{b}} disagree',
  'clash.openInstructions': 'Open the instructions',
  'clash.unreadable':
    '{{file}} was not reviewed: it is not readable text, or has more than {{limit, number}} characters.',
  'clash.unverified': 'The reply quotes words that are not in the files, so that part was not used. Ask for it again.',
  'clash.changed':
    'A file has changed since this prompt was copied, so the answer about it was not used. Start the review again.',
  'clash.lead.choose': 'Let {{name}} lead',
  'clash.lead.title': 'Let {{leader}} lead over {{follower}}',
  'clash.lead.intro':
    'One sentence says which skill to follow. It replaces an earlier choice for these two, and nothing else changes.',
  'clash.lead.saved': '{{name}} leads. Saved, not tested.',
  'clash.lead.cycle':
    '{{leader}} cannot lead, because {{follower}} already leads it through other skills: {{chain}}. Change one of those choices first.',
  'clash.lead.readOnly':
    'The choice cannot be saved, because {{names}} cannot be edited here. Make your own copy first.',
  'clash.lead.badNames': 'The names {{names}} cannot tell the two skills apart in a sentence. Rename one first.',
  'clash.cli.about': 'have a model find instructions that clash between skills, or with a skill’s scripts',
  'clash.cli.skill': 'review only what involves this skill',
  'clash.cli.lead': 'say which of two skills to follow where they clash',
  'clash.cli.dryRun': 'list the skills that would change, and save nothing',
  'clash.cli.notSaved': '{{name}} would lead. Nothing was saved.',
  'clash.cli.sending': 'Sending your skills’ instructions, and the scripts that they name, to {{host}}.',
  'clash.cli.found': 'Pairs of files reviewed: {{reviewed, number}}. Clashes found: {{count, number}}.',
}
