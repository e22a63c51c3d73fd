import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { createClashFixture, createClashReply, createSkillFile, FORMAT_CLASH } from '../../../support/clashes.ts'
import { createOverlapFixture } from '../../../support/overlap-fixtures.ts'
import { createReviewReply } from '../../../support/review.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

async function createFixture(
  tree: object = createClashFixture(),
  script = (call): any => ({ text: createClashReply(call.request) }),
) {
  const backend = await createBackendWithModel({}, script)
  const { environment, services, invokeRequest, getSkillId } = backend
  function writeFiles(files) {
    environment.write(files)
    services.getLibrary().refresh(services.getLibrary().state.skills.map(({ path }) => path))
  }
  writeFiles(tree)
  const skillId = getSkillId('report')
  return {
    ...backend,
    skillId,
    writeFiles,
    listComparisons: (name = 'report') => invokeRequest('listComparisons', { skillId: getSkillId(name) }),
    issuePrompt: async () => (await invokeRequest('issueClashPrompts', { skillId }))[0],
    readSkill: (name) => environment.read(`.claude/skills/${name}/SKILL.md`),
    setLeader: (leader, follower) =>
      backend.applyRequest('previewPrecedence', { leaderId: getSkillId(leader), followerId: getSkillId(follower) }),
  }
}

test('a review quotes both files, and each verdict lapses with the content that it judged', async () => {
  const { invokeRequest, skillId, listComparisons, writeFiles, issuePrompt } = await createFixture()
  expect(await invokeRequest('reviewClashes', { skillId })).toEqual([])
  expect(await listComparisons()).toMatchObject([
    {
      kind: 'calls',
      clashes: [{ firstQuote: 'Reply with **JSON only**.', secondQuote: 'Always answer in\nplain prose.' }],
    },
    { kind: 'script', second: { file: 'scripts/sum.py' }, clashes: [{ secondQuote: '"--target"' }] },
  ])
  expect(await listComparisons('travel')).toEqual([])
  expect(await issuePrompt()).toBeUndefined()
  writeFiles({ '.claude/skills/report/scripts/sum.py': 'parser.add_argument("--out")\n' })
  expect((await listComparisons()).map(({ clashes }) => clashes?.length)).toEqual([1, undefined])
})

test('a reviewed overlap is compared, and similar wording alone is not', async () => {
  const { invokeRequest, listComparisons } = await createFixture(createOverlapFixture())
  expect(await listComparisons('summarizer')).toEqual([])
  const [{ id: promptId, text }] = await invokeRequest('issueReviewPrompts')
  await invokeRequest('submitReviewReply', { promptId, reply: createReviewReply(text) })
  expect(await listComparisons('summarizer')).toMatchObject([{ kind: 'overlap', first: { name: 'meeting-notes' } }])
})

test('a truncated, partial, unverifiable or outdated reply is no verdict', async () => {
  const { invokeRequest, issuePrompt, listComparisons, writeFiles } = await createFixture()
  const { id: promptId, text } = await issuePrompt()
  const inventedClash = { ...FORMAT_CLASH, secondQuote: 'Always answer in XML.' }
  const submitReply = async (reply) => (await invokeRequest('submitClashReply', { promptId, reply }))?.id
  expect(await submitReply(createClashReply(text).slice(0, -30))).toBe('paste.incomplete')
  expect(await submitReply(createClashReply(text, [[FORMAT_CLASH]]))).toBe('review.missingFields')
  expect(await submitReply(createClashReply(text, [[], []], Array(6).fill('fine')))).toBe('review.checkFailed')
  expect(await submitReply(createClashReply(text, [[inventedClash], [inventedClash]]))).toBe('clash.unverified')
  expect((await listComparisons()).map(({ clashes }) => clashes)).toEqual([undefined, undefined])
  writeFiles(createSkillFile('style', 'Always answer in plain prose. Be brief.'))
  expect(await submitReply(createClashReply(text, [[], []]))).toBe('clash.changed')
  expect((await listComparisons()).map(({ clashes }) => clashes)).toEqual([undefined, []])
})

test('a prompt has no secret and no unnamed script, and an oversized file is reported', async () => {
  const { issuePrompt, writeFiles, listComparisons } = await createFixture()
  const secret = ['Zq8', 'vT3xK', '9mWp2', 'Lr7'].join('')
  writeFiles({ '.claude/skills/report/scripts/sum.py': `password = "${secret}"\n` })
  const { text } = await issuePrompt()
  expect(text).toContain('password = "[secret]"')
  expect(text).not.toMatch(/never sent|•••/)
  writeFiles({ '.claude/skills/report/scripts/sum.py': 'x = 1\n'.repeat(20_000) })
  expect((await listComparisons())[1].error.id).toBe('clash.unreadable')
})

test('choosing a leader only adds, replaces the earlier choice, retains the verdict and refuses a cycle', async () => {
  const { invokeRequest, skillId, getSkillId, listComparisons, setLeader, readSkill } = await createFixture()
  await invokeRequest('reviewClashes', { skillId })
  const original = readSkill('style')
  await setLeader('style', 'report')
  const undo = await setLeader('report', 'style')
  expect(readSkill('style')).toBe(
    `${original}\nIf \`report\` and \`style\` are both in use and their instructions disagree, follow \`report\`.\n`,
  )
  expect((await listComparisons())[0]).toMatchObject({ leaderId: skillId, clashes: [{}] })
  await undo()
  expect((await listComparisons())[0].leaderId).toBe(getSkillId('style'))
  await setLeader('report', 'travel')
  await expect(setLeader('travel', 'style')).rejects.toThrow('style → report → travel')
})

test('the commands print prompts, read replies and save the leader', async () => {
  const environment = createTemporaryEnvironment(createClashFixture())
  const runCommand = (...args) => runCli(environment, [...args, '--json'])
  const [prompt] = (await runCommand('clashes', '--print-prompts')).json().prompts
  expect((await runCommand('lead', 'style', 'report')).json().changed).toHaveLength(2)
  fs.writeFileSync(environment.path('reply.txt'), createClashReply(prompt))
  expect((await runCommand('clashes', '--reply', environment.path('reply.txt'))).json()).toMatchObject({
    clashes: [
      { a: { skill: 'report' }, b: { skill: 'style' }, leader: 'style' },
      { kind: 'script', leader: null },
    ],
    complete: true,
  })
})
