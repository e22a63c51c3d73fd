import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { Library } from '../../electron/library/library.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'

export const SKILL_ROOTS = [
  '.claude/skills',
  '.agents/skills',
  '.gemini/skills',
  '.config/opencode/skills',
  '.copilot/skills',
]

async function generateSkillFiles(count) {
  const createSentenceArbitrary = (maxCount) => fc.lorem({ mode: 'sentences', maxCount, size: 'max' })
  const samples = await fc.sample(fc.tuple(createSentenceArbitrary(4), createSentenceArbitrary(200)), {
    numRuns: count,
    seed: 1,
  })
  return samples.flatMap(([claim, body], i) => [
    [
      `${SKILL_ROOTS[i % SKILL_ROOTS.length]}/skill-${i}/SKILL.md`,
      createSkillMarkdown(`skill-${i}`, `Use when the user asks: ${claim}`, body),
    ],
    [`${SKILL_ROOTS[i % SKILL_ROOTS.length]}/skill-${i}/references/notes.md`, body],
  ])
}

/**
 * Creates a test environment with five agents, and distributes among them copies of the skills in `directory`, or
 * generated skills if it is undefined. With `repeat`, skills are copied again under new names until there are `count`.
 */
export async function createBenchEnvironment(directory, count, repeat = false) {
  if (!directory) return createTestEnvironment(Object.fromEntries(await generateSkillFiles(count)))
  const environment = createTestEnvironment()
  const { skills } = new Library(environment.host, { directories: [path.resolve(directory)], directoriesOnly: true })
    .state
  for (let i = 0; i < (repeat ? count : Math.min(count, skills.length)); i++) {
    const skill = skills[i % skills.length]
    const copyIndex = Math.floor(i / skills.length)
    const name = copyIndex === 0 ? skill.directoryName : `${skill.directoryName}-${copyIndex}`
    const target = environment.path(`${SKILL_ROOTS[i % SKILL_ROOTS.length]}/${name}`)
    fs.cpSync(skill.path, target, { recursive: true, dereference: true })
    const file = `${target}/SKILL.md`
    if (copyIndex > 0 && fs.existsSync(file))
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^name:.*/m, `name: ${name}`))
  }
  return environment
}
