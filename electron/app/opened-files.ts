import path from 'node:path'
import { app } from 'electron'

const parseFileArguments = (args: readonly string[], workingDirectory: string) =>
  args
    .slice(1)
    .filter((arg) => !arg.startsWith('-') && /\.(?:skill|zip|md|txt|docx|pdf)$/i.test(arg))
    .map((arg) => path.resolve(workingDirectory, arg))

/**
 * Calls `listener` with the files that the OS opens with this app: from `argv`, from a second instance, or from the
 * macOS `open-file` event.
 */
export function subscribeToOpenedFiles(listener: (paths: string[]) => void): void {
  const emitIfNonEmpty = (paths: string[]) => paths.length > 0 && listener(paths)
  app.on('second-instance', (_event, args, workingDirectory) =>
    emitIfNonEmpty(parseFileArguments(args, workingDirectory)),
  )
  app.on('open-file', (event, file) => {
    event.preventDefault()
    listener([file])
  })
  emitIfNonEmpty(parseFileArguments(process.argv, process.cwd()))
}
