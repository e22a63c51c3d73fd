import path from 'node:path'
import { computeListing } from '../../shared/agents/listing.ts'
import { escapeTextForAgent } from '../../shared/agents/presentation.ts'
import { isBuiltIn, formatItemLabel } from '../../shared/agents/styles/style.ts'
import { Library } from '../../electron/library/library.ts'

/** One entry of a listing, as printed. `description` is empty if only the name is shown. */
export interface ListingEntry {
  name: string
  description: string
  file?: string
}

const collectStrings = (value) =>
  typeof value === 'string'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(collectStrings)
      : []

function parseTaggedListing(list: string): ListingEntry[] {
  const entryPattern = /<name>([^]*?)<\/name>\s*<description>([^]*?)<\/description>\s*<location>(.*)<\/location>/g
  const names = /^Additional skills available.*?: (.*?)(?:\.\.\. and \d+ more)?$/m.exec(list)?.[1].split(', ') ?? []
  return [
    ...[...list.matchAll(entryPattern)].map(([, name, description, file]) => ({ name, description, file })),
    ...names.map((name) => ({ name, description: '' })),
  ]
}

const TAGGED_FORMAT = [/<available_skills>\n[^]*<\/available_skills>/, parseTaggedListing] as const

function parseBulletListing(list: string): ListingEntry[] {
  return list
    .split(/(?:^|\n)- /)
    .slice(1)
    .map((line) => {
      const [, name, description = ''] = /^((?:[^ ]+ \(.*?\)(?=: |$))|.*?)(?:: (.*))?$/s.exec(line)!
      return { name, description }
    })
}

function parseBulletListingWithFiles(list: string): ListingEntry[] {
  return [...list.matchAll(/^- (.*?): (?:(.*) )?\(file: (.*)\)$/gm)].map(([, name, description = '', file]) => ({
    name,
    description,
    file,
  }))
}

function parseKimiListing(list: string): ListingEntry[] {
  const entries = list.replace(/^(### (Project|User|Extra|Built-in)| {2}Workspace: .*)\n/gm, '').slice(0, -1)
  // A description can hold a bullet list of its own, so an entry starts with a name and a colon.
  return entries
    .split(/(?:^|\n)- (?=[^\n]*?: |v\d{5})/)
    .slice(1)
    .map((entry) => {
      const [name, ...rest] = entry.split(': ')
      return { name, description: rest.join(': ') }
    })
}

function parseQwenListing(list: string): ListingEntry[] {
  const entryPattern =
    /<name>\n(.*)\n<\/name>\n(?:<description>\n([^]*?)(?: \((?:user|project|extension)\))?\n<\/description>)?/g
  return [...list.matchAll(entryPattern)].map(([, name, description = '']) => ({ name, description }))
}

function parseOpenClawListing(list: string): ListingEntry[] {
  const entryPattern = /<name>([^<]*)<\/name>\s*(?:<description>([^<]*)<\/description>\s*)?<location>(.*)<\/location>/g
  return [...list.matchAll(entryPattern)].map(([, name, description = '', file]) => ({ name, description, file }))
}

/** Hermes prints no location, but the category of a skill directly in a root is its directory's name. */
function parseHermesListing(list: string): ListingEntry[] {
  return list
    .split(/\n {2}(?=[\w./-]+:\n {4}- )/)
    .slice(1)
    .flatMap((category) => {
      const [heading, ...entries] = category.split('\n    - ')
      return entries.map((entry) => {
        const [name, ...rest] = entry.split(': ')
        return { name, description: rest.join(': '), file: `/${heading.slice(0, -1)}/SKILL.md` }
      })
    })
}

const FORMATS = {
  'claude-code': [
    /(?<=with the Skill tool:\n\n)[^]*?(?=\n\nToday|\n\nThis list is shortened|\n<\/system-reminder>|$)/,
    parseBulletListing,
  ],
  codex: [/### Available skills\n[^]*<\/skills_instructions>/, parseBulletListingWithFiles],
  'gemini-cli': TAGGED_FORMAT,
  opencode: TAGGED_FORMAT,
  'copilot-cli': TAGGED_FORMAT,
  'kimi-code-cli': [
    /(?<=Current available skills:\n)[^]*?(?=### Skill roots|\nThis skill listing supersedes)/,
    parseKimiListing,
  ],
  'qwen-code': [TAGGED_FORMAT[0], parseQwenListing],
  openclaw: [TAGGED_FORMAT[0], parseOpenClawListing],
  'hermes-agent': [/<available_skills>\n[^]*(?=\n<\/available_skills>)/, parseHermesListing],
}

/** Parses the skill listing from the `request` that a real agent sent. */
export function parseAgentListing(agent, request): ListingEntry[] {
  const [pattern, parse] = FORMATS[agent]
  const list = collectStrings(request)
    .map((text) => pattern.exec(text)?.[0])
    .find(Boolean)
  return list ? parse(list) : []
}

/**
 * Returns the listing that Skill Desk predicts for `agent` in a test environment, with the project next to the home as
 * its working directory.
 */
export function predictListing(agent, environment, { env = {}, contextTokens = undefined as number | undefined } = {}) {
  // The OpenClaw command that is recorded runs in its own workspace, whatever the working directory.
  const project = agent === 'openclaw' ? undefined : path.join(environment.base, 'project')
  const host = { ...environment.host, env: { ...environment.env, ...env } }
  const { agents, skills, checkContext } = new Library(host, {
    alsoAgents: [agent],
    projects: project ? [project] : [],
  }).state
  const setup = agents.find(({ id }) => id === agent)!
  return computeListing(setup, skills, { project, contextTokens, files: checkContext.files }).rows.map((row) => ({
    name: escapeTextForAgent(agent, formatItemLabel(row)),
    description: escapeTextForAgent(agent, row.shownDescription),
    fullDescription: escapeTextForAgent(agent, row.description),
    file: row.file,
    isBuiltIn: isBuiltIn(row),
  }))
}
