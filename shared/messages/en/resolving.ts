export const resolving = {
  'resolve.noRoom_one':
    'The description of {{name}} has no room for this sentence, so it was not added: {{sentence}} To add it, first delete {{count}} character of your choice.',
  'resolve.noRoom_other':
    'The description of {{name}} has no room for this sentence, so it was not added: {{sentence}} To add it, first delete {{count, number}} characters of your choice.',
  'resolve.generalIntent':
    'Too little of this request matches what these skills describe, so the new sentence covers whatever both of them fit. A plainer request gives a narrower sentence.',
  'resolve.noIntent':
    'No sentence could be written without quoting details of this request. Describe the kind of request yourself, or let a model draft it.',
  'resolve.authorReferral':
    'The description of {{winner}} already sends some requests to {{loser}}, and that sentence stays. If it covers this request too, the two would send it to each other.',
  'resolve.untested': 'Only a check with a model can show whether this change works.',
  'resolve.staysOnMap': 'These skills stay on the map until a check with a model shows that it worked.',
  'resolve.cli.about': 'say which of two or more overlapping skills should handle a request',
  'resolve.cli.winner': 'the skill that should handle the request',
  'resolve.cli.query': 'a request that the skills compete for',
  'resolve.cli.badQuery': '--query needs a request of 1 to {{limit, number}} characters.',
  'resolve.cli.badGroup': 'Name 2 to {{limit}} different skills.',
  'resolve.cli.sameName':
    'Two of these skills have the same name, so a description cannot tell them apart. Rename one, or keep only one.',
  'resolve.cli.badWinner': '--winner is “{{name}}”, which is not among {{names}}.',
  'resolve.cli.noProvider': '--model and --base-url need --provider.',
  'resolve.cli.notSaved': 'Nothing was saved: each description is either full, or managed by a plugin or app.',
  'resolve.cli.dryRun': 'This is a preview. Nothing was saved or sent.',
  'resolve.differences': 'What each does differently',
  'resolve.noDifference': 'Its description lists nothing of its own.',
  'resolve.differentJobs': 'They are different jobs',
  'resolve.keepOne': 'Keep one',
  'resolve.fromSource':
    '{{name}} comes from {{source}}, and this edits only your copy. An update in Skill Desk keeps the edit, and asks you if the author changed the same or a nearby line.',
  'resolve.fromInstaller':
    '{{name}} was installed from {{source}} by another tool, and this edits only your copy. An update with that tool overwrites the edit. History keeps it.',
  'resolve.unknownSource':
    'If someone else wrote {{names}}, copying in a newer version will overwrite this edit. History keeps it.',
  'resolve.opposingSentence':
    'The author of {{name}} wrote a sentence that contradicts this answer, and it stays: {{sentence}}',
  'resolve.deleteSentence': 'Delete that sentence',
  'resolve.wouldLoop':
    'While the author’s sentence stays, this answer would send the request in a circle, so nothing is added.',
  'resolve.cli.opposed':
    'Nothing was saved. To give this answer, first delete the author’s sentence from the description.',
  'batch.title': 'Answer several',
  'batch.hint':
    'For each request, choose the skill that should handle it. You see all the changes before they are saved, and one Undo reverses them.',
  'batch.question': 'Which of {{names}} should handle it?',
  'batch.later': 'Decide later',
  'batch.answered': '{{count, number}} of {{total, number}} answered',
  'batch.preview': 'Preview the changes',
  'batch.changeTitle': 'Sort out {{count, number}} overlaps',
  'batch.accepted_one': '{{count}} card marked “different jobs” will be hidden too.',
  'batch.accepted_other': '{{count, number}} cards marked “different jobs” will be hidden too.',
  'batch.decision': '{{name}} should handle “{{request}}”',
  'batch.warning': '{{names}}: {{warning}}',
  'batch.notExpressed':
    'The answer for {{names}} cannot be written into their descriptions. Choose “Decide later”, and open that card by itself to see why.',
  'batch.contradiction': 'The answer for {{names}} contradicts the one for {{otherNames}}. Change one of them.',
}
