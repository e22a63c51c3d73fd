// Spawned by stored-file.test.ts. Waits for a line on standard input, so that all processes start together.
import { once } from 'node:events'
import * as z from 'zod'
import { StoredFile } from '../../../electron/storage/stored-file.ts'

const [filePath, updateCount] = process.argv.slice(2)
const format = { version: 2, schema: z.object({ count: z.number() }), initial: { count: 0 } }
const file = new StoredFile(filePath, format, (notice) => console.error(notice.id))
console.log('ready')
await once(process.stdin, 'data')
for (let index = 0; index < Number(updateCount); index++) file.update(({ count }) => ({ count: count + 1 }))
