import fs from 'node:fs'
import path from 'node:path'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { Matcher } from '../../../electron/matching/matcher.ts'
import { readModelVersion, MODELS_DIRECTORY } from '../../../electron/matching/model-files.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { createTestEnvironment, createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const bundleDir = path.resolve(import.meta.dirname, '../../../dist')
const hasModel = readModelVersion(path.join(bundleDir, MODELS_DIRECTORY)) !== undefined

const createSkill = (name, description) => ({ name, description })
const notes = createSkill(
  'meeting-notes',
  'Turns a meeting transcript into minutes. Use when asked to summarize a meeting or a call.',
)
const summarizer = createSkill(
  'summarizer',
  'Summarizes any text. Use when asked to summarize an article, a meeting transcript or a call.',
)
const unrelatedSkills = [
  createSkill('sql-helper', 'Writes and optimizes SQL queries.'),
  createSkill('trip-planner', 'Plans a trip with flights, hotels and a daily itinerary.'),
  createSkill('fenjing', '把剧本转换成分镜脚本，包含镜头和运镜说明。'),
]
const appendToDescription = (original, sentence) => createSkill(original.name, `${original.description} ${sentence}`)
const getHighlightedText = ({ description }, ranges) => ranges.map(({ from, to }) => description.slice(from, to))

function loadSkills(directories) {
  const environment = createTemporaryEnvironment(
    Object.fromEntries(Object.entries(directories).map(([directory, text]) => [`${directory}/SKILL.md`, text])),
  )
  const { skills } = new Library(environment.host, { directories: [environment.home], directoriesOnly: true }).state
  const getDirectoryName = (id) => skills.find((candidate) => candidate.id === id)?.directoryName
  return {
    skills,
    getDirectoryName,
    findByNames: (...names) => skills.filter(({ directoryName }) => names.includes(directoryName)),
  }
}

const toSkillFiles = (skills) =>
  Object.fromEntries(skills.map(({ name, description }) => [name, createSkillMarkdown(name, description)]))

function createMatcher(environment, options) {
  const matcher = new Matcher(environment.host, options)
  onTestFinished(() => matcher.close())
  return matcher
}

const sharedEnvironment = createTestEnvironment()
const semanticMatcher = new Matcher(sharedEnvironment.host, { bundleDir, waitsForEmbeddings: true })
const lexicalMatcher = new Matcher(sharedEnvironment.host, { bundleDir: sharedEnvironment.home })
afterAll(async () => {
  await semanticMatcher.close()
  sharedEnvironment.remove()
})

