import type { AgentId } from '../agents/agent.ts'
import { resolveAgentId } from '../agents/catalog.ts'
import { UserFacingError } from '../messages/message.ts'
import { parseSkillDocument } from '../skill/document.ts'
import { applyEdits } from '../skill/text-edit.ts'
import { parseRepositoryAddress, type RepositoryAddress } from './address.ts'
import { parseInstallerCommand } from './installer-command.ts'

/** Longer text is neither an address nor a command. */
const MAX_LINE_CHARACTERS = 4_000

/** Claude Code's command, as a slash command or on its command line. A README often follows it with `/plugin install`. */
export const MARKETPLACE_COMMAND_PATTERN =
  /(?:^|[\s`])(?:\/|claude\s+)plugins?\s+market(?:place)?\s+add\s+["']?([^\s`"']+)/

/** In that command, `@` introduces a branch or tag, where in an address it names a skill. */
const parseMarketplaceSource = (text: string) =>
  MARKETPLACE_COMMAND_PATTERN.exec(text)?.[1]?.replace(/^([\w.-]+\/[\w.-]+)@/, '$1#')

export type PastedInput =
  | { readonly kind: 'skill'; readonly text: string }
  | { readonly kind: 'repository'; readonly address: RepositoryAddress; readonly agents: readonly AgentId[] | 'all' }

/** Whether `text` has front matter with a `name` or `description`, as opposed to other Markdown. */
export function isSkillText(text: string): boolean {
  const { frontMatterSpan, fields } = parseSkillDocument(text, '')
  return frontMatterSpan !== undefined && (fields.name !== undefined || fields.description !== undefined)
}

/** A chat response is wrapped in a code fence, which is not part of the skill. */
function stripCodeFence(input: string): string {
  const text = `${input.trim()}\n`
  const fence = parseSkillDocument(text, '').problems.find(({ kind }) => kind === 'pasted-code-fence')
  return fence ? applyEdits(text, fence.edits) : text
}

/** Parses a skill's text, a GitHub address, or an `npx skills add` or `/plugin marketplace add` command. */
export function parsePastedInput(input: string): PastedInput {
  const text = input.trim()
  if (text.includes('\n') && isSkillText(text)) return { kind: 'skill', text: stripCodeFence(text) }
  if (text.length > MAX_LINE_CHARACTERS) throw new UserFacingError('add.notUnderstood')
  const installerCommand = parseInstallerCommand(text)
  const source =
    installerCommand?.source ??
    parseMarketplaceSource(text) ??
    text.replace(/^git clone\s+/, '').replace(/^[<"'`]|[>"'`]$/g, '')
  const address = parseRepositoryAddress(source)
  if (!address)
    throw new UserFacingError(/^(?:[.~]{0,2}|[a-z]:)[\\/]/i.test(source) ? 'add.localPath' : 'add.notUnderstood')
  const { skills = [], agents = [] } = installerCommand ?? {}
  return {
    kind: 'repository',
    address: { ...address, skills: [...address.skills, ...skills] },
    agents: agents.includes('*') ? 'all' : agents.map(resolveAgentId),
  }
}
