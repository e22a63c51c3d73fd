import * as z from 'zod'
import type { TranscriptFormat } from './transcript-format.ts'

const transcriptLineSchema = z.object({
  timestamp: z.string(),
  type: z.string(),
  payload: z.object({
    type: z.string().optional(),
    turn_id: z.string().nullish(),
    role: z.string().optional(),
    content: z.array(z.object({ text: z.string().optional() })).nullish(),
    name: z.string().optional(),
    arguments: z.string().optional(),
    input: z.string().optional(),
    action: z.object({ command: z.array(z.string()).optional() }).optional(),
  }),
})

const TOOL_CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call']
const EXEC_OR_READ_TOOL = /exec|shell|read|repl/
const INJECTED_SKILL = /^<skill>\s{0,9}<name>[^<]{0,200}<\/name>\s{0,9}<path>([^<]{1,4096})<\/path>/
const WORKING_DIRECTORY = /\bworkdir"?: ?"([^"]{1,1000}?)[\\/]{0,2}"/
/** The number of characters before a file name that are searched for the skill's directory. */
const MAX_PATH_LOOKBEHIND = 300

/** A space ends a path in a command, except within the name of a direct child of `skills`. */
function extractLastDirectory(pathPrefix: string): string | undefined {
  const segments = pathPrefix.split(/[\\/]+/)
  const lastSegment = segments.at(-1) ?? ''
  return lastSegment.split(segments.at(-2) === 'skills' ? /["'`;|&]/ : /[\s"'`;|&=(]/).at(-1)
}

const isUnderSkillsDirectory = (pathPrefix: string) => /skills[\\/][^\s"']*$/.test(pathPrefix)

/**
 * Returns the directories whose SKILL.md `command` reads or whose scripts it runs, which is how Codex itself detects a
 * use.
 */
function extractSkillDirectories(command: string): string[] {
  const workingDirectory = WORKING_DIRECTORY.exec(command)?.[1] ?? ''
  return [...command.matchAll(/(?<![\w.-])(?:SKILL\.md\b|scripts(?=[\\/]))/g)].flatMap(({ 0: matchedText, index }) => {
    const precedingText = command.slice(Math.max(0, index - MAX_PATH_LOOKBEHIND), index).replace(/(?<![\w.])\.\/$/, '')
    const pathPrefix = /[\\/]$/.test(precedingText) ? precedingText.replace(/[\\/]{1,4}$/, '') : workingDirectory
    const directory =
      matchedText === 'scripts' && !isUnderSkillsDirectory(pathPrefix) ? undefined : extractLastDirectory(pathPrefix)
    return directory && !/[*$?{]/.test(directory) ? directory : []
  })
}

/**
 * A turn id is a UUIDv7 that starts with its timestamp. A forked conversation preserves it, even where copied lines get
 * new timestamps.
 */
function parseTurnTimestamp(id?: string | null): number | undefined {
  const [, high, low] = /^([0-9a-f]{8})-([0-9a-f]{4})-7/.exec(id ?? '') ?? []
  return high && low ? Number.parseInt(high + low, 16) : undefined
}

function extractSkillNames({
  type = '',
  role,
  content,
  name,
  ...call
}: z.infer<typeof transcriptLineSchema>['payload']): string[] {
  if (role === 'user') {
    return (content ?? []).flatMap(({ text = '' }) => INJECTED_SKILL.exec(text)?.[1]?.split(/[\\/]/).at(-2) ?? [])
  }
  if (!TOOL_CALL_TYPES.includes(type) || !EXEC_OR_READ_TOOL.test(name ?? type)) return []
  const command = call.arguments ?? call.input ?? call.action?.command?.join(' ') ?? ''
  return command.includes('*** Begin Patch') ? [] : extractSkillDirectories(command)
}

export const codexFormat: TranscriptFormat = {
  directories: ['$CODEX_HOME/sessions', '$CODEX_HOME/archived_sessions'],
  movesFiles: true,
  lineMarkers: [
    ...[...TOOL_CALL_TYPES, 'task_started', 'turn_context'].map((type) => `"type":"${type}"`),
    '"text":"<skill>',
  ],
  isEstimate: true,
  nameSource: 'folder',
  parseEvent(line) {
    const { data } = transcriptLineSchema.safeParse(line)
    if (!data) return undefined
    const { type, payload } = data
    const timeMs = Date.parse(data.timestamp)
    if (type === 'turn_context' || payload.type === 'task_started') {
      return { timeMs: parseTurnTimestamp(payload.turn_id) ?? timeMs, startsTurn: true, names: [] }
    }
    return type === 'response_item' ? { timeMs, startsTurn: false, names: extractSkillNames(payload) } : undefined
  },
}
