// Fits the pair classifiers, prints their cross-validation results, and writes shared/matching/pair-coefficients.ts.
// Usage: node build/train-pair-classifier.ts CLONES_DIRECTORY. The embedding models come from `npm run build`.
import fs from 'node:fs'
import path from 'node:path'
import { Indexer } from '../electron/matching/indexer.ts'
import { EMBEDDING_MODELS } from '../shared/matching/indexed-text.ts'
import { isPairFlagged, type FeatureName, type PairClassifier } from '../shared/matching/pair-classifier.ts'
import { SkillProfile } from '../shared/matching/profile.ts'
import { createExamples, SAMPLE_SIZES, type PairExample } from './pair-classifier/examples.ts'
import { readLabelledLibraries, readShortSkillLibrary } from './pair-classifier/libraries.ts'
import {
  computeLogit,
  findBestThreshold,
  fitLogisticRegression,
  type TrainingRow,
} from './pair-classifier/logistic-regression.ts'

const L2_PENALTY = 0.3
/** One library represents all short descriptions, against twelve with long ones. */
const SHORT_SKILL_CONFLICT_WEIGHT = 3
/** A small library has few pairs and so few false positives, which makes recall worth more there. */
const SUBSET_CONFLICT_WEIGHTS: Record<number, number> = { 3: 3, 8: 2, 20: 1.5 }
/** Without embeddings, the length features would learn to flag short claims that share no terms. */
const SEMANTIC_ONLY_FEATURE = /^(?:semantic|brevity$|claimLength$|lexicalShortClaim$)/
const REPOSITORY_GROUP_COUNT = 5
const IDLE_TIMEOUT_MS = 30_000
const ROOT_DIRECTORY = path.dirname(import.meta.dirname)

type Row = PairExample & TrainingRow

const [clonesDirectory] = process.argv.slice(2)
if (!clonesDirectory) throw new Error('Missing argument CLONES_DIRECTORY. See docs/matching.md.')
const publicLibraries = readLabelledLibraries(clonesDirectory)
const libraries = [...publicLibraries, readShortSkillLibrary()]

async function embedProfiles(profiles: readonly SkillProfile[]): Promise<void> {
  const dataDirectory = path.join(ROOT_DIRECTORY, '.cache', 'pair-classifier')
  const indexer = new Indexer(dataDirectory, path.join(ROOT_DIRECTORY, 'dist'), IDLE_TIMEOUT_MS, () => {})
  const texts = profiles.flatMap((profile) => profile.indexedTexts)
  const models = texts.every(({ isEnglish }) => isEnglish) ? (['english'] as const) : EMBEDDING_MODELS
  const isEmbedded = await indexer.embedTexts(texts, models, { waitForCompletion: true })
  await indexer.close()
  if (!isEmbedded) throw new Error('The embedding models in dist/ are missing or failed to load. Run `npm run build`.')
}

const computeSampleWeight = ({ repositories, isConflict, sampleSize = 0 }: PairExample) =>
  isConflict
    ? (repositories.length > 0 ? 1 : SHORT_SKILL_CONFLICT_WEIGHT) * (SUBSET_CONFLICT_WEIGHTS[sampleSize] ?? 1)
    : 1

function fitModel(rows: readonly Row[]) {
  const trainingRows = rows.filter(({ isDecidedByRule }) => !isDecidedByRule)
  const weights = fitLogisticRegression(trainingRows, L2_PENALTY)
  const publicRows = trainingRows.filter(({ repositories, sampleSize }) => repositories.length > 0 && !sampleSize)
  return { weights, thresholdLogit: findBestThreshold(publicRows, weights) }
}

