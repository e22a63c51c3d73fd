import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown'
import { yamlFrontmatter, yamlLanguage } from '@codemirror/lang-yaml'
import { syntaxHighlighting } from '@codemirror/language'
import { search, searchKeymap } from '@codemirror/search'
import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from '@codemirror/view'
import { tagHighlighter, tags } from '@lezer/highlight'
import type { MessageId } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { formatKeymap } from './format-toolbar.tsx'
import { formattedMarkdown } from './formatted-markdown.ts'

/** `sentence` is a short form field, `prose` is a long form field, and the other values are for entire files. */
export type EditorSyntax = 'sentence' | 'prose' | 'markdown' | 'yaml' | 'plain'

export const isMarkdownFile = (file: string) => /\.(md|markdown)$/i.test(file)
export const getFileSyntax = (file: string): EditorSyntax =>
  isMarkdownFile(file) ? 'markdown' : /\.ya?ml$/i.test(file) ? 'yaml' : 'plain'

const highlighter = tagHighlighter([
  { tag: [tags.heading, tags.strong], class: 'syntax-strong' },
  { tag: tags.emphasis, class: 'syntax-emphasis' },
  { tag: [tags.link, tags.url, tags.propertyName], class: 'syntax-accent' },
  { tag: tags.monospace, class: 'syntax-code' },
  { tag: [tags.meta, tags.processingInstruction, tags.comment, tags.contentSeparator], class: 'syntax-muted' },
])

/** Message ids for CodeMirror's built-in UI phrases, keyed by their English text. */
const PHRASES: Record<string, MessageId> = {
  Find: 'editor.search.find',
  Replace: 'editor.search.replaceWith',
  next: 'editor.search.next',
  previous: 'editor.search.previous',
  'match case': 'editor.search.matchCase',
  regexp: 'editor.search.pattern',
  'by word': 'editor.search.wholeWords',
  replace: 'editor.search.replace',
  'replace all': 'editor.search.replaceAll',
  close: 'common.close',
  'Go to line': 'editor.search.goToLine',
  go: 'editor.search.go',
  'Control character': 'editor.hiddenCharacter',
}

/** The parser traverses every paragraph on each keystroke, which would drop a frame in a longer text. */
export const MAX_HIGHLIGHTED_CHARACTERS = 60_000

const searchExtensions = [search({ top: true }), keymap.of(searchKeymap)]
const listContinuationKeymap = keymap.of(markdownKeymap)

/** Created once, because a new language object triggers a full reparse. */
const LANGUAGES: Partial<Record<EditorSyntax, Extension>> = {
  prose: [listContinuationKeymap, markdownLanguage, formattedMarkdown],
  markdown: [listContinuationKeymap, yamlFrontmatter({ content: markdownLanguage })],
  yaml: yamlLanguage,
}

const commonExtensions = [
  history(),
  highlightSpecialChars(),
  syntaxHighlighting(highlighter),
  EditorView.lineWrapping,
  keymap.of([...defaultKeymap, ...historyKeymap]),
]

export interface CodeEditorOptions {
  readonly label: string
  readonly syntax: EditorSyntax
  readonly isReadOnly?: boolean
  readonly placeholderText?: string
}

export function createEditorExtensions(options: CodeEditorOptions, isHighlighted: boolean, t: Translate): Extension {
  const { label, syntax, isReadOnly = false, placeholderText } = options
  return [
    (isHighlighted && LANGUAGES[syntax]) || [],
    syntax === 'prose' ? formatKeymap : [],
    syntax === 'sentence' ? [] : searchExtensions,
    syntax === 'sentence' || syntax === 'prose' ? [] : lineNumbers(),
    commonExtensions,
    placeholderText && !isReadOnly ? placeholder(placeholderText) : [],
    EditorState.readOnly.of(isReadOnly),
    EditorState.phrases.of(Object.fromEntries(Object.entries(PHRASES).map(([phrase, id]) => [phrase, t(id)]))),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ]
}
