import { Command, CommanderError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { loadTranslator } from '../../shared/messages/load-translator.ts'
import { getLanguageForLocale, toErrorMessage, UserFacingError } from '../../shared/messages/message.ts'
import { getErrorCode } from '../platform/file-errors.ts'
import { getHostEnvironment } from '../platform/host-environment.ts'
import { Logger } from '../platform/logger.ts'
import { Cli, EXIT_CODE, type DefineCommand } from './cli.ts'

type CommandModules = readonly { defineCommand: DefineCommand }[]

/** Parses `process.argv` and runs the matching command from `commands`. */
export async function runProgram(commands: Promise<CommandModules>): Promise<void> {
  const host = getHostEnvironment()
  const { LC_ALL, LC_MESSAGES, LANG } = host.env
  // Windows sets none of these variables.
  const systemLocale = host.platform === 'win32' ? new Intl.DateTimeFormat().resolvedOptions().locale : 'en'
  const locale = LC_ALL || LC_MESSAGES || LANG || systemLocale
  const cli = new Cli(host, locale, await loadTranslator(getLanguageForLocale(locale)))
  const program = new Command('skilldesk').description(cli.t('cli.about')).version(manifest.version).exitOverride()
  // Escapes Commander's errors: they quote arguments, which a shell glob may have expanded to untrusted directory
  // names.
  program.configureOutput({ writeErr: (text) => cli.writeStderr(text.trimEnd()) })

  // A consumer such as `head` may close the pipe early.
  process.stdout.on('error', (error) => {
    if (getErrorCode(error) !== 'EPIPE') throw error
  })

  try {
    for (const defineCommand of new Set((await commands).map((command) => command.defineCommand)))
      defineCommand(program, cli)
    // Without `from: 'node'`, Commander parses `argv` differently when Electron runs this as Node.
    await program.parseAsync(process.argv, { from: 'node' })
  } catch (error) {
    // Commander has already printed its own message.
    if (!(error instanceof CommanderError)) cli.logMessage(toErrorMessage(error))
    if (!(error instanceof CommanderError || error instanceof UserFacingError))
      new Logger(host.dataDir).logError('command', error)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT_CODE.success : EXIT_CODE.runFailed
  }
}
