import fs from 'node:fs'
import path from 'node:path'
import { MARKETPLACE_COMMAND_PATTERN } from '../../shared/install/pasted.ts'
import { text as readText } from 'node:stream/consumers'
import type { SourceInput } from '../features/install/install-service.ts'

/** Matches a path prefix, or a file name without a leading host name. */
const LOCAL_PATH_PATTERN = /^(?:(?:[.~]{0,2}|[a-z]:)[\\/]|[^/:\s]*$|[^.:\s]*\.(?:zip|skill|md)$)/i

export async function parseSourceArgument(argument: string): Promise<SourceInput> {
  if (argument === '-') return { text: await readText(process.stdin) }
  const isLocalPath =
    argument !== '' &&
    (fs.existsSync(argument) || (LOCAL_PATH_PATTERN.test(argument) && !MARKETPLACE_COMMAND_PATTERN.test(argument)))
  return isLocalPath ? { paths: [path.resolve(argument)] } : { text: argument }
}
