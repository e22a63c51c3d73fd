import fs from 'node:fs/promises'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import {
  findTitle,
  MAX_SOURCE_CHARACTERS,
  MAX_SOURCE_MEGABYTES,
  type DraftSource,
} from '../../../shared/authoring/source.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { decodeTextFile } from '../../platform/decode-text-file.ts'
import { getErrorCode, isNotFoundError } from '../../platform/file-errors.ts'
import type { ConversionRequest, ConversionResponse, ConvertedDocument } from './documents/converted-document.ts'

const CONVERSION_TIMEOUT_MS = 60_000
const MAX_CONVERSION_MEGABYTES = 1_000
/** For the streams that a PDF inflates: a large embedded font takes about a quarter of this. */
const MAX_INFLATED_MEGABYTES = 120
/** The parser holds several copies of the file itself. */
const FILE_COPY_COUNT = 4
const MEMORY_POLL_INTERVAL_MS = 100
/** The container of a Word 97-2003 file, and of an encrypted file of any later version. */
const COMPOUND_FILE_SIGNATURE = '\xD0\xCF\x11\xE0'

async function readBytes(file: string, name: string): Promise<Buffer> {
  const stats = await fs.stat(file).catch((error: unknown) => throwReadError(error, file))
  if (!stats.isFile()) throw new UserFacingError('authoring.file.format', { name })
  if (stats.size > MAX_SOURCE_MEGABYTES * 1e6)
    throw new UserFacingError('authoring.file.tooLarge', { name, megabytes: MAX_SOURCE_MEGABYTES })
  return fs.readFile(file).catch((error: unknown) => throwReadError(error, file))
}

function throwReadError(error: unknown, name: string): never {
  if (isNotFoundError(error)) throw new UserFacingError('authoring.file.missing', { name })
  throw new UserFacingError('authoring.file.unreadable', { name, detail: getErrorCode(error) ?? '' })
}

/** Runs the parser in a thread, which is terminated if the document takes too much time or memory. */
async function convertInWorker(request: ConversionRequest): Promise<ConvertedDocument> {
  const worker = new Worker(path.join(import.meta.dirname, 'document-worker.mjs'), {
    workerData: request,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_CONVERSION_MEGABYTES },
    // pdf.js prints warnings, which would corrupt a command's JSON.
    stdout: true,
    stderr: true,
  })
  const { promise, resolve, reject } = Promise.withResolvers<ConversionResponse>()
  const rejectAsTooComplex = () => reject(new UserFacingError('authoring.file.tooComplex', { name: request.name }))
  worker.once('message', resolve)
  worker.on('error', (error) =>
    getErrorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? rejectAsTooComplex() : reject(error),
  )
  worker.once('exit', () => reject(new UserFacingError('authoring.file.corrupt', { name: request.name })))
  const deadline = performance.now() + CONVERSION_TIMEOUT_MS
  // `resourceLimits` covers only the heap, not buffers.
  const maxResidentBytes = process.memoryUsage.rss() + 1.5e6 * MAX_CONVERSION_MEGABYTES
  const maxBufferBytes = MAX_INFLATED_MEGABYTES * 1e6 + FILE_COPY_COUNT * request.bytes.length
  const interval = setInterval(() => {
    if (request.format === 'pdf')
      worker.getHeapStatistics().then(
        (statistics) => statistics.external_memory > maxBufferBytes && rejectAsTooComplex(),
        // The thread has not started, or has exited.
        () => {},
      )
    if (performance.now() > deadline || process.memoryUsage.rss() > maxResidentBytes) rejectAsTooComplex()
  }, MEMORY_POLL_INTERVAL_MS)
  try {
    const response = await promise
    if ('error' in response) throw new UserFacingError(response.error.id, response.error.values)
    return response.document
  } finally {
    clearInterval(interval)
    await worker.terminate()
  }
}

async function convertBytes(bytes: Buffer, name: string): Promise<ConvertedDocument> {
  if (bytes.length === 0) return { text: '', omissions: [] }
  const header = bytes.toString('latin1', 0, 1_024)
  const extension = path.extname(name).toLowerCase()
  if (header.startsWith(COMPOUND_FILE_SIGNATURE)) {
    const isEncrypted = bytes.includes('EncryptedPackage', 0, 'utf16le')
    throw new UserFacingError(isEncrypted ? 'authoring.file.encrypted' : 'authoring.file.oldWord', { name })
  }
  if (header.startsWith('PK\x03\x04')) return convertInWorker({ format: 'docx', bytes, name })
  if (header.startsWith('%PDF-') || extension === '.pdf') return convertInWorker({ format: 'pdf', bytes, name })
  if (header.startsWith('{\\rtf') || extension === '.doc') throw new UserFacingError('authoring.file.oldWord', { name })
  if (extension === '.docx') throw new UserFacingError('authoring.file.corrupt', { name })
  // No encoding needs more than four bytes for a character.
  if (bytes.length > 4 * MAX_SOURCE_CHARACTERS + 4 && !header.includes('\0'))
    throw new UserFacingError('authoring.file.tooMuchText', { name, limit: MAX_SOURCE_CHARACTERS })
  const text = decodeTextFile(bytes)
  if (text === undefined || text.includes('\0')) throw new UserFacingError('authoring.file.format', { name })
  return { text, omissions: [] }
}

/** Reads a text, Markdown, Word or PDF file. Throws `UserFacingError` with the cause if it yields no text. */
export async function readDraftSource(file: string): Promise<DraftSource> {
  const name = path.basename(file)
  const { text, omissions } = await convertBytes(await readBytes(file, name), name)
  if (!text.trim()) throw new UserFacingError('authoring.file.empty', { name })
  if (text.length > MAX_SOURCE_CHARACTERS)
    throw new UserFacingError('authoring.file.tooMuchText', { name, limit: MAX_SOURCE_CHARACTERS })
  return { title: findTitle(text) ?? path.parse(name).name.slice(0, 100), text, omissions }
}