/** Flags each pair with weights and a threshold that were fitted without either skill's repository. */
function findHeldOutFlaggedRows(rows: readonly Row[]): Row[] {
  const skills = publicLibraries.flatMap((library) => library.skills)
  const groupByRepository = new Map(
    [...Map.groupBy(skills, ({ repository }) => repository)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([repository], i) => [repository, i % REPOSITORY_GROUP_COUNT]),
  )
  const getGroups = ({ repositories }: Row) => repositories.map((name) => groupByRepository.get(name) as number)
  const publicRows = rows.filter(({ repositories }) => repositories.length > 0)
  const folds = Map.groupBy(publicRows, (row) => `${Math.min(...getGroups(row))} ${Math.max(...getGroups(row))}`)
  return [...folds.values()].flatMap((testRows) => {
    const heldOutGroups = getGroups(testRows[0] as Row)
    const trainingRows = rows.filter((row) => !getGroups(row).some((group) => heldOutGroups.includes(group)))
    const { weights, thresholdLogit } = fitModel(trainingRows)
    return testRows.filter(({ profiles, inputs }) =>
      isPairFlagged(...profiles, computeLogit(weights, inputs) - thresholdLogit),
    )
  })
}

function computeMetrics(flaggedRows: readonly Row[], conflictCount: number) {
  const truePositives = flaggedRows.filter(({ isConflict }) => isConflict).length
  const f1 = Number(((2 * truePositives) / (flaggedRows.length + conflictCount)).toFixed(3))
  return { conflicts: conflictCount, truePositives, falsePositives: flaggedRows.length - truePositives, f1 }
}

function printCrossValidation(rows: readonly Row[]): void {
  const flaggedRows = findHeldOutFlaggedRows(rows)
  const wholeLibraryRows = flaggedRows.filter(({ sampleSize }) => sampleSize === undefined)
  const table: Record<string, ReturnType<typeof computeMetrics>> = {}
  // The labels give the conflict count, so a conflict that was not retrieved counts as a false negative.
  for (const { name, conflicts } of publicLibraries)
    table[name] = computeMetrics(
      wholeLibraryRows.filter(({ libraryName }) => libraryName === name),
      conflicts.size,
    )
  table.pooled = computeMetrics(
    wholeLibraryRows,
    publicLibraries.reduce((sum, { conflicts }) => sum + conflicts.size, 0),
  )
  for (const size of SAMPLE_SIZES) {
    const isInSample = ({ sampleSize, repositories }: Row) => sampleSize === size && repositories.length > 0
    const conflictCount = rows.filter((row) => isInSample(row) && row.isConflict).length
    table[`subsets of ${size}`] = computeMetrics(flaggedRows.filter(isInSample), conflictCount)
  }
  console.table(table)
}

async function trainClassifier(kind: 'semantic' | 'lexical'): Promise<PairClassifier> {
  const examples: PairExample[][] = []
  for (const library of libraries) {
    const profiles = library.skills.map((skill) => new SkillProfile(skill))
    if (kind === 'semantic') await embedProfiles(profiles)
    examples.push(createExamples(library, profiles))
  }
  const featureNames = (Object.keys(examples[0]?.[0]?.features ?? {}) as FeatureName[]).filter(
    (name) => kind === 'semantic' || !SEMANTIC_ONLY_FEATURE.test(name),
  )
  const rows = examples.flat().map((example) => ({
    ...example,
    inputs: Float64Array.from([1, ...featureNames.map((name) => example.features[name] as number)]),
    isPositive: example.isConflict,
    // A paraphrase without shared terms is noise to the lexical classifier.
    sampleWeight:
      kind === 'lexical' && example.isConflict && example.repositories.length === 0
        ? Number(example.features.lexicalText !== 0)
        : computeSampleWeight(example),
  }))
  console.log(`The ${kind} classifier, on held-out repositories:`)
  printCrossValidation(rows)
  const { weights, thresholdLogit } = fitModel(rows)
  const roundValue = (value = 0) => Number(value.toFixed(3))
  return {
    intercept: roundValue(weights[0]),
    weights: Object.fromEntries(featureNames.map((name, i) => [name, roundValue(weights[i + 1])])),
    thresholdLogit: roundValue(thresholdLogit),
  }
}

const classifiers = { semantic: await trainClassifier('semantic'), lexical: await trainClassifier('lexical') }
fs.writeFileSync(
  path.join(ROOT_DIRECTORY, 'shared', 'matching', 'pair-coefficients.ts'),
  `// Generated by build/train-pair-classifier.ts. Do not edit.
import type { PairClassifier } from './pair-classifier.ts'

export const PAIR_CLASSIFIERS: Record<'semantic' | 'lexical', PairClassifier> = ${JSON.stringify(classifiers, null, 2)}
`,
)
