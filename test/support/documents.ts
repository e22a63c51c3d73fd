import { strToU8, zipSync } from 'fflate'

const SCHEMAS = 'http://schemas.openxmlformats.org'
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`

export const formatPart = (tag, content) =>
  `<w:${tag} xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}">${content}</w:${tag}>`
export const formatRun = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`
export const formatParagraph = (text, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${formatRun(text)}</w:p>`
export const formatHeading = (text) => formatParagraph(text, '<w:pStyle w:val="Heading1"/>')
export const formatListItem = (text) =>
  formatParagraph(text, '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>')

/** A cell is an array of paragraphs, or one. */
export function formatTable(rows) {
  const formatCell = (cell) =>
    `<w:tc>${[cell]
      .flat()
      .map((text) => formatParagraph(text))
      .join('')}</w:tc>`
  return `<w:tbl>${rows.map((cells) => `<w:tr>${cells.map(formatCell).join('')}</w:tr>`).join('')}</w:tbl>`
}

/** The relationship `link` targets https://example.com/policy. */
export function buildDocx(body, otherParts = {}) {
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    'word/document.xml': formatPart('document', `<w:body>${body}</w:body>`),
    'word/_rels/document.xml.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="link" Type="${RELATIONSHIPS}/hyperlink" Target="https://example.com/policy"/></Relationships>`,
    'word/numbering.xml': formatPart(
      'numbering',
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    ),
    ...otherParts,
  }
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([file, xml]) => [file, strToU8(xml)]))))
}

export const REFUND_POLICY_DOCX = buildDocx(
  formatHeading('Refund replies') +
    formatParagraph('Answers customers who want their money back.') +
    formatListItem('Thank the customer.') +
    formatListItem('Offer a refund within 30 days.') +
    formatTable([
      ['Item', 'Limit'],
      ['Kettle', '30 days'],
    ]),
)

/** Chinese text uses a font that is not embedded, whose characters only a predefined character map identifies. */
export function drawText(text, x, y, size = 11) {
  const isChinese = /\p{sc=Han}/u.test(text)
  const operand = isChinese ? `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>` : `(${text})`
  return `BT /${isChinese ? 'Song' : 'Sans'} ${size} Tf ${x} ${y} Td ${operand} Tj ET\n`
}

export const DRAW_SCAN = 'q 612 0 0 792 0 0 cm /Scan Do Q\n'

const formatStream = (content, entries = '') =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`

/** Each of `pages` is a content stream. */
export function buildPdf(pages, { annotations = '', trailer = '' } = {}) {
  const fonts =
    '/Font << /Sans << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /Song << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >> >>'
  const hasScan = pages.some((content) => content.includes(DRAW_SCAN))
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}] >>`,
    formatStream('x', hasScan ? '/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray' : ''),
    ...pages.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${5 + 2 * index} 0 R /Annots [${annotations}] /Resources << ${fonts} /XObject << /Scan 3 0 R >> >> >>`,
      formatStream(content),
    ]),
  ]
  let pdf = '%PDF-1.4\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`
  }
  return Buffer.from(
    `${pdf}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${pdf.length}\n%%EOF\n`,
  )
}
