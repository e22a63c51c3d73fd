import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { Library } from '../../electron/library/library.ts'
import { Matcher } from '../../electron/matching/matcher.ts'
import { isEnglish } from '../../shared/matching/indexed-text.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { setField } from '../../shared/skill/edit-field.ts'

export const bundleDir = path.resolve(import.meta.dirname, '../../dist')
const VECTOR_CACHE_DIRECTORY = path.resolve(import.meta.dirname, '../../.cache/bench-vectors')

const splitSentences = (description) => description.split(/(?<=[.!?])\s+|(?<=。)/).filter(Boolean)

/**
 * `--repeat` duplicates descriptions, which would be matched only once, so each duplicate is replaced with random
 * sentences in its language. Returns the number of skills that have a description.
 */
export async function makeDescriptionsDistinct(environment) {
  const skills = new Library(environment.host).state.skills
    .filter((skill) => getSkillDocument(skill).description)
    .toSorted((a, b) => a.directoryName.length - b.directoryName.length || (a.directoryName < b.directoryName ? -1 : 1))
  const originals = [...new Set(skills.map((skill) => getSkillDocument(skill).description))]
  const [english, nonEnglish] = [true, false].map((expectsEnglish) =>
    originals.filter((description) => isEnglish(description) === expectsEnglish).flatMap(splitSentences),
  )
  const randomNumbers = await fc.sample(fc.noBias(fc.nat()), { numRuns: skills.length * 8, seed: 1 })
  const seenDescriptions = new Set()
  for (const skill of skills) {
    const { description, text } = getSkillDocument(skill)
    if (seenDescriptions.has(description)) {
      const sentencePool = isEnglish(description) ? english : nonEnglish
      const sampledNumbers = randomNumbers.splice(-Math.min(8, Math.max(2, splitSentences(description).length)))
      const recombined = sampledNumbers
        .map((randomNumber) => sentencePool[randomNumber % sentencePool.length])
        .join(' ')
      fs.writeFileSync(path.join(skill.path, 'SKILL.md'), setField(text, 'description', recombined.slice(0, 1024)))
    }
    seenDescriptions.add(description)
  }
  return skills.length
}

/** Indexing 10,000 skills takes minutes, so the vectors are cached between benchmark runs. */
export async function indexHome(environment, extraFiles = {}) {
  const cacheDirectory = path.join(VECTOR_CACHE_DIRECTORY, String(await makeDescriptionsDistinct(environment)))
  environment.write(extraFiles)
  const directory = path.join(environment.host.dataDir, 'cache', 'vectors-1')
  fs.mkdirSync(cacheDirectory, { recursive: true })
  fs.cpSync(cacheDirectory, directory, { recursive: true })
  const matcher = new Matcher(environment.host, { bundleDir })
  await matcher.indexSkills(new Library(environment.host).state.skills.map(getSkillDocument))
  await matcher.close()
  fs.rmSync(cacheDirectory, { recursive: true })
  fs.cpSync(directory, cacheDirectory, { recursive: true })
}
