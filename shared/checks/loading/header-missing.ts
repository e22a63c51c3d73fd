import { createMessage } from '../../messages/message.ts'
import { detectLineEnding } from '../../skill/lines.ts'
import { toYamlString } from '../../skill/quote.ts'
import { createInsertion } from '../../skill/text-edit.ts'
import { isEmptyDocument } from './file-empty.ts'
import { isRichText } from './file-not-text.ts'
import { extractFirstParagraph } from './first-paragraph.ts'
import { createProblemRule } from './problem-rule.ts'

export const headerMissing = createProblemRule({
  id: 'header-missing',
  description: 'The file has no front matter.',
  isApplicable: ({ doc }) => !isEmptyDocument(doc) && !isRichText(doc),
  getChoices({ doc }, { from }) {
    const description = extractFirstParagraph(doc)
    const name = toYamlString(doc.name)
    const frontMatterLines = ['---', `name: ${name}`, `description: ${toYamlString(description)}`, '---', '']
    const edits = [createInsertion(from, frontMatterLines.join(detectLineEnding(doc.text)))]
    return description ? [{ label: createMessage('check.fix.describeFromBody'), edits }] : []
  },
})
