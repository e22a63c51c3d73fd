import { InvalidArgumentError } from 'commander'
import type { Cli } from './cli.ts'

/** Returns a Commander parser for an integer from 1 to `maxValue`. */
export const createIntegerParser = (cli: Cli, maxValue: number) => (argument: string) => {
  if (/^\d+$/.test(argument) && Number(argument) >= 1 && Number(argument) <= maxValue) return Number(argument)
  throw new InvalidArgumentError(cli.t('test.option.badNumber', { most: maxValue }))
}
