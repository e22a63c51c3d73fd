import { buffer } from 'node:stream/consumers'
import yazl from 'yazl'

const SPREADSHEET_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main'
const RELATIONSHIPS_NAMESPACE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

const escapeXml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

function formatCell(value, cellReference) {
  if (value === undefined || value === '') return ''
  if (typeof value === 'string') return `<c r="${cellReference}" t="inlineStr"><is><t>${escapeXml(value)}</t></is></c>`
  return `<c r="${cellReference}" t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value)}</v></c>`
}

function formatRow(cells, rowIndex) {
  const xml = cells.map((value, index) => formatCell(value, `${String.fromCharCode(65 + index)}${rowIndex + 1}`))
  return `<row r="${rowIndex + 1}">${xml.join('')}</row>`
}

/** Builds an .xlsx file. `sheets` maps each sheet name to its rows of cells, or to the XML inside `<sheetData>`. */
export function createWorkbook(sheets: Record<string, any>): Promise<Buffer> {
  const archive = new yazl.ZipFile()
  const addPart = (name, xml) => archive.addBuffer(Buffer.from(`<?xml version="1.0"?>${xml}`), `xl/${name}`)
  const sheetNames = Object.keys(sheets)
  const sheetElements = sheetNames.map(
    (name, i) => `<sheet name="${escapeXml(name)}" sheetId="${i + 1}" r:id="r${i}"/>`,
  )
  const relationshipElements = sheetNames.map(
    (_, i) =>
      `<Relationship Id="r${i}" Type="${RELATIONSHIPS_NAMESPACE}/worksheet" Target="worksheets/sheet${i}.xml"/>`,
  )
  addPart(
    'workbook.xml',
    `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS_NAMESPACE}"><sheets>${sheetElements.join('')}</sheets></workbook>`,
  )
  addPart('_rels/workbook.xml.rels', `<Relationships>${relationshipElements.join('')}</Relationships>`)
  for (const [index, rows] of Object.values(sheets).entries()) {
    const sheetDataXml = typeof rows === 'string' ? rows : rows.map(formatRow).join('')
    addPart(
      `worksheets/sheet${index}.xml`,
      `<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><sheetData>${sheetDataXml}</sheetData></worksheet>`,
    )
  }
  archive.end()
  return buffer(archive.outputStream)
}