describe.each([
  ['with the models', semanticMatcher],
  ['by words alone', lexicalMatcher],
])('%s', (_, matcher) => {
  test('flags an overlapping pair once, with the agents that load both skills', async () => {
    const { skills, findByNames, getDirectoryName } = loadSkills(toSkillFiles([notes, summarizer, ...unrelatedSkills]))
    const overlaps = await matcher.findOverlaps([
      { listing: { agent: 'codex' }, skills },
      { listing: { agent: 'opencode' }, skills },
      { listing: { agent: 'cursor' }, skills: findByNames('summarizer', 'sql-helper') },
    ] as any)
    expect(overlaps).toMatchObject([{ kind: 'broad-narrow', flagged: true, agents: ['codex', 'opencode'] }])
    expect(getDirectoryName(overlaps[0].broad)).toBe('summarizer')
    expect(overlaps[0].score).toBeCloseTo((await matcher.scorePair(notes, summarizer, unrelatedSkills)).score, 4)
  })

  test('skills that are never loaded together do not overlap', async () => {
    const { findByNames } = loadSkills(toSkillFiles([notes, summarizer, ...unrelatedSkills]))
    const groups = [
      { skills: findByNames('meeting-notes', 'fenjing') },
      { skills: findByNames('summarizer', 'fenjing') },
    ]
    expect(await matcher.findOverlaps(groups)).toEqual([])
    expect(await matcher.findOverlaps(groups, { top: 100 })).toHaveLength(2)
  })

  test('flags Chinese skills with the same purpose, and not those that only share the language', async () => {
    const spec = createSkill(
      'feature-spec',
      '为一项新功能撰写需求文档，包含用户故事和验收标准。当用户要求写需求文档或梳理产品需求时使用。',
    )
    const prd = createSkill(
      'prd-writer',
      '撰写产品需求文档（PRD），包含目标、用户故事和验收标准。当用户要求写需求文档、写 PRD 或梳理产品需求时使用。',
    )
    const neighbors = await matcher.findNeighbors(spec, [
      prd,
      createSkill('recipes', '根据冰箱里现有的食材推荐菜谱。'),
      ...unrelatedSkills,
    ])
    expect(neighbors.filter(({ flagged }) => flagged)).toMatchObject([{ skill: prd }])
  })

  test('flags every pair among several skills with the same purpose', async () => {
    const similarSkills = ['Quickly', 'Carefully', 'Neatly', 'Simply', 'Reliably'].map((adverb) =>
      createSkill(`pdf-${adverb.toLowerCase()}`, `${adverb} merges, splits and compresses PDF files.`),
    )
    expect(await matcher.findOverlaps([{ skills: loadSkills(toSkillFiles(similarSkills)).skills }])).toHaveLength(10)
  })

  test('does not flag a vendor family with template wording, or opposite conversions', async () => {
    const familySkills = [
      ['invoices', 'payment terms, tax rates and overdue reminders'],
      ['tickets', 'priorities, assignees and escalation rules'],
      ['contacts', 'phone numbers, employers and birthdays'],
      ['warehouses', 'stock levels, shelves and incoming shipments'],
    ].map(([resource, details]) =>
      createSkill(
        `zeta-${resource}`,
        `Manages ${resource}: ${details}. Runs in the Zeta cloud console and requires a Zeta access token.`,
      ),
    )
    const converters = [
      createSkill('pdf-to-word', 'Converts a PDF file to a Word file.'),
      createSkill('word-to-pdf', 'Converts a Word file to a PDF file.'),
    ]
    const { skills } = loadSkills(toSkillFiles([...familySkills, ...converters]))
    expect(await matcher.findOverlaps([{ skills }])).toEqual([])
  })

  test.each([
    [
      'copies',
      createSkillMarkdown('a', 'Plans trips.'),
      createSkillMarkdown('b', 'Plans trips.').replaceAll('\n', '\r\n'),
    ],
    ['same-job', createSkillMarkdown('a', 'Plans trips.'), createSkillMarkdown('b', 'Plans trips.', 'Other steps.')],
    ['same-name', createSkillMarkdown('helper', 'Plans trips.'), createSkillMarkdown('Helper', 'Writes SQL queries.')],
  ])('classifies an overlap as %s', async (kind, firstText, secondText) => {
    expect(
      await matcher.findOverlaps([{ skills: loadSkills({ one: firstText, two: secondText }).skills }]),
    ).toMatchObject([{ kind, flagged: true }])
  })

  test('confusable names are flagged only for agents that list names without descriptions', async () => {
    const { skills } = loadSkills(
      toSkillFiles([
        createSkill('draft-checker', 'Finds cold air leaks in a house.'),
        createSkill('draftcheck-er', 'Ranks basketball rookies.'),
        ...unrelatedSkills,
      ]),
    )
    const createGroup = (agent, namesOnly): any => ({ listing: { agent, namesOnly }, skills })
    expect(await matcher.findOverlaps([createGroup('codex', false)])).toEqual([])
    expect(await matcher.findOverlaps([createGroup('codex', false), createGroup('zed', true)])).toMatchObject([
      { kind: 'confusable-names', agents: ['zed'] },
    ])
  })

  test.each([
    'Not for meetings; use meeting-notes.',
    'For meeting transcripts and calls, use Meeting Notes instead.',
    'Use this skill rather than meeting-notes for short calls.',
    '不适用于会议和通话，请改用 meeting-notes。',
  ])('“%s” resolves the overlap', async (exclusion) => {
    const before = await matcher.scorePair(summarizer, notes, unrelatedSkills)
    const after = await matcher.scorePair(appendToDescription(summarizer, exclusion), notes, unrelatedSkills)
    expect([before.flagged, after.flagged]).toEqual([true, false])
    expect(after.score).toBeLessThan(before.score)
  })

  test('an exclusion lowers the score without naming the other skill, and may reference its directory name', async () => {
    const before = await matcher.scorePair(summarizer, notes, [])
    const after = await matcher.scorePair(appendToDescription(summarizer, 'Do not use for meeting minutes.'), notes, [])
    expect(after.score).toBeLessThan(before.score)
    const redirectingSkill = appendToDescription(summarizer, 'For calls, use scribe instead.')
    expect(await matcher.scorePair(redirectingSkill, { ...notes, directoryName: 'scribe' }, [])).toMatchObject({
      flagged: false,
    })
  })

  test('an exclusion reroutes a matching request, and does not affect other requests', async () => {
    const getPickedName = async (request, broadSkill) =>
      (await matcher.rank(request, [broadSkill, notes, ...unrelatedSkills])).pick?.name
    const skillWithExclusion = appendToDescription(
      summarizer,
      'For requests like "summarize the text of this call", use meeting-notes instead.',
    )
    expect(await getPickedName('Summarize the text of this call', summarizer)).toBe('summarizer')
    expect(await getPickedName('Summarize the text of this call', skillWithExclusion)).toBe('meeting-notes')
    expect(await getPickedName('Summarize this article', skillWithExclusion)).toBe('summarizer')
  })

  test('selects a skill in English or Chinese, and none when no skill matches', async () => {
    const requests = ['This SQL query is slow', '帮我做一个分镜脚本', 'Why is the sky blue?', ' ', '你好！']
    const rankings = await matcher.rankEach(requests, [notes, ...unrelatedSkills])
    expect(rankings.map(({ pick }) => pick?.name)).toEqual(['sql-helper', 'fenjing', undefined, undefined, undefined])
    expect(await matcher.rank('anything', [])).toEqual({ ranked: [], pick: null })
  })

  test('routes everyday Chinese to English skills, and selects none for small talk', async () => {
    const skills = [
      createSkill('pptx', 'Creates and edits .pptx files: slides, layouts and speaker notes.'),
      createSkill('xlsx', 'Creates and edits .xlsx spreadsheet files, with formulas.'),
      createSkill('standup', '汇总今天或明天的日程与待办，生成站会摘要。'),
      notes,
      ...unrelatedSkills,
    ]
    const requests = ['帮我做一个季度汇报的PPT', '做个表格统计销量', '今天晚饭吃什么', '给我讲个笑话']
    const rankings = await matcher.rankEach(requests, skills)
    expect(rankings.map(({ pick }) => pick?.name)).toEqual(['pptx', 'xlsx', undefined, undefined])
  })

  test('explains a pair by shared phrases, ignoring boilerplate and exclusions', async () => {
    const skillWithExclusion = appendToDescription(summarizer, 'Not for minutes.')
    const { rangesA, rangesB, request } = await matcher.explainOverlap(notes, skillWithExclusion)
    expect(getHighlightedText(notes, rangesA)).toContain('meeting transcript')
    expect(getHighlightedText(skillWithExclusion, rangesB).join(' ')).not.toMatch(/asked|minutes/)
    expect(request).toMatch(/^Summarize a meeting/)
  })

  test('returns the nearest neighbor of a draft', async () => {
    const [nearest] = await matcher.findNeighbors(
      createSkill('holidays', 'Plans a trip: books flights and hotels.'),
      unrelatedSkills,
    )
    expect(nearest).toMatchObject({ skill: unrelatedSkills[1], flagged: true })
  })

  test('handles a very long description', async () => {
    const hugeSkill = createSkill('huge', `${'for "( not use '.repeat(60_000)}${'会'.repeat(50_000)}`)
    expect(await matcher.scorePair(hugeSkill, notes, [])).toMatchObject({ flagged: false })
  })
})

