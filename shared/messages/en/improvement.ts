export const improvement = {
  'improvement.title': 'Improve the instructions',
  'improvement.change': 'Improve the instructions of {{name}}',
  'improvement.noResults': 'This version has no results yet. On the Tests tab, run “Is the answer better?” first.',
  'improvement.noFailures': 'Every check passed, so there is no failure to learn from. Add a harder case first.',
  'improvement.pasted':
    'Pasted answers cannot show that a rewrite is better. Choose a provider or an installed agent in Settings.',
  'improvement.rewriting': 'The model is reading the failed answers and rewriting the instructions…',
  'improvement.measuring': 'Running every case again, with the rewrite and with the current version…',
  'improvement.badEdit': 'The model’s edits do not fit the instructions. Try again.',
  'improvement.copied':
    'The rewrite was discarded, because it copies “{{text}}” from your tests. Passing them that way would prove nothing.',
  'improvement.notMeasured': 'Not measured, so no rewrite is offered. {{cause}}',
  'improvement.better':
    'The rewrite is better: it passed {{rate}}% of the checks, and the current version {{baselineRate}}%.',
  'improvement.worse':
    'The rewrite is worse: it passed {{rate}}% of the checks, and the current version {{baselineRate}}%.',
  'improvement.tooClose':
    'Too close to tell: the rewrite passed {{rate}}% of the checks, and the current version {{baselineRate}}%. That is not a gain.',
  'improvement.regressed': 'The rewrite helps some cases and makes others worse, so it is not offered.',
  'improvement.seenOnly':
    'The gain did not carry over to the failed cases that the model never saw, so the rewrite is not offered. If those fail for another reason, turn them off and try again.',
  'improvement.unseen_one':
    'On the {{count}} case that the rewriting model never saw, the rewrite passed {{rate}}% and the current version {{baselineRate}}%.',
  'improvement.unseen_other':
    'On the {{count}} cases that the rewriting model never saw, the rewrite passed {{rate}}% and the current version {{baselineRate}}%.',
  'improvement.unseenPassing':
    'The rewriting model saw the only failed case, so a gain may not hold for other requests. On the cases that it never saw, the rewrite passed {{rate}}% and the current version {{baselineRate}}%.',
  'improvement.noUnseen':
    'The rewriting model saw your only case, so a gain may not hold for other requests. Add more cases to find out.',
  'improvement.unchanged': 'Your skill has not been changed.',
  'improvement.keep': 'Keep the current version',
}
