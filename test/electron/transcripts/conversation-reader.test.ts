import fs from 'node:fs'
import zlib from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ConversationReader } from '../../../electron/transcripts/conversation-reader.ts'
import { CONVERSATION_SOURCES, parseConversationEvents } from '../../../shared/usage/conversation/formats.ts'
import { extractUserText } from '../../../shared/usage/conversation/injected-text.ts'
import { parseRecordedListing } from '../../../shared/usage/conversation/recorded-listing.ts'
import { RequestCollector } from '../../../shared/usage/conversation/request-collector.ts'
import { createTestBackend } from '../../support/backend.ts'
import { claudeTranscript as claude, codexTranscript as codex, getTimestampDaysAgo } from '../../support/transcripts.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const getTime = (seconds) => getTimestampDaysAgo(1, seconds)
const createReader = (tree) => new ConversationReader(createTemporaryEnvironment(tree).host, { isGranted: () => true })
const summarizeRequests = ({ requests }) => requests.map(({ text, usedSkillNames }) => [text, ...usedSkillNames])
const getListing = ({ listingEvents }) => Object.fromEntries(parseRecordedListing(listingEvents) ?? [])

test('reads what the user typed into Claude Code, with the listing and the skills of each turn', async () => {
  const lines = [
    claude.formatPrompt(getTime(1), [
      { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
      { type: 'text', text: 'Fix <b>this</b><system-reminder>Be brief</system-reminder>' },
    ]),
    claude.formatListing(getTime(1), { pdf: 'Reads: PDFs.\n- merges them', 'office:my notes': '' }),
    claude.formatSkillUse(getTime(2), 'pdf'),
    claude.formatReply(getTime(3), 'Done.'),
    claude.formatSlashCommand(getTime(4), 'typed'),
    claude.formatPrompt(getTime(5), '<local-command-stdout>ok</local-command-stdout>'),
    claude.formatPrompt(getTime(6), '[Request interrupted by user]'),
    claude.formatPrompt(getTime(7), 'Summary', { isCompactSummary: true }),
    claude.formatPrompt(getTime(8), 'A task ended', { origin: { kind: 'task-notification' } }),
    claude.formatPrompt(getTime(9), 'Do a part', { isSidechain: true, cwd: '/work' }),
    '{"role":"user","content":"truncated\n',
    claude.formatPrompt(getTime(10), '/tmp/a.pdf 帮我总结'),
    claude.formatListing(getTime(10), { added: 'New.' }, false),
  ].map((line) => line.replace('"type":"user",', '"type":"user","cwd":"/work",'))
  const reader = createReader({
    '.claude/projects/work/a.jsonl': lines.join(''),
    '.claude/projects/work/a/subagents/agent-1.jsonl': claude.formatPrompt(getTime(20), 'Delegated'),
  })
  const result = await reader.listRecentRequests()
  expect(summarizeRequests(result)).toEqual([['/tmp/a.pdf 帮我总结'], ['Fix <b>this</b>', 'pdf']])
  const firstListing = { pdf: 'Reads: PDFs.\n- merges them', 'office:my notes': '' }
  expect(result.requests.map(getListing)).toEqual([{ ...firstListing, added: 'New.' }, firstListing])

  const [{ id, title }] = await reader.listRecentConversations()
  expect(title).toBe('Fix <b>this</b>')
  expect((await reader.readConversation(id)).messages.map(({ role, text }) => `${role} ${text}`)).toEqual([
    'user Fix <b>this</b>',
    'assistant Done.',
    'user /typed',
    'user /tmp/a.pdf 帮我总结',
  ])
})

test('reads Codex requests once across forks and archives, and none from subagents', async () => {
  const createSession = (source, text) =>
    codex.formatSessionMeta(getTime(0), { cwd: '/work', source }) +
    codex.formatTurnStart(getTime(1)) +
    codex.formatMessage(
      getTime(1),
      'developer',
      '<skills_instructions>\n- `r0` = `/s`\n- pdf: Reads (all) PDFs. (file: r0/pdf/SKILL.md)\n- bare: (file: r0/bare/SKILL.md)\n- Trigger rules: none\n</skills_instructions>',
    ) +
    codex.formatMessage(getTime(1), 'user', '# AGENTS.md instructions for /work\n\nBe brief') +
    codex.formatMessage(getTime(1), 'user', '<environment_context>\n<cwd>/work</cwd>\n</environment_context>') +
    codex.formatMessage(getTime(1), 'user', `# Context from my IDE setup:\n\n## My request for Codex:\n${text}`) +
    codex.formatCommandCall(getTime(2), 'cat /s/skills/pdf/SKILL.md') +
    codex.formatMessage(getTime(3), 'user', '<turn_aborted>Stopped</turn_aborted>')
  const result = await createReader({
    '.codex/sessions/fork.jsonl': createSession('cli', 'Merge these'),
    '.codex/archived_sessions/a.jsonl.zst': zlib.zstdCompressSync(createSession('cli', 'Merge these')),
    '.codex/archived_sessions/broken.jsonl.zst': 'not compressed',
    '.codex/sessions/child.jsonl': createSession({ subagent: 'review' }, 'Review it'),
  }).listRecentRequests()
  expect(summarizeRequests(result)).toEqual([['Merge these', 'pdf']])
  expect(result).toMatchObject({ failureCount: 1, requests: [{ agent: 'codex', directory: '/work' }] })
  expect(getListing(result.requests[0])).toEqual({ pdf: 'Reads (all) PDFs.', bare: '' })
})

test('bounds the count and length of requests, and trusts no listing from before a skipped part', async () => {
  const { requests } = await createReader({
    '.claude/projects/work/a.jsonl':
      claude.formatListing(getTime(0), { pdf: 'Old.' }) +
      claude.formatToolResult(getTime(0), 'x'.repeat(34 * 2 ** 20)) +
      Array.from({ length: 300 }, (_, i) => claude.formatPrompt(getTime(i + 1), `${i} ${'y'.repeat(5000)}`)).join(''),
  }).listRecentRequests()
  expect(requests).toHaveLength(200)
  expect(requests[0].text).toBe(`299 ${'y'.repeat(3996)}`)
  expect(getListing(requests[0])).toEqual({})
})

test('reads nothing before consent or after it is revoked, and stores no text', async () => {
  const environment = createTemporaryEnvironment({ '.claude/projects/w/a.jsonl': claude.formatPrompt(getTime(1)) })
  const { services, invokeRequest, close } = createTestBackend(environment)
  const reader = await services.getConversationReader()
  expect(await invokeRequest('getConversationAccess')).toEqual({ isGranted: false, agents: ['claude-code'] })
  await expect(reader.listRecentRequests()).rejects.toThrow('conversations.notAllowed')
  await invokeRequest('setConversationConsent', { isGranted: true })
  const [{ id, conversationId }] = (await reader.listRecentRequests()).requests
  const storedConsent = fs.readFileSync(`${environment.host.dataDir}/conversation-consent.json`, 'utf8')
  expect(JSON.parse(storedConsent)).toEqual({ version: 1, isGranted: true })
  await invokeRequest('setConversationConsent', { isGranted: false })
  await expect(reader.getRequest(id)).rejects.toThrow('conversations.notAllowed')
  await expect(reader.readConversation(conversationId)).rejects.toThrow('conversations.notAllowed')
  await close()
})

test('a line with any field replaced by any value yields only well-formed requests', async () => {
  const lines = [
    claude.formatPrompt(getTime(1), [{ type: 'text', text: 'Hello' }]),
    claude.formatListing(getTime(1), { pdf: 'Reads.' }),
    codex.formatTurnStart(getTime(1)),
    codex.formatSessionMeta(getTime(1), { cwd: '/work', source: 'cli' }),
    codex.formatMessage(getTime(1), 'user', 'Hello'),
  ]
  const mutations = fc.array(fc.tuple(fc.constantFrom(...lines), fc.nat(12), fc.jsonValue({ maxDepth: 2 })))
  await fc.assert(
    fc.property(fc.constantFrom(...CONVERSATION_SOURCES), mutations, (source, entries) => {
      const collector = new RequestCollector()
      for (const [line, fieldIndex, replacement] of entries) {
        let index = 0
        const value = JSON.parse(line, (_, original) => (index++ === fieldIndex ? replacement : original))
        for (const event of parseConversationEvents(source, value)) collector.addEvent(event)
      }
      for (const request of collector.requests) {
        expect(request).toMatchObject({ text: expect.stringMatching(/\S/), timeMs: expect.toSatisfy(Number.isFinite) })
        expect(getListing(request)).toBeTypeOf('object')
      }
    }),
  )
})

test('a reminder never reaches the request, whatever it contains', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.boolean(), (content, isFirst) => {
      const parts = ['Merge these', `<system-reminder>${content}</system-reminder>`]
      expect(extractUserText([(isFirst ? parts.toReversed() : parts).join('\n')])).toBe('Merge these')
    }),
  )
})
