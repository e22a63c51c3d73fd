import { parentPort, workerData } from 'node:worker_threads'
import { createMessage, UserFacingError } from '../../../../shared/messages/message.ts'
import type { ConversionRequest, ConversionResponse } from './converted-document.ts'

async function convertDocument({ format, bytes, name }: ConversionRequest): Promise<ConversionResponse> {
  try {
    const convert = format === 'pdf' ? (await import('./pdf.ts')).convertPdf : (await import('./docx.ts')).convertDocx
    return { document: await convert(bytes, name) }
  } catch (error) {
    return {
      error: error instanceof UserFacingError ? error.reason : createMessage('authoring.file.corrupt', { name }),
    }
  }
}

parentPort?.postMessage(await convertDocument(workerData as ConversionRequest))
