import fs from 'node:fs'
import path from 'node:path'
import { listFiles } from './released.ts'

const ENUM_KEYS = new Set('reason type kind id outcome before provider form language theme'.split(' '))
/** Matches record keys that are data: skill keys, paths and URLs. */
const DYNAMIC_KEY = /[0-9a-f]{16}|[\\/]/

function listKeyPaths(value, keyPath, key = '') {
  if (Array.isArray(value)) return [keyPath, ...value.flatMap((item) => listKeyPaths(item, `${keyPath}[]`))]
  if (value === null) return [`${keyPath} = null`]
  if (typeof value !== 'object') return [`${keyPath} = ${ENUM_KEYS.has(key) ? value : typeof value}`]
  return Object.entries(value).flatMap(([name, child]) =>
    listKeyPaths(child, `${keyPath}.${DYNAMIC_KEY.test(name) ? '*' : name}`, name),
  )
}

/** Lists each file name, key path, value type and enum value in the JSON files of `dataDirectory`. */
export function listSchemaEntries(dataDirectory): string[] {
  const schemaEntries = listFiles(dataDirectory)
    .filter((file) => /\.jsonl?$/.test(file))
    .flatMap((file) => {
      const text = fs.readFileSync(path.join(dataDirectory, file), 'utf8')
      const documents = file.endsWith('.jsonl') ? text.split('\n').filter(Boolean) : [text]
      const filePattern = file.replaceAll(path.sep, '/').replace(/[0-9a-f-]{16,}|(?<=\/)\d+(?=\.)/g, '*')
      return documents.flatMap((document) => listKeyPaths(JSON.parse(document), `${filePattern} `))
    })
  return [...new Set(schemaEntries)]
}

export const findMissing = (expected: string[], actual: string[]) => expected.filter((item) => !actual.includes(item))
