import fs from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { launchApp } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { measureMemoryMib, waitUntilIdle } from './idle.ts'
import { indexHome } from './matching-home.ts'
import { computeMedian, reportMetric } from './timing.ts'

const CHANGE_INTERVAL_MS = 100
const MEASUREMENT_COUNT = 12
const EDITED_SKILL_COUNT = 20

/** Excludes file-backed pages, whose proportional share depends on what other processes have mapped. */
const measureAnonymousMemory = (app, type?) => measureMemoryMib(app, 'Anonymous', type)

const getSkillDirectory = (name) => `.claude/skills/${name}`

/** Edits, corrupts and repairs a fixed set of skills, and adds and removes others with unique names. */
function mutateSkills(environment, round) {
  const writeSkill = (name, text) => environment.write({ [`${getSkillDirectory(name)}/SKILL.md`]: text })
  const name = `busy-${round % EDITED_SKILL_COUNT}`
  const text = createSkillMarkdown(
    name,
    `Use when the user asks for report ${round}.`,
    `1. Count to ${round}.\n`.repeat(200),
  )
  writeSkill(name, round % 7 === 0 ? `\uFEFF${text}` : text)
  if (round % 10 > 0) return
  writeSkill(`passing-${round}`, createSkillMarkdown(`passing-${round}`, `Use when the user plans trip ${round}.`))
  fs.rmSync(environment.path(getSkillDirectory(`passing-${round - 50}`)), { recursive: true, force: true })
}

/** Runs the real app under continuous changes on disk. */
export async function benchSoak(environment, minutes = 30) {
  await indexHome(environment)
  const { app, page, goTo } = await launchApp(environment)
  await goTo('Skills')
  await waitUntilIdle(app)
  reportMetric('All processes before', await measureAnonymousMemory(app), 'MiB')
  const start = Date.now()
  let round = 0
  for (let measurement = 1; measurement <= MEASUREMENT_COUNT; measurement++) {
    const samples = []
    while (Date.now() - start < (minutes * 60_000 * measurement) / MEASUREMENT_COUNT) {
      mutateSkills(environment, round++)
      if (round % 20 === 1) samples.push([await measureAnonymousMemory(app), await measureAnonymousMemory(app, 'Tab')])
      await delay(CHANGE_INTERVAL_MS)
    }
    const [totalSamples, rendererSamples] = [
      samples.map(([totalMemory]) => totalMemory),
      samples.map(([, rendererMemory]) => rendererMemory),
    ]
    const label = `After ${Math.round((Date.now() - start) / 1000)} s and ${round} edits`
    reportMetric(
      label,
      computeMedian(totalSamples),
      'MiB',
      `at most ${Math.max(...totalSamples).toFixed(0)}; the page ${computeMedian(rendererSamples).toFixed(0)}`,
    )
  }
  environment.write({ [`${getSkillDirectory('00-last')}/SKILL.md`]: createSkillMarkdown('00-last', 'Comes last.') })
  await expect(page.getByRole('option').filter({ hasText: 'Comes last.' })).toBeVisible()
  console.log('  A last change showed.')
  await delay(60_000)
  reportMetric('All processes a minute later', await measureAnonymousMemory(app), 'MiB')
  await app.close()
}