describe.skipIf(!hasModel)('the embedding models', () => {
  test.each([
    ['holiday-organiser', 'Organise a vacation: air travel, places to stay, and what to see each morning.'],
    ['lvxing', '规划旅行，包括航班、酒店和每日行程。'],
  ])('flag %s, which shares no word with its competitor', async (name, description) => {
    const competitor = createSkill(name, description)
    expect(await semanticMatcher.scorePair(unrelatedSkills[1], competitor, [])).toMatchObject({ flagged: true })
    expect(await lexicalMatcher.scorePair(unrelatedSkills[1], competitor, [])).toMatchObject({ flagged: false })
    expect((await semanticMatcher.explainOverlap(unrelatedSkills[1], competitor)).rangesB).not.toEqual([])
  })

  test('find the narrow skills that a broad skill subsumes', async () => {
    const broadSkill = createSkill(
      'writing-assistant',
      'Use for any writing task: drafting, editing or rewriting any kind of text.',
    )
    const narrowSkill = createSkill('blog-post', 'Drafts blog posts with a headline and SEO keywords.')
    const neighbors = await semanticMatcher.findNeighbors(broadSkill, [narrowSkill, unrelatedSkills[1]])
    expect(neighbors.filter(({ flagged }) => flagged)).toMatchObject([{ skill: narrowSkill }])
  })

  test('route a request across languages', async () => {
    const rankings = await semanticMatcher.rankEach(
      ['帮我订去东京的机票和酒店', 'Turn my screenplay into camera shots'],
      unrelatedSkills,
    )
    expect(rankings.map(({ pick }) => pick?.name)).toEqual(['trip-planner', 'fenjing'])
  })

  test('fall back to lexical matching during initial indexing, and embed nothing on a later launch', async () => {
    const environment = createTemporaryEnvironment()
    const manySkills = Array.from({ length: 55 }, (_, i) => createSkill(`task-${i}`, `Counts ${i} sheep.`))
    const { skills } = loadSkills(toSkillFiles([...manySkills, unrelatedSkills[0]]))
    const firstMatcher = createMatcher(environment, { bundleDir })
    const kinds: string[] = []
    firstMatcher.onChange(({ kind }) => kinds.push(kind))
    expect((await firstMatcher.rank('slow SQL', skills.map(getSkillDocument))).pick?.name).toBe('sql-helper')
    expect(firstMatcher.status.kind).toBe('indexing')
    await vi.waitFor(() => expect(kinds.at(-1)).toBe('ready'), 50_000)
    const before = await firstMatcher.findOverlaps([{ skills }])
    await firstMatcher.close()

    const secondMatcher = createMatcher(environment, { bundleDir })
    expect(await secondMatcher.findOverlaps([{ skills }])).toEqual(before)
    expect(secondMatcher.isModelLoaded).toBe(false)
  })

  test('are unloaded when idle, reload on demand, and persist no request', async () => {
    const environment = createTemporaryEnvironment()
    const matcher = createMatcher(environment, { bundleDir, idleTimeoutMs: 20 })
    const listCacheFiles = () => fs.readdirSync(path.join(environment.host.dataDir, 'cache', 'vectors-1'))
    await matcher.rank('a holiday abroad', unrelatedSkills.slice(0, 2))
    await vi.waitFor(() => expect(matcher.isModelLoaded).toBe(false), 10_000)
    expect((await matcher.rank('a vacation abroad', unrelatedSkills.slice(0, 2))).pick).toBe(unrelatedSkills[1])
    await matcher.close()
    const fileSizes = listCacheFiles().map(
      (file) => fs.statSync(path.join(environment.host.dataDir, 'cache', 'vectors-1', file)).size,
    )
    expect(fileSizes.reduce((sum, size) => sum + size)).toBe(4 * 396)
  })
})

