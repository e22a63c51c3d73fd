import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod'
import type { RecordWrite } from '../../shared/changes/change.ts'
import type { Message } from '../../shared/messages/message.ts'
import { StoredFile } from './stored-file.ts'

type JsonObject = Record<string, unknown>

const jsonObjectSchema = z.record(z.string(), z.unknown())

export const recordWriteSchema = z.object({
  file: z.string(),
  version: z.int(),
  initial: jsonObjectSchema,
  propertyPath: z.array(z.string()),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
})

const getProperty = (root: object, propertyPath: readonly string[]) =>
  propertyPath.reduce<unknown>((parent, name) => (parent as JsonObject | undefined)?.[name], root)

/** Returns a copy of `parent`. An undefined `value` deletes the property. */
function setProperty(parent: unknown, [name, ...remainingPath]: readonly string[], value: unknown): unknown {
  if (name === undefined) return value
  const result: JsonObject = { ...(parent as JsonObject | undefined) }
  result[name] = setProperty(result[name], remainingPath, value)
  if (result[name] === undefined) delete result[name]
  return result
}

/**
 * Describes the assignment of `value` to `propertyPath` in `file`. An older file is migrated on disk, because the
 * journal replays the assignment without the format's migrations.
 */
export function prepareRecordWrite<Value extends object>(
  file: StoredFile<Value>,
  propertyPath: string[],
  value: unknown,
): RecordWrite {
  file.migrate()
  const { version, initial } = file.format
  const from = getProperty(file.read(), propertyPath)
  return { file: file.path, version, initial: initial as JsonObject, propertyPath, from, to: value }
}

/** Idempotent. Other properties of the file keep their current values. */
export function performRecordWrite(
  { file, version, initial, propertyPath, to }: RecordWrite,
  notify: (notice: Message) => void,
): void {
  const storedFile = new StoredFile(file, { version, initial, schema: jsonObjectSchema }, notify)
  if (isDeepStrictEqual(getProperty(storedFile.read(), propertyPath), to)) return
  storedFile.update((content) => setProperty(content, propertyPath, to) as JsonObject, { deletesIfInitial: true })
}

export const invertRecordWrites = <Write extends RecordWrite>(writes: readonly Write[] = []): Write[] =>
  writes.toReversed().map((write) => ({ ...write, from: write.to, to: write.from }))
