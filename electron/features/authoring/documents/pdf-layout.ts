/** A piece of text on a page. `y` is its baseline, which increases downward. */
export interface TextRun {
  readonly text: string
  readonly x: number
  readonly y: number
  readonly width: number
  readonly size: number
  readonly urls: readonly string[]
}

/** A line, or consecutive lines that form a paragraph, heading, list item or table cell. */
interface Block {
  text: string
  left: number
  right: number
  top: number
  /** The baseline of the last line. */
  bottom: number
  size: number
}

/** Symbol fonts put their bullets in the private use area. */
const BULLET = /^(?:[•◦▪▫■□●○◆‣∙·\uF000-\uF0FF]\s*|[-–*]\s+)/
const LIST_NUMBER = /^(?:\d{1,3}[.)](?!\d)|\d{1,3}、|[（(]\d{1,3}[)）])/
const CJK_CHARACTER = /[\u3000-\u9FFF\uFF00-\uFFEF]/

const isListItem = (text: string) => BULLET.test(text) || LIST_NUMBER.test(text)
const isListMarker = (text: string) => !`${text} `.replace(BULLET, '').replace(LIST_NUMBER, '').trim()

/** Appends each address after the last run of its link, unless the link's text is the address. */
function appendLinkTargets(runs: readonly TextRun[]): TextRun[] {
  return runs.map((run, index) => {
    const urls = run.urls.filter(
      (url) => !runs[index + 1]?.urls.includes(url) && !run.text.includes(url.replace(/^mailto:|\/$/g, '')),
    )
    return { ...run, text: run.text + [...new Set(urls)].map((url) => ` <${url}>`).join('') }
  })
}

/** Joins the runs on one baseline. A wide gap starts a new line, since it separates table cells. */
function groupLines(runs: readonly TextRun[]): Block[] {
  const lines: Block[] = []
  for (const { text, x, y, width, size } of runs) {
    if (!text.trim()) continue
    const line = lines.at(-1)
    const gap = line ? x - line.right : 0
    const isOnBaseline = line && Math.abs(y - line.bottom) < Math.max(size, line.size) * 0.6 && gap > -size
    if (isOnBaseline && (gap < size * 0.9 || (gap < size * 4 && isListMarker(line.text)))) {
      if (text.length > line.text.length) line.size = size
      line.text += gap > size * 0.15 && !line.text.endsWith(' ') ? ` ${text.trimStart()}` : text
      line.right = x + width
    } else lines.push({ text, left: x, right: x + width, top: y - size, bottom: y, size })
  }
  return lines
}

/** Some programs draw all list markers after the text. Each is moved to the nearest line on its right. */
function attachListMarkers(lines: readonly Block[]): Block[] {
  const textLines = lines.filter(({ text }) => !isListMarker(text))
  const linesByBaseline = Map.groupBy(textLines, ({ bottom }) => Math.round(bottom))
  return lines.filter(({ text, right, bottom, size }) => {
    if (!isListMarker(text)) return true
    const item = linesByBaseline
      .get(Math.round(bottom))
      ?.find(({ left }) => left >= right - 1 && left - right < size * 2)
    if (item) item.text = `${text.trim()} ${item.text}`
    return !item
  })
}

/** Keeps the order of the content stream, which is the reading order in columns and table cells. */
function groupBlocks(lines: readonly Block[]): Block[] {
  const blocks: Block[] = []
  let previousRight = 0
  for (const line of lines) {
    const block = blocks.at(-1)
    const distance = block ? line.bottom - block.bottom : 0
    const isContinuation =
      block &&
      Math.abs(line.size - block.size) < 0.6 &&
      distance > 0 &&
      distance < line.size * 1.85 &&
      line.left < block.right &&
      line.right > block.left &&
      !isListItem(line.text)
    if (isContinuation) {
      block.right = Math.max(block.right, line.right)
      const isWrapped = previousRight > block.right - line.size * 3 && !/[.:!?。：！？]$/.test(block.text)
      const isCjk = CJK_CHARACTER.test(block.text.slice(-1)) || CJK_CHARACTER.test(line.text.charAt(0))
      block.text += (isWrapped && isCjk ? '' : '\n') + line.text
      block.left = Math.min(block.left, line.left)
      block.bottom = line.bottom
    } else blocks.push({ ...line })
    previousRight = line.right
  }
  return blocks
}

