import fs from 'node:fs/promises'
import path from 'node:path'
import { getDocument, Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
// Registers the parser in this thread, so that pdf.js loads no worker script.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs'
import { MAX_PDF_PAGES, MAX_SOURCE_CHARACTERS } from '../../../../shared/authoring/source.ts'
import { createMessage, UserFacingError, type Message } from '../../../../shared/messages/message.ts'
import { CHARACTER_MAPS_DIRECTORY, type ConvertedDocument } from './converted-document.ts'
import { formatPages, type TextRun } from './pdf-layout.ts'

/** A scanned page often carries a page number or the scanner's watermark as text. */
const MAX_SCANNED_PAGE_CHARACTERS = 30
const UNMAPPED_CHARACTER = /[\0-\x08\x0E-\x1F\uFFFD\uE000-\uEFFF]/g

/** The radicals that look like a whole character and have no compatibility mapping, each followed by that character. */
const SIMPLIFIED_RADICALS =
  '⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻬齐⻮齿⻰龙⻳龟'

/** Fonts map some Chinese characters to the identical-looking radicals, which no search would match. */
const replaceRadicals = (text: string) =>
  text.replace(/[\u2E80-\u2FD5]/g, (radical) => {
    const index = SIMPLIFIED_RADICALS.indexOf(radical)
    return index < 0 ? radical.normalize('NFKC') : SIMPLIFIED_RADICALS.charAt(index + 1)
  })

/** macOS fonts map 口 to this radical, which is 又 in others. The PDF corrects it in `ActualText`, which pdf.js ignores. */
const AMBIGUOUS_RADICAL = '\u2F1C'

interface Annotation {
  readonly subtype: string
  readonly rect: number[]
  readonly url?: string
  readonly contentsObj?: { readonly str: string }
  readonly fieldName?: string
  readonly fieldValue?: unknown
}

/** pdf.js would use `fetch` wherever it does not detect Node, as in Electron. */
class CharacterMapReader {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const file = path.join(import.meta.dirname, CHARACTER_MAPS_DIRECTORY, path.basename(filename))
    return new Uint8Array(await fs.readFile(file))
  }
}

type TextContent = Awaited<ReturnType<PDFPageProxy['getTextContent']>>

/** Streams the text, so that one page with more than `MAX_SOURCE_CHARACTERS` is not parsed to its end. */
async function readTextItems(page: PDFPageProxy) {
  const items = []
  let characterCount = 0
  const stream = page.streamTextContent() as ReadableStream<TextContent>
  for await (const chunk of stream.values({ preventCancel: true })) {
    for (const item of chunk.items) {
      if (!('str' in item) || !item.str) continue
      items.push(item)
      if ((characterCount += item.str.length) > MAX_SOURCE_CHARACTERS) return items
    }
  }
  return items
}

async function readPage(page: PDFPageProxy) {
  const annotations = (await page.getAnnotations()) as Annotation[]
  const links = annotations.filter(({ url }) => url)
  const { transform: viewportTransform } = page.getViewport({ scale: 1 })
  const items = await readTextItems(page)
  const runs = items.map((item): TextRun => {
    const [, , skew = 0, scale = 0, x = 0, y = 0] = Util.transform(viewportTransform, item.transform) as number[]
    const [pageX = 0, pageY = 0] = item.transform.slice(4) as number[]
    const middleY = pageY + item.height / 3
    const urls = links
      .filter(({ rect: [left = 0, bottom = 0, right = 0, top = 0] }) => {
        const overlap = Math.min(right, pageX + item.width) - Math.max(left, pageX)
        return bottom <= middleY && middleY <= top && overlap > Math.min(item.width, right - left) / 2
      })
      .flatMap(({ url }) => url ?? [])
    const text = replaceRadicals(item.str)
    return { text, x, y, width: item.width, size: Math.hypot(skew, scale), urls }
  })
  const fields = annotations.flatMap(({ fieldName, fieldValue }) =>
    typeof fieldValue === 'string' && fieldValue && fieldValue !== 'Off' ? `- ${fieldName}: ${fieldValue}` : [],
  )
  const hasComments = annotations.some(({ subtype, contentsObj }) => subtype !== 'Link' && contentsObj?.str)
  const isAmbiguous = items.some(({ str }) => str.includes(AMBIGUOUS_RADICAL))
  return { runs, fields, hasComments, isAmbiguous, text: runs.map(({ text }) => text).join('') }
}

export async function convertPdf(bytes: Uint8Array, name: string): Promise<ConvertedDocument> {
  // An image's dictionary is never compressed, so this finds pictures without decoding any.
  const hasPictures = /\/Subtype\s*\/Image/.test(Buffer.from(bytes).toString('latin1'))
  const options = { data: bytes, BinaryDataFactory: CharacterMapReader, useWorkerFetch: false, useSystemFonts: false }
  const document = await getDocument(options).promise.catch((error: unknown) => {
    const isEncrypted = error instanceof Error && error.name === 'PasswordException'
    throw isEncrypted ? new UserFacingError('authoring.file.encrypted', { name }) : error
  })
  if (document.numPages > MAX_PDF_PAGES)
    throw new UserFacingError('authoring.file.tooManyPages', { name, count: document.numPages, limit: MAX_PDF_PAGES })
  const pages = []
  let characterCount = 0
  for (let pageNumber = 1; pageNumber <= document.numPages; pageNumber++) {
    const page = await readPage(await document.getPage(pageNumber))
    pages.push(page)
    if ((characterCount += page.text.length) > MAX_SOURCE_CHARACTERS)
      throw new UserFacingError('authoring.file.tooMuchText', { name, limit: MAX_SOURCE_CHARACTERS })
  }

  // A Chinese character carries about as much as three letters.
  const measureText = (text: string) => text.replace(/\s/g, '').replace(/\p{sc=Han}/gu, '...').length
  const unreadPages = pages.flatMap(({ text }, index) =>
    measureText(text) <= (hasPictures ? MAX_SCANNED_PAGE_CHARACTERS : 0) ? String(index + 1) : [],
  )
  if (unreadPages.length === pages.length) throw new UserFacingError('authoring.file.scanned', { name })
  const unmappedCount = pages.reduce((total, { text }) => total + (text.match(UNMAPPED_CHARACTER)?.length ?? 0), 0)
  if (unmappedCount > characterCount / 5) throw new UserFacingError('authoring.file.unmappedFont', { name })

  const omissions: Message[] = []
  if (unreadPages.length > 0)
    omissions.push(createMessage('authoring.omitted.pages', { pages: unreadPages, count: unreadPages.length }))
  if (unmappedCount > 0) omissions.push(createMessage('authoring.omitted.characters', { count: unmappedCount }))
  if (pages.some(({ isAmbiguous }) => isAmbiguous)) omissions.push(createMessage('authoring.omitted.ambiguous'))
  if (hasPictures) omissions.push(createMessage('authoring.omitted.pictures'))
  if (pages.some(({ hasComments }) => hasComments)) omissions.push(createMessage('authoring.omitted.comments'))
  const fields = pages.flatMap((page) => page.fields).join('\n')
  const text = [formatPages(pages.map(({ runs }) => runs)), fields].filter(Boolean).join('\n\n')
  return { text: `${text.replace(UNMAPPED_CHARACTER, '\uFFFD')}\n`, omissions }
}
