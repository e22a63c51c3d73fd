export const authoring = {
  'authoring.file.missing': 'There is no file at {{name}}.',
  'authoring.file.unreadable': '{{name}} could not be opened ({{detail}}).',
  'authoring.file.format': '{{name}} is not a text, Markdown, Word (.docx) or PDF file.',
  'authoring.file.empty': '{{name}} is empty: it has no text to make a skill from.',
  'authoring.file.corrupt': '{{name}} is damaged or incomplete, so it cannot be read. Save or download it again.',
  'authoring.file.encrypted': '{{name}} is encrypted with a password. Save a copy without the password, and use that.',
  'authoring.file.oldWord':
    '{{name}} is in an old Office format, such as .doc or .rtf. Open it in Word and save it as .docx.',
  'authoring.file.scanned':
    '{{name}} has no text to read: its pages are scanned images, pictures or blank. Use the original document, or run text recognition (OCR) on it first.',
  'authoring.file.unmappedFont':
    'The fonts in {{name}} do not say which characters they show, so its text would come out garbled. Use the original document, or run text recognition (OCR) on it first.',
  'authoring.file.tooLarge': '{{name}} is larger than the limit of {{megabytes}} MB.',
  'authoring.file.tooManyPages':
    '{{name}} has {{count}} pages, and the limit is {{limit}}. Use only the part that the skill needs.',
  'authoring.file.tooMuchText':
    '{{name}} has more text than the limit of {{limit}} characters. Use only the part that the skill needs.',
  'authoring.file.tooComplex':
    'Reading {{name}} took more than a minute or too much memory, and was stopped. Save only the part that the skill needs.',
  'authoring.file.oneAtATime': '{{name}} is a document. To make a skill from it, add it on its own.',
  'authoring.textTooLong': 'The instructions can have at most {{limit}} characters.',
  'authoring.omitted.pictures': 'Pictures were left out, with any text inside them.',
  'authoring.omitted.comments': 'Comments were left out.',
  'authoring.omitted.headers': 'Page headers and footers were left out.',
  'authoring.omitted.deletions': 'Tracked changes were read as accepted, so deleted text was left out.',
  'authoring.omitted.objects': 'Equations, charts and embedded objects were left out.',
  'authoring.omitted.pages_one':
    'Page {{pages}} has little or no text that can be read. If it is scanned, its content was left out.',
  'authoring.omitted.pages_other':
    'Pages {{pages}} have little or no text that can be read. If they are scanned, their content was left out.',
  'authoring.omitted.characters_one': 'One character could not be read, and is shown as \uFFFD.',
  'authoring.omitted.characters_other': '{{count}} characters could not be read, and are shown as \uFFFD.',
  'authoring.omitted.numbering':
    'Some of Word’s automatic numbers have an unusual style, and are shown here as 1, 2, 3.',
  'authoring.omitted.ambiguous':
    'A font in this PDF does not tell “又” from “口”. Check each “又” against your document.',
  'authoring.omitted.text':
    'Some text, such as the hidden part of a merged cell, could not be read. Compare the instructions with your document.',
  'authoring.omitted.toolCalls': 'Only what you and the AI wrote is here. Tool calls and attached files were left out.',
  'authoring.omitted.end': 'The conversation is too long, so its end was left out.',
  'authoring.conversation.open': 'From a conversation…',
  'authoring.conversation.title': 'Pick a past conversation',
  'authoring.conversation.hint':
    'Pick one in which the AI got it right. Its text is copied into your draft, where you can trim it.',
  'authoring.conversation.none':
    'No conversations with Claude Code or Codex were found on this computer. You can paste one from any chat app into the instructions.',
  'authoring.conversation.use': 'Use',
  'authoring.conversation.useNamed': 'Use “{{title}}”',
  'authoring.conversation.introduction':
    'Handle similar requests as in this example conversation, and apply the user’s corrections from the start.',
  'authoring.conversation.user': 'User',
  'authoring.conversation.assistant': 'AI',
  'authoring.draftGone': 'This draft no longer exists.',
  'authoring.notSaved': 'The draft could not be saved ({{detail}}). Copy your text before you close this window.',
  'authoring.descriptionTooLong':
    'The description has {{length}} characters, and some agents refuse more than {{limit}}. Shorten it.',
  'authoring.needsTitle': 'Give the skill a title.',
  'authoring.needsPurpose': 'Say what the skill does.',
  'authoring.needsInstructions': 'Write or paste the instructions, or open a file.',
  'authoring.model.needsMaterial': 'First add your material, or say what the skill does.',
  'authoring.model.tooLong':
    'The text has {{length}} characters, and at most {{limit}} are sent to a model. Shorten it, or use it as it is.',
  'authoring.model.noDraft':
    'The model’s reply had no complete draft, so nothing was changed. Try again, or use a more capable model.',
  'authoring.model.invalidReply':
    'The model’s reply is incomplete: “{{field}}” is missing or unusable. Nothing was changed.',
  'authoring.model.draftChanged': 'The draft was edited while the model was working, so its reply was not used.',
  'authoring.agentsRead': 'Agents will read: {{description}}',
  'authoring.purpose': 'What does it do?',
  'authoring.purpose.example': 'For example: Turns a meeting transcript into decisions and action items',
  'authoring.when.example': 'For example: when someone asks for minutes',
  'authoring.instructions.example': 'Paste a prompt that you reuse, drop a Word or PDF file here, or write the steps.',
  'authoring.openFile': 'Open a file…',
  'authoring.isPrivate': 'Saved as a draft. No agent sees it until you publish.',
  'authoring.continue': 'Check and publish…',
  'authoring.test.open': 'Test it…',
  'authoring.test.title': 'Test the draft: {{title}}',
  'authoring.test.back': 'Back to the draft',
  'authoring.delete': 'Delete draft',
  'authoring.deleted': 'Deleted the draft',
  'authoring.secrets_one':
    'The text holds what looks like a password or key. It is hidden from any model, but agents would read it.',
  'authoring.secrets_other':
    'The text holds what looks like {{count}} passwords or keys. They are hidden from any model, but agents would read them.',
  'authoring.secrets.remove': 'Remove from the draft',
  'authoring.generate.hint':
    'An AI can turn this into steps, a self-check and tests. Your text is sent to it, and is kept whole in the skill.',
  'authoring.generate.byModel': 'Draft with {{model}}',
  'authoring.generate.connect': 'Draft with a model…',
  'authoring.generate.byPaste': 'Use my chat app…',
  'authoring.generate.pasteTitle': 'Draft the skill in your chat app',
  'authoring.generate.pasteContents':
    'The prompt holds your three answers and your whole text, with passwords and keys hidden.',
  'authoring.generate.running': 'The model is drafting…',
  'authoring.generate.done': 'Drafted by AI: read it before you publish. Your own text is kept whole, as a reference.',
  'authoring.generate.revert': 'Go back to my text',
  'authoring.generate.revertHint': 'The AI’s draft and its tests are discarded, with any edits that you made to them.',
  'authoring.later': 'Finish later',
  'authoring.generate.tests': 'Drafted tests ({{count}})',
  'authoring.generate.trigger': 'Should use it: {{query}}',
  'authoring.generate.avoid': 'Should not use it: {{query}}',
  'authoring.generate.output': 'A good answer to: {{query}}',
  'authoring.publish.title': 'Publish {{name}}',
  'authoring.publish.confirm': 'Publish',
  'authoring.publish.trust': 'I have read the dangers, and publish it anyway',
  'authoring.publish.done': 'Published {{name}}',
  'authoring.drafts': 'Drafts, not published',
  'authoring.untitled': 'Untitled draft',
  'authoring.cli.about': 'make a skill from a text, Markdown, Word or PDF file',
  'authoring.cli.from': 'the file that becomes the instructions',
  'authoring.cli.name': 'the name of the new skill',
  'authoring.cli.description':
    'what the skill does and when to use it; by default, written by the model or taken from the file’s opening',
  'authoring.cli.needsProvider': '--model and --base-url need --provider.',
  'authoring.cli.dryRunModel': 'A dry run calls no model, so this preview shows the text as it is.',
  'authoring.cli.secrets_one':
    '{{file}} holds what looks like a password or key, so nothing was sent or created. Remove it, or pass --allow-dangerous.',
  'authoring.cli.secrets_other':
    '{{file}} holds what looks like {{count}} passwords or keys, so nothing was sent or created. Remove them, or pass --allow-dangerous.',
}