/** Groups the blocks that stand side by side. */
function groupRows(blocks: readonly Block[]): Block[][] {
  const rows: Block[][] = []
  for (const block of blocks) {
    const row = rows.at(-1)
    const isBeside =
      row?.every(({ right }) => right <= block.left + 1) &&
      row.some(({ top, bottom }) => block.top < bottom && top < block.bottom)
    if (row && isBeside) row.push(block)
    else rows.push([block])
  }
  return rows
}

function formatTable(rows: readonly (readonly Block[])[]): string {
  const columns = rows.reduce((widestRow, row) => (row.length > widestRow.length ? row : widestRow))
  const lines = rows.map((row) => {
    const cells = columns.map(() => '')
    let columnIndex = -1
    for (const [index, { text, left }] of row.entries()) {
      // A row with an empty cell has fewer blocks than there are columns.
      const lastCandidate = columns.length - row.length + index
      do columnIndex++
      while (columnIndex < lastCandidate && (columns[columnIndex]?.right ?? 0) < left)
      cells[columnIndex] = text.replaceAll('|', '\\|').replaceAll('\n', ' ')
    }
    return `| ${cells.join(' | ')} |`
  })
  return lines.toSpliced(1, 0, `|${' - |'.repeat(columns.length)}`).join('\n')
}

/** Returns the font sizes above that of the body text, largest first. */
function findHeadingSizes(blocks: readonly Block[]): number[] {
  const blocksBySize = Map.groupBy(blocks, ({ size }) => Math.round(size))
  const countCharacters = (size: number) => blocksBySize.get(size)?.reduce((sum, { text }) => sum + text.length, 0) ?? 0
  const sizes = [...blocksBySize.keys()].sort((a, b) => b - a)
  // Small print can outweigh the body text, so the largest common size is taken.
  const maxCount = Math.max(...sizes.map(countCharacters))
  const bodySize = sizes.find((size) => countCharacters(size) >= maxCount / 2) ?? 0
  return sizes.filter((size) => size > bodySize * 1.12)
}

function formatBlock({ text, size }: Block, headingSizes: readonly number[]): string {
  const level =
    text.length <= 150 && !/[.。]$/.test(text) && !BULLET.test(text) ? headingSizes.indexOf(Math.round(size)) + 1 : 0
  return level > 0 ? `${'#'.repeat(Math.min(level, 4))} ${text.replaceAll('\n', ' ')}` : text.replace(BULLET, '- ')
}

/** Returns Markdown. A PDF stores only positions, so headings, lists and tables are inferred from them. */
export function formatPages(pages: readonly (readonly TextRun[])[]): string {
  const rows = pages.flatMap((runs) => groupRows(groupBlocks(attachListMarkers(groupLines(appendLinkTargets(runs))))))
  const headingSizes = findHeadingSizes(rows.flatMap((row) => (row.length === 1 ? row : [])))
  const sections: Block[][][] = []
  for (const row of rows) {
    const section = sections.at(-1)
    if (row.length > 1 && (section?.[0]?.length ?? 0) > 1) section?.push(row)
    else sections.push([row])
  }
  const paragraphs = sections.flatMap((section) =>
    section.length > 1 ? formatTable(section) : section.flat().map((block) => formatBlock(block, headingSizes)),
  )
  const getSeparator = (index: number) =>
    isListItem(paragraphs[index - 1] ?? '') && isListItem(paragraphs[index] ?? '') ? '\n' : '\n\n'
  return paragraphs.map((paragraph, index) => (index > 0 ? getSeparator(index) : '') + paragraph).join('')
}
