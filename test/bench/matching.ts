import fs from 'node:fs'
import path from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Library } from '../../electron/library/library.ts'
import { Matcher } from '../../electron/matching/matcher.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { setField } from '../../shared/skill/edit-field.ts'
import { bundleDir, indexHome, makeDescriptionsDistinct } from './matching-home.ts'
import { reportMetric, measureElapsedMs } from './timing.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'

const REQUESTS = {
  English: 'Summarize yesterday’s customer call and list who has to do what by Friday',
  Chinese: '帮我把昨天的客户会议整理成纪要，并列出待办事项',
}

/** Each line of rewordings.txt has a skill, a paraphrase, and a Chinese translation with a pinyin name. */
async function reportParaphraseRecall(matcher, skills) {
  const lines = fs
    .readFileSync(path.join(import.meta.dirname, 'rewordings.txt'), 'utf8')
    .trim()
    .split('\n')
  const rows = lines.map((line) => line.split('|'))
  const parseSkillColumns = (row, column) => ({ name: row[column], description: row[column + 1] })
  const sampledSkills = skills.filter((_, i) => i % Math.ceil(skills.length / 98) === 0)
  for (const [kind, column] of [
    ['Paraphrases', 2],
    ['Translations', 4],
  ] as const) {
    for (const backgroundSkills of [[], sampledSkills]) {
      let flaggedCount = 0
      for (const row of rows)
        flaggedCount += Number(
          (await matcher.scorePair(parseSkillColumns(row, 0), parseSkillColumns(row, column), backgroundSkills))
            .flagged,
        )
      reportMetric(`${kind} flagged among ${backgroundSkills.length + 2} skills`, flaggedCount, '', `of ${rows.length}`)
    }
  }
}

export async function benchFirstIndex(environment) {
  await makeDescriptionsDistinct(environment)
  const { skills, groups } = new Library(environment.host).state
  const matcher = new Matcher(environment.host, { bundleDir })
  const eventLoopDelay = monitorEventLoopDelay()
  eventLoopDelay.enable()
  const cpu = process.cpuUsage()
  reportMetric('First overlaps, from words', await measureElapsedMs(() => matcher.findOverlaps(groups)))
  const indexMs = await measureElapsedMs(() => matcher.indexSkills(skills.map(getSkillDocument)))
  reportMetric('First full index', indexMs / 1000, 's', `${(process.cpuUsage(cpu).user / 1e6).toFixed(1)} s of CPU`)
  reportMetric('Longest stall of the asking thread meanwhile', eventLoopDelay.max / 1e6)
  eventLoopDelay.disable()
  await matcher.close()
}

export async function benchMatching(environment) {
  await indexHome(environment)
  benchCliCommand(environment, 'overlaps', 'overlaps')
  benchCliCommand(environment, 'route', 'route', '--query', REQUESTS.English)
  const library = new Library(environment.host)
  const skills = library.state.skills.map(getSkillDocument)
  const { groups } = library.state

  const lexicalMatcher = new Matcher(environment.host, { bundleDir: environment.home })
  await benchOperation('All overlaps, from words', () => lexicalMatcher.findOverlaps(groups))
  const matcher = new Matcher(environment.host, { bundleDir })
  if (matcher.status.kind === 'words-only') console.log('  This build has no model: these figures are for words alone.')
  const pairs = await benchOperation('All overlaps, from kept vectors', () => matcher.findOverlaps(groups))
  reportMetric('Flagged pairs', pairs.length, '')

  for (const [language, request] of Object.entries(REQUESTS)) {
    await matcher.rank(request, skills)
    const rankPrefix = (lastIndex) => matcher.rank(request.slice(0, lastIndex + 1), skills, { limit: 6 })
    await benchOperation(`Ranking after a keystroke, ${language}`, rankPrefix, request.length)
  }

  const editedSkills = library.state.skills.slice(0, 9)
  const createEditedDescription = (skill) => `Plans a garden party. ${getSkillDocument(skill).description}`
  const findDraftNeighbors = (i) =>
    matcher.findNeighbors({ name: 'draft', description: `Also ${createEditedDescription(editedSkills[i])}` }, skills)
  await benchOperation('Neighbours of a draft', findDraftNeighbors, editedSkills.length)
  const groupsAfterSave = editedSkills.map((skill) => {
    const text = setField(getSkillDocument(skill).text, 'description', createEditedDescription(skill))
    fs.writeFileSync(path.join(skill.path, 'SKILL.md'), text)
    library.refresh([skill.path])
    return library.state.groups
  })
  await benchOperation('Overlaps after a save', (i) => matcher.findOverlaps(groupsAfterSave[i]), groupsAfterSave.length)
  await reportParaphraseRecall(matcher, skills)
  await matcher.close()
}