test('a large library updates incrementally after a skill is edited, removed or disabled', async () => {
  const paddingSkills = Array.from({ length: 420 }, (_, i) => createSkill(`f${i}`, `Handles w${i}x and y${i}z.`))
  const { skills, findByNames, getDirectoryName } = loadSkills({
    ...toSkillFiles([...paddingSkills, notes, summarizer, unrelatedSkills[0]]),
    edited: createSkillMarkdown('query-tuner', 'Writes and optimizes slow SQL queries.'),
  })
  const matcher = createMatcher(createTemporaryEnvironment(), { bundleDir: sharedEnvironment.home })
  const findPairsExcluding = async (...excludedNames) => {
    const groups = [
      { skills: skills.filter((candidate) => !excludedNames.includes(candidate.directoryName)) },
      { skills: findByNames('f1', 'summarizer') },
    ]
    return (await matcher.findOverlaps(groups))
      .map(({ a, b }) => [getDirectoryName(a), getDirectoryName(b)].sort((x, y) => x.localeCompare(y)).join())
      .sort()
  }
  expect(await findPairsExcluding('edited', 'summarizer')).toEqual([])
  expect(await findPairsExcluding('edited')).toEqual(['meeting-notes,summarizer'])
  expect(await findPairsExcluding('f7')).toEqual(['edited,sql-helper', 'meeting-notes,summarizer'])
  expect(await findPairsExcluding('f7', 'meeting-notes')).toEqual(['edited,sql-helper'])
})

test('a model that fails to load falls back to lexical matching, and reports the error', async () => {
  const environment = createTemporaryEnvironment({ [`${MODELS_DIRECTORY}/edition.txt`]: 'damaged' })
  const matcher = createMatcher(environment, { bundleDir: environment.home })
  expect((await matcher.rank('slow SQL', unrelatedSkills)).pick).toBe(unrelatedSkills[0])
  expect(matcher.status).toEqual({ kind: 'words-only', detail: expect.stringContaining('embedding-worker') })
})
