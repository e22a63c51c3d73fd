import { UserFacingError } from '../messages/message.ts'

/** The parsed arguments of an `npx skills add …` command. */
export interface InstallerCommand {
  readonly source: string
  /** `*` means all. */
  readonly skills: readonly string[]
  readonly agents: readonly string[]
}

const INSTALLER_NAME = /^skills(?:@[\w.^~-]+)?$/
const ADD_SUBCOMMANDS = new Set(['add', 'a', 'install', 'i'])
const LIST_BY_FLAG = new Map<string, 'skills' | 'agents' | 'ignored'>([
  ['-s', 'skills'],
  ['--skill', 'skills'],
  ['-a', 'agents'],
  ['--agent', 'agents'],
  ['--subagent', 'ignored'],
])
/** A shell word, whose quoted parts may contain any character, or a command separator. */
const SHELL_TOKEN = /(?:"[^"]*"|'[^']*'|[^\s;&|])+|[;&|\n]/g

/** Returns the words of each command. Nothing is expanded or executed. */
function tokenizeCommands(text: string): string[][] {
  // Web pages and chat apps substitute typographic quotes and dashes.
  const normalizedText = text
    .replace(/[\\^`]\r?\n/g, (match, offset: number) => (text[offset - 1] === ' ' ? ' ' : match))
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/(?<=\s)[–—](?=[a-z]{2})/g, '--')
    .replaceAll('`', ' ')
  const commands: string[][] = [[]]
  for (const [token] of normalizedText.matchAll(SHELL_TOKEN)) {
    if (/^[;&|\n]$/.test(token)) commands.push([])
    else commands.at(-1)?.push(token)
  }
  return commands.map((words) => {
    const commentIndex = words.findIndex((word) => word.startsWith('#'))
    return words.slice(0, commentIndex < 0 ? undefined : commentIndex).map((word) => word.replace(/["']/g, ''))
  })
}

function findInstallerArguments(words: readonly string[]): string[][] {
  const installerIndex = words.findIndex(
    (word, i) => INSTALLER_NAME.test(word) && ADD_SUBCOMMANDS.has(words[i + 1] ?? ''),
  )
  return installerIndex < 0 ? [] : [words.slice(installerIndex + 2)]
}

/** Returns undefined if `text` contains no installer command. */
export function parseInstallerCommand(text: string): InstallerCommand | undefined {
  const [words, ...extraCommands] = tokenizeCommands(text).flatMap(findInstallerArguments)
  if (!words) return undefined
  if (extraCommands.length > 0) throw new UserFacingError('add.severalLines')
  const argumentLists = {
    sources: [] as string[],
    skills: [] as string[],
    agents: [] as string[],
    ignored: [] as string[],
  }
  let currentList = argumentLists.sources
  for (const word of words) {
    if (word.startsWith('-')) {
      const [flag = '', value] = word.split('=')
      currentList = argumentLists[LIST_BY_FLAG.get(flag) ?? (flag === '--metadata' ? 'ignored' : 'sources')]
      if (value) currentList.push(...value.split(','))
      if (flag === '--all') argumentLists.skills.push('*')
    } else if (argumentLists.sources.length === 0 && word.includes('/')) argumentLists.sources.push(word)
    else currentList.push(...word.split(','))
  }
  const [source] = argumentLists.sources
  if (!source) throw new UserFacingError('add.lineWithoutSource')
  const agents = words.includes('--all') ? ['*'] : argumentLists.agents
  return { source, skills: argumentLists.skills.filter(Boolean), agents: agents.filter(Boolean) }
}
