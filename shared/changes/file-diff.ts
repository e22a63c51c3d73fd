import { createMessage, type Message, type MessageId } from '../messages/message.ts'
import { decodeBytes, type Encoding } from '../skill/decode.ts'

/** A larger file is compared as binary data. Twice the maximum size of a SKILL.md that is read. */
export const MAX_DIFF_BYTES = 2_000_000

/**
 * Plain data for `DiffView`. The texts have `\n` line endings and no byte-order mark; `notes` describe the differences
 * that they cannot show.
 */
export interface FileDiff {
  readonly file: string
  /** The skill or directory that contains the file. */
  readonly owner?: string
  readonly movedFrom?: string
  readonly status: 'added' | 'removed' | 'changed'
  readonly before: string
  readonly after: string
  readonly notes: readonly Message[]
}

/** One state of a file. Without `bytes` or `link`, its content is unavailable or identical on both sides. */
export interface FileSide {
  readonly bytes?: Uint8Array
  readonly size?: number
  readonly mode?: number
  readonly link?: string
}

interface DisplayText {
  readonly text: string
  readonly encoding: Encoding
  readonly hasBom: boolean
}

/** Returns undefined if `bytes` is binary or exceeds `MAX_DIFF_BYTES`. */
function toDisplayText(bytes: Uint8Array): DisplayText | undefined {
  if (bytes.length > MAX_DIFF_BYTES) return undefined
  const { text, encoding } = decodeBytes(bytes)
  const hasBom = text.startsWith('\uFEFF')
  return encoding === 'binary' ? undefined : { text: hasBom ? text.slice(1) : text, encoding, hasBom }
}

const getEncodingName = ({ encoding }: DisplayText) =>
  encoding === 'unknown' ? createMessage('diff.encoding.unknown') : encoding.toUpperCase()

function detectLineEndings(text: string): MessageId | undefined {
  const kinds = [
    text.includes('\r\n') && ('diff.lineEnds.windows' as const),
    /(?<!\r)\n/.test(text) && ('diff.lineEnds.unix' as const),
    /\r(?!\n)/.test(text) && ('diff.lineEnds.oldMac' as const),
  ].filter((kind) => kind !== false)
  return kinds.length > 1 ? 'diff.lineEnds.mixed' : kinds[0]
}

function describeInvisibleChanges(before: DisplayText, after: DisplayText): Message[] {
  const notes: Message[] = []
  if (before.encoding !== after.encoding) {
    notes.push(createMessage('diff.encoding', { from: getEncodingName(before), to: getEncodingName(after) }))
  } else if (before.hasBom !== after.hasBom) {
    notes.push(createMessage(after.hasBom ? 'diff.markAdded' : 'diff.markRemoved'))
  }
  const [from, to] = [detectLineEndings(before.text), detectLineEndings(after.text)]
  if (from && to && from !== to)
    notes.push(createMessage('diff.lineEnds', { from: createMessage(from), to: createMessage(to) }))
  if (before.text && after.text && /[\r\n]$/.test(before.text) !== /[\r\n]$/.test(after.text)) {
    notes.push(createMessage(/[\r\n]$/.test(after.text) ? 'diff.lastBreakAdded' : 'diff.lastBreakRemoved'))
  }
  return notes
}

function describeModeChanges(from?: number, to?: number): Message[] {
  if (from === undefined || to === undefined || from === to) return []
  if ((from ^ to) & 0o100) return [createMessage(to & 0o100 ? 'diff.executable' : 'diff.notExecutable')]
  return [createMessage('diff.mode', { from: from.toString(8), to: to.toString(8) })]
}

function describeLinkChanges(before?: FileSide, after?: FileSide): Message[] {
  if (before?.link === after?.link) return []
  return [
    ...(before?.link === undefined ? [] : [createMessage('diff.wasLink', { target: before.link })]),
    ...(after?.link === undefined ? [] : [createMessage('diff.isLink', { target: after.link })]),
  ]
}

export function formatSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3))
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['B', 'KB', 'MB', 'GB'][power]}`
}

/** Omit `before` or `after` if the file does not exist on that side. */
export function createFileDiff(file: string, before?: FileSide, after?: FileSide): FileDiff {
  const status = !before ? 'added' : after ? 'changed' : 'removed'
  const notes = [...describeLinkChanges(before, after), ...describeModeChanges(before?.mode, after?.mode)]
  const [beforeText, afterText] = [before, after].map((side) => side?.bytes && toDisplayText(side.bytes))
  const getSize = (side?: FileSide) => side?.size ?? side?.bytes?.length
  if ((getSize(before) !== undefined && !beforeText) || (getSize(after) !== undefined && !afterText)) {
    const sizes = [before, after].flatMap((side) => getSize(side) ?? [])
    const id = Math.max(...sizes) > MAX_DIFF_BYTES ? 'diff.tooLarge' : 'diff.notText'
    notes.push(createMessage(id, { size: sizes.map(formatSize).join(' → ') }))
    return { file, status, before: '', after: '', notes }
  }
  if (beforeText && afterText) notes.push(...describeInvisibleChanges(beforeText, afterText))
  const getNormalizedText = (side?: DisplayText) => side?.text.replace(/\r\n?/g, '\n') ?? ''
  return { file, status, before: getNormalizedText(beforeText), after: getNormalizedText(afterText), notes }
}
