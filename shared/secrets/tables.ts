import { classifyLabel } from './labels.ts'
import { isSecretLiteral } from './literals.ts'
import type { Secret } from './secret.ts'

const MARKDOWN_DELIMITER_ROW = /\n[ \t]{0,8}\|? ?:?-{2,80}:? ?\|[-:| ]*(?=\r?\n)/g
const LABEL_KEYWORD = /pass|pwd|secret|token|key|[密秘口令]/i
const CSV_HEADER = /^\uFEFF?(?:"?[\p{L}_][\p{L}\d_ -]{0,40}"?([,;\t])){1,50}"?[\p{L}_][\p{L}\d_ -]{0,40}"?\r?\n/u

function findLineEnd(text: string, index: number): number {
  const end = text.indexOf('\n', index)
  return end < 0 ? text.length : end
}

function* splitCells(row: string, delimiter: string) {
  const pattern = new RegExp(
    `(?:^|[${delimiter}])[ ]*(?:"((?:[^"]|""){1,400})"|\`([^\`]{1,400})\`|([^${delimiter}]*))`,
    'dg',
  )
  for (const match of row.replace(/^\s*\|/, (border) => ' '.repeat(border.length)).matchAll(pattern)) {
    const [from = 0, to = 0] = match.indices?.slice(1).find(Boolean) ?? []
    yield { from, value: row.slice(from, to).trimEnd() }
  }
}

function* findColumnSecrets(text: string, header: string, bodyStart: number, delimiter: string): Generator<Secret> {
  if (!LABEL_KEYWORD.test(header)) return
  const kinds = [...splitCells(header, delimiter)].map(({ value }) =>
    classifyLabel(value.replaceAll('*', '').slice(-60)),
  )
  if (!kinds.some(Boolean)) return
  for (let start = bodyStart; start < text.length;) {
    const row = text.slice(start, findLineEnd(text, start))
    if (!row.includes(delimiter) || /^[-:|\s]+$/.test(row)) return
    for (const [column, { from, value }] of [...splitCells(row, delimiter)].entries()) {
      const kind = kinds[column]
      if (kind && kind !== 'ambiguous' && value.length <= 8000 && isSecretLiteral({ value, isQuoted: true }, kind))
        yield { from: start + from, to: start + from + value.length, kind }
    }
    start += row.length + 1
  }
}

/** Secrets in a column of a Markdown or CSV table whose heading is a label. */
export function findTableSecrets(text: string): Secret[] {
  const markdownSecrets = [...text.matchAll(MARKDOWN_DELIMITER_ROW)].flatMap(({ index }) => {
    const header = text.slice(text.lastIndexOf('\n', index - 1) + 1, index)
    return [...findColumnSecrets(text, header, findLineEnd(text, index + 1) + 1, '|')]
  })
  const [header, delimiter] = (LABEL_KEYWORD.test(text.slice(0, findLineEnd(text, 0))) && CSV_HEADER.exec(text)) || []
  return header && delimiter
    ? [...markdownSecrets, ...findColumnSecrets(text, header, header.length, delimiter)]
    : markdownSecrets
}
