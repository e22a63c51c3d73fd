import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parsePastedInput } from '../../../shared/install/pasted.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { createSkillMarkdown } from '../../support/environment.ts'

/** Formats `owner/repo`, each ref candidate as `ref:path`, then the skills and agents. */
function summarizeParsedInput(text) {
  const { address, agents } = parsePastedInput(text) as any
  const refCandidates = address.refCandidates.map(({ ref = '', path }) => `${ref}:${path}`)
  return [`${address.owner}/${address.repo}`, refCandidates.join(' '), ...address.skills, ...[agents].flat()].join('|')
}

describe('addresses', () => {
  test.each([
    'acme/kit',
    '  acme/kit/ \n',
    'github:acme/kit',
    'github.com/acme/kit',
    'https://github.com/acme/kit',
    'HTTPS://WWW.GitHub.com/acme/kit/',
    'https://github.com/acme/kit.git',
    'https://github.com/acme/kit?tab=readme-ov-file#readme',
    'https://github.com/acme/kit/issues/4',
    '<https://github.com/acme/kit>',
    'git@github.com:acme/kit.git',
    'ssh://git@github.com:22/acme/kit.git',
    'git+https://github.com/acme/kit.git',
    'git clone https://github.com/acme/kit.git',
  ])('%j resolves to the repository root', (text) => expect(summarizeParsedInput(text)).toBe('acme/kit|:'))

  test.each([
    ['acme/kit/skills/pdf', ':skills/pdf'],
    ['acme/kit@pdf', ':|pdf'],
    ['acme/kit#v2@pdf', 'v2:|pdf'],
    ['git@github.com:acme/kit.git#next', 'next:'],
    ['https://skills.sh/acme/kit/pdf', ':|pdf'],
    ['https://github.com/acme/kit/tree/feat/new/pdf', 'feat:new/pdf feat/new:pdf feat/new/pdf:'],
    ['https://github.com/acme/kit/blob/main/SKILL.md#L4', 'main:SKILL.md main/SKILL.md:'],
    ['https://github.com/acme/kit/tree/main/%E5%91%A8%E6%8A%A5', 'main:周报 main/周报:'],
    ['https://raw.githubusercontent.com/acme/kit/refs/heads/main/SKILL.md', 'main:SKILL.md main/SKILL.md:'],
    ['https://github.com/acme/kit/archive/refs/tags/v1.2.zip', 'v1.2:'],
    ['https://github.com/acme/kit/releases/tag/v1.2', 'v1.2:'],
    ['https://github.com/acme/kit/commit/abc1234', 'abc1234:'],
  ])('%s', (text, expected) => expect(summarizeParsedInput(text)).toBe(`acme/kit|${expected}`))
})

test.each([
  ['npx skills add acme/kit', ':'],
  ['$ npx -y skills@latest add acme/kit -g -y # install', ':'],
  [
    'npx skills add https://github.com/acme/kit --skill pdf docx -a claude-code github-copilot',
    ':|pdf|docx|claude-code|copilot-cli',
  ],
  ['npx skills add --skill=pdf --copy acme/kit', ':|pdf'],
  ['pnpm dlx skills i acme/kit —skill “Best Practices”', ':|Best Practices'],
  ['```bash\nbunx skills add acme/kit \\\n  -s pdf\n```', ':|pdf'],
  ['`npx skills add acme/kit@pdf`', ':|pdf'],
  ['npx skills add acme/kit --all', ':|*|all'],
  ['cd app && npx skills add acme/kit; echo done', ':'],
])('parses the command %j', (text, expected) => expect(summarizeParsedInput(text)).toBe(`acme/kit|${expected}`))

test('a skill is parsed as text, even if it mentions the installer or is in a code fence', () => {
  const text = createSkillMarkdown('setup', 'Sets things up.', 'Run npx skills add acme/kit\n')
  expect(parsePastedInput(text)).toEqual({ kind: 'skill', text })
  expect(parsePastedInput(`\n\`\`\`markdown\n${text}\`\`\`\n`)).toEqual({ kind: 'skill', text })
})

test.each([
  ['hello there', 'add.notUnderstood'],
  ['', 'add.notUnderstood'],
  ['https://gitlab.com/acme/kit', 'add.otherSite'],
  ['https://github.com.example.org/acme/kit', 'add.otherSite'],
  ['https://github.com/acme', 'add.notARepository'],
  ['acme/kit/../other', 'add.notARepository'],
  ['https://github.com/acme/kit/releases/download/v1/a.zip', 'add.releaseFile'],
  ['npx skills add ./mine', 'add.localPath'],
  ['C:\\Users\\me\\skill', 'add.localPath'],
  ['npx skills add', 'add.lineWithoutSource'],
  ['npx skills add a/b\nnpx skills add c/d', 'add.severalLines'],
])('%j is rejected with its cause', (text, id) => expect(() => parsePastedInput(text)).toThrow(id))

test('any text yields a valid owner and repository, or a UserFacingError', async () => {
  const parts = fc.constantFrom(...'npx skills add|https://|github.com|/|..|a|@|#|%|"| |\n|-s|tree|?|:'.split('|'))
  await fc.assert(
    fc.property(fc.array(parts, { maxLength: 14, size: 'max' }), (fragments) => {
      let summary
      try {
        summary = summarizeParsedInput(fragments.join(''))
      } catch (error) {
        return error instanceof UserFacingError
      }
      return /^\w[\w-]*\/(?!\.\.?\|)[\w.-]+\|/.test(summary)
    }),
    { numRuns: 2_000 },
  )
})
