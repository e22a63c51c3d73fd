export const relay = {
  'relay.group': 'Use my chat app',
  'relay.group.hint': 'No key needed. You get its opinion, not a measurement.',
  'relay.start': 'Copy and paste',
  'relay.title': 'Ask your chat app',
  'relay.source': 'Pasted from your chat app',
  'relay.about.selection':
    'This asks which skill it would pick for each request. It holds the names and descriptions of your skills, and the requests, with keys hidden.',
  'relay.about.generation':
    'This asks it to write or grade some text. It can hold descriptions, instructions, requests and answers, with keys hidden. Another prompt may follow.',
  'relay.about.standalone':
    'This is one side of one test case, with keys hidden. Each side needs a fresh chat, with memory off, so that it cannot see the other.',
  'relay.queued_one': 'At least one more prompt follows.',
  'relay.queued_other': 'At least {{count, number}} more prompts follow.',
  'relay.missingAnswer':
    'This reply has no usable answer to number {{number}} of {{total}}, so none of it was used. Ask for all of them again.',
  'relay.noEndMarker':
    'This reply does not end with {{marker}}, so it may be cut off. Copy the whole reply, or ask again in a new chat.',
  'relay.containsPrompt': 'This includes the prompt. Copy only the reply.',
  'relay.opinion': 'Your chat app’s opinion',
  'relay.opinion.pass': 'Opinion: passes',
  'relay.opinion.fail': 'Opinion: fails',
  'relay.opinions':
    'This is your chat app’s opinion of the list of skills, from one pasted answer. It is not a measurement.',
  'relay.proof.fixed':
    'In your chat app’s opinion, the right skill is now picked. That is one answer, not a measurement.',
  'relay.proof.already-right':
    'In your chat app’s opinion, the right skill is picked, as before. That is one answer, not a measurement.',
  'relay.proof.partly':
    'In your chat app’s opinion, some wordings still go to another skill. That is one answer, not a measurement.',
  'relay.proof.no-better': 'In your chat app’s opinion, nothing improved. That is one answer, not a measurement.',
  'relay.proof.broke':
    'In your chat app’s opinion, a request that worked before now goes astray. You may want to undo this.',
  'relay.confirmation.misrouted':
    '{{name}} and {{rival}}: it chose {{rival}} for “{{request}}”, which belongs to {{name}}.',
  'relay.confirmation.consistent':
    '{{name}} and {{rival}}: it chose {{name}} for “{{request}}”, and gave neither a request of the other.',
  'relay.confirmation.unselected': '{{name}} and {{rival}}: it chose neither for “{{request}}”.',
  'relay.confirmation.note':
    'This is your chat app’s opinion, from one pasted answer. It confirms nothing, so the cards stay as they are.',
  'relay.shortening': 'Your chat app’s opinion: {{status}}',
  'evaluation.verdict.pasted':
    'The pasted answers pass {{rate}}% of the checks, against {{baselineRate}}% {{baseline}}. One answer a side cannot show which is better, so read both.',
  'evaluation.status.pasted': 'Pasted, no verdict',
  'evaluation.list.pasted': 'Pasted answers, no verdict',
}
