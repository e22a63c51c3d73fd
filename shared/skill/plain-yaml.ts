// A fast path for the YAML subset that nearly all front matter uses: a few fields, sequences and block scalars.
// Anything ambiguous falls back to the full parser, and a property test checks that both give the same result.

const UNSUPPORTED = Symbol('unsure')
const MAX_DEPTH = 4

/** Tabs, control characters, line breaks other than LF, and unpaired surrogates. */
const UNSUPPORTED_CHARACTERS = /[\0-\t\v-\x1F\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\uD800-\uDFFF]/u
const LABEL = /^(?!(?:null|true|false):)[a-z][\w-]{0,80}:(?: +|$)/i
const KEYWORDS = new Map<string, unknown>(Object.entries({ true: true, false: false, null: null }))

function parsePlainScalar(raw: string): unknown {
  if (/^[-?:,[\]{}#&*!|>'"%@`+.~ ]|: | #|[: ]$/.test(raw)) return UNSUPPORTED
  if (raw.length <= 5 && KEYWORDS.has(raw.toLowerCase())) return KEYWORDS.has(raw) ? KEYWORDS.get(raw) : UNSUPPORTED
  if (!/^\d/.test(raw) || /^\d+(?:\.\d+\.|[- ])/.test(raw)) return raw
  return /^(?:0|[1-9]\d{0,8})(?:\.\d{1,8})?$/.test(raw) ? Number(raw) : UNSUPPORTED
}

function parseScalar(raw: string): unknown {
  if (raw[0] === '"') return /^"[^"\\]*(?:\\["\\n][^"\\]*){0,200}"$/.test(raw) ? JSON.parse(raw) : UNSUPPORTED
  if (raw[0] === "'")
    return /^'[^']*(?:''[^']*){0,200}'$/.test(raw) ? raw.slice(1, -1).replaceAll("''", "'") : UNSUPPORTED
  return raw === '' ? UNSUPPORTED : parsePlainScalar(raw)
}

function parseFlowSequence(raw: string): unknown {
  if (raw === '[]') return []
  const items = /^\[[^[\]{}:]+\]$/.test(raw) ? raw.slice(1, -1).split(/, ?/).map(parseScalar) : [UNSUPPORTED]
  return items.includes(UNSUPPORTED) ? UNSUPPORTED : items
}

const getIndentWidth = (line: string) => (line[0] === ' ' ? line.search(/[^ ]|$/) : 0)

function parseBlockScalar(blockHeader: string, lines: readonly string[]): unknown {
  const indent = getIndentWidth(lines[0] ?? '')
  const isFolded = blockHeader[0] === '>'
  const hasValidIndent = (line: string) =>
    isFolded ? getIndentWidth(line) === indent : line === '' || getIndentWidth(line) >= indent
  if (!lines.every(hasValidIndent)) return UNSUPPORTED
  return lines.map((line) => line.slice(indent)).join(isFolded ? ' ' : '\n') + (blockHeader.endsWith('-') ? '' : '\n')
}

function parseBlockSequence(lines: readonly string[]): unknown {
  const itemPrefix = `${' '.repeat(getIndentWidth(lines[0] ?? ''))}- `
  const items = lines.map((line) =>
    line.startsWith(itemPrefix) ? parseScalar(line.slice(itemPrefix.length)) : UNSUPPORTED,
  )
  return items.includes(UNSUPPORTED) ? UNSUPPORTED : items
}

/** `raw` is the text after the label on the same line, and `nestedLines` are the lines under it. */
function parseValue(raw: string, nestedLines: string[], indent: number, depth: number): unknown {
  while (nestedLines.at(-1) === '') nestedLines.pop()
  const [firstLine] = nestedLines
  if (firstLine === undefined) return raw === '' ? null : raw[0] === '[' ? parseFlowSequence(raw) : parseScalar(raw)
  if (raw === '')
    return firstLine[getIndentWidth(firstLine)] === '-'
      ? parseBlockSequence(nestedLines)
      : parseMapping(nestedLines, depth + 1)
  if (getIndentWidth(firstLine) <= indent || [raw, ...nestedLines].some((line) => line.endsWith(' ')))
    return UNSUPPORTED
  if (/^[|>]-?$/.test(raw)) return parseBlockScalar(raw, nestedLines)
  const isWrapped = nestedLines.every((line) => getIndentWidth(line) > indent)
  return isWrapped
    ? parseScalar([raw, ...nestedLines.map((line) => line.slice(getIndentWidth(line)))].join(' '))
    : UNSUPPORTED
}

function parseMapping(lines: readonly string[], depth: number): unknown {
  const indent = getIndentWidth(lines[0] ?? '')
  const isNestedLine = (line: string) =>
    line === '' || getIndentWidth(line) > indent || (getIndentWidth(line) === indent && line[indent] === '-')
  const fields: Record<string, unknown> = {}
  for (let index = 0; index < lines.length;) {
    const line = lines[index++] as string
    const label = depth < MAX_DEPTH && getIndentWidth(line) === indent ? LABEL.exec(line.slice(indent))?.[0] : undefined
    if (!label) return UNSUPPORTED
    const startIndex = index
    while (index < lines.length && isNestedLine(lines[index] as string)) index++
    const key = label.slice(0, label.indexOf(':'))
    const value = parseValue(line.slice(indent + label.length), lines.slice(startIndex, index), indent, depth)
    if (value === UNSUPPORTED || key in fields) return UNSUPPORTED
    fields[key] = value
  }
  return fields
}

/** Returns the YAML 1.2 value of `yaml` plus a trailing newline, or undefined if it requires the full parser. */
export function parsePlainYaml(yaml: string): unknown {
  const fields = UNSUPPORTED_CHARACTERS.test(yaml) ? UNSUPPORTED : parseMapping(yaml.split('\n'), 0)
  return fields === UNSUPPORTED ? undefined : fields
}
