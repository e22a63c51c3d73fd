import { createMessage } from '../../messages/message.ts'
import type { FrontMatterEntry } from '../../skill/entries.ts'
import { createInsertion } from '../../skill/text-edit.ts'
import { formatQuote } from '../excerpt.ts'
import { findEntriesByKey } from '../fields.ts'
import { createProblemRule } from './problem-rule.ts'

export const fieldGivenTwice = createProblemRule({
  id: 'field-given-twice',
  description:
    'A field appears twice. An exact repeat is removed; otherwise the user picks, and the other becomes a comment.',
  fixLabel: 'check.fix.removeRepeat',
  getChoices({ doc }, { field = '' }) {
    const entries = findEntriesByKey(doc, field)
    const commentOut = ({ keyLine, continuationLines }: FrontMatterEntry) =>
      [keyLine, ...continuationLines].map(({ from }) => createInsertion(from, '# '))
    return entries
      .slice(-3)
      .toReversed()
      .map((retainedEntry) => ({
        label: createMessage('check.fix.keepValue', {
          value: formatQuote(doc.text.slice(retainedEntry.value.from, retainedEntry.value.to), 40),
        }),
        edits: entries.filter((entry) => entry !== retainedEntry).flatMap(commentOut),
      }))
  },
})
