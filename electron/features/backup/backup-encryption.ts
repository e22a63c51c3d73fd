import fs from 'node:fs'
import path from 'node:path'
import { Readable } from 'node:stream'
import { ReadableStream as WebStream } from 'node:stream/web'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { ArchiveBytes } from '../install/zip.ts'

const AGE_HEADER = Buffer.from('age-encryption.org/v1\n')
const importAge = () => import('age-encryption')
const toWebStream = (stream: Readable) => WebStream.from(stream) as ReadableStream<Uint8Array>

/** Normalizes to NFC, because operating systems differ in how they compose typed accented characters. */
const toPassphrase = (password: string) => password.normalize('NFC')

export const isEncrypted = (archive: ArchiveBytes) => AGE_HEADER.equals(archive.subarray(0, AGE_HEADER.length))

export async function encryptStream(plaintext: Readable, password: string): Promise<Readable> {
  const encrypter = new (await importAge()).Encrypter()
  encrypter.setPassphrase(toPassphrase(password))
  return Readable.from(await encrypter.encrypt(toWebStream(plaintext)))
}

/** Decrypts into memory, so that no plaintext copy reaches the disk. */
export async function decryptFile(file: string, password?: string): Promise<ArchiveBytes> {
  const name = path.basename(file)
  if (!password) throw new UserFacingError('backup.passwordMissing', { name })
  const decrypter = new (await importAge()).Decrypter()
  decrypter.addPassphrase(toPassphrase(password))
  const plaintext = Buffer.allocUnsafe(fs.statSync(file).size)
  const ciphertext = fs.createReadStream(file)
  let length = 0
  try {
    for await (const chunk of await decrypter.decrypt(toWebStream(ciphertext))) {
      plaintext.set(chunk, length)
      length += chunk.length
    }
  } catch (error) {
    // `age-encryption` has no error classes, so match the message.
    const isPasswordIncorrect = String(error).includes('no identity matched')
    throw new UserFacingError(isPasswordIncorrect ? 'backup.passwordIncorrect' : 'backup.damaged', { name })
  } finally {
    ciphertext.destroy()
  }
  return plaintext.subarray(0, length)
}
