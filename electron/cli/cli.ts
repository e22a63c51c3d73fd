import fs from 'node:fs'
import path from 'node:path'
import type { Command } from 'commander'
import { UserFacingError, type Message } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { toUnicodeEscape } from '../../shared/skill/quote.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import type { LibraryScope } from '../library/scope.ts'

export const EXIT_CODE = { success: 0, problemsFound: 1, runFailed: 2 } as const

/**
 * Registers one command on `program`. Import heavy libraries in the command's own module, so that other commands start
 * without loading them.
 */
export type DefineCommand = (program: Command, cli: Cli) => void

/** Escapes control and bidirectional characters, with which a skill's text could otherwise control the terminal. */
const escapeControlCharacters = (text: string) =>
  text.replace(/[\0-\x08\x0B-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g, toUnicodeEscape)

export class Cli {
  readonly host: HostEnvironment
  readonly locale: string
  readonly t: Translate

  constructor(host: HostEnvironment, locale: string, t: Translate) {
    this.locale = locale
    this.host = host
    this.t = t
  }

  /** Adds a command with the shared `--json` flag. `usage` is in Commander's syntax, such as `list [dirs...]`. */
  addCommand(program: Command, usage: string, summary: string): Command {
    return program.command(usage).description(summary).option('--json', this.t('cli.option.json'))
  }

  printResult<Result>(
    options: { json?: boolean },
    result: Result,
    formatLines: (result: Result) => readonly string[],
  ): void {
    const text = options.json ? JSON.stringify(result) : formatLines(result).join('\n')
    this.writeStdout(`${text}\n`)
  }

  /** Use directly to stream a result that is too large to buffer. */
  writeStdout(text: string): void {
    process.stdout.write(escapeControlCharacters(text))
  }

  /** Progress and error messages go to stderr, so that stdout contains only the result. */
  writeStderr(text: string): void {
    process.stderr.write(`${escapeControlCharacters(text)}\n`)
  }

  readonly logMessage = (notice: Message): void => this.writeStderr(this.t(notice))
}

/** Resolves `argument` to an existing directory. The path of a SKILL.md resolves to its parent directory. */
export function resolveExistingDirectory(argument: string): string {
  const absolutePath = path.resolve(argument)
  // An empty string, such as an unset shell variable, must not resolve to the working directory.
  const stats = argument !== '' && fs.existsSync(absolutePath) ? fs.statSync(absolutePath) : undefined
  if (stats?.isDirectory()) return absolutePath
  if (stats && /^skill\.md$/i.test(path.basename(absolutePath))) return path.dirname(absolutePath)
  throw new UserFacingError(stats ? 'cli.notAFolder' : 'cli.noSuchFolder', { path: argument || '""' })
}

export type ScopeOptions = { readonly project?: string } & Pick<LibraryScope, 'alsoAgents'>

/** The scope is `dirs`, or every installed agent if `dirs` is empty. `project` adds its skills in both cases. */
export function createLibraryScope(dirs: readonly string[], { project, alsoAgents }: ScopeOptions = {}): LibraryScope {
  const projects = project === undefined ? [] : [resolveExistingDirectory(project)]
  const directories = [...new Set(dirs.map(resolveExistingDirectory))]
  return { directories, projects, alsoAgents, directoriesOnly: directories.length > 0 }
}
