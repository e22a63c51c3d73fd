import { Library } from '../library/library.ts'
import { createLibraryScope, type Cli, type ScopeOptions } from './cli.ts'

/** Separate from `Cli`, because importing `Library` loads every rule. */
export const openLibrary = ({ host }: Cli, directories: readonly string[], options?: ScopeOptions) =>
  new Library(host, createLibraryScope(directories, options))
