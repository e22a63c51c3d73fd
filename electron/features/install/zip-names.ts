import { isAscii } from 'node:buffer'
import yauzl from 'yauzl'

const UTF8_FLAG = 0x800
const UNICODE_PATH_FIELD = 0x7075
const WINDOWS_HOSTS = new Set([0, 10, 11, 14])
/** Explorer uses the system locale's code page. Finder uses UTF-8 without setting the UTF-8 flag. */
const CODE_PAGES = ['gb18030', 'cp850']

const hasKnownEncoding = (entry: yauzl.Entry) =>
  (entry.generalPurposeBitFlag & UTF8_FLAG) !== 0 ||
  entry.extraFields.some(({ id }) => id === UNICODE_PATH_FIELD) ||
  isAscii(entry.fileNameRaw)

async function createNameDecoder(entries: readonly yauzl.Entry[]): Promise<(name: Buffer) => string> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')])
  // The ASCII parts of a path would outweigh a two-character name in encoding detection.
  const words = entries.flatMap(({ fileNameRaw }) => fileNameRaw.toString('latin1').split(/[/.]/))
  const sample = Buffer.from([...new Set(words.filter((word) => /[\x80-\xFF]/.test(word)))].join(' '), 'latin1')
  const isFromWindows = entries.every(({ versionMadeBy }) => WINDOWS_HOSTS.has(versionMadeBy >> 8))
  const includeEncodings = isFromWindows ? CODE_PAGES : ['utf-8', ...CODE_PAGES]
  const { encoding } = chardet.detect(sample, { includeEncodings, noMatchEncoding: 'cp850' })
  return (name) => iconv.decode(name, (encoding ?? 'cp850') as 'utf-8')
}

/** Returns names with forward slashes and in NFC, as the text that references the files spells them. */
export async function decodeEntryNames(entries: readonly yauzl.Entry[]): Promise<string[]> {
  const unknownEncodingEntries = entries.filter((entry) => !hasKnownEncoding(entry))
  const decode = unknownEncodingEntries.length > 0 ? await createNameDecoder(unknownEncodingEntries) : undefined
  return entries.map((entry) => {
    const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry
    const name =
      decode && !hasKnownEncoding(entry)
        ? decode(fileNameRaw)
        : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, true)
    return name.replaceAll('\\', '/').normalize('NFC')
  })
}
