import { hasOppositeDirections } from './direction.ts'
import { computeExclusionEffect } from './exclusions.ts'
import type { PairFeatures, RankFeatures } from './pair-features.ts'
import { isSameDescription, type SkillProfile } from './profile.ts'

export type FeatureName = keyof PairFeatures | keyof RankFeatures
export type FeatureValues = Readonly<Partial<Record<FeatureName, number>>>

/** A logistic regression. `npm run train:pairs` fits it. */
export interface PairClassifier {
  readonly intercept: number
  readonly weights: FeatureValues
  /** The log-odds at which the training data has its best F1. */
  readonly thresholdLogit: number
}

export function computeWeightedSum({ weights }: PairClassifier, features: FeatureValues): number {
  let sum = 0
  for (const name in features) sum += (weights[name as FeatureName] ?? 0) * (features[name as FeatureName] as number)
  return sum
}

/** Divides the margin before `overlapFactor` applies, so that an exclusion can outweigh a large margin. */
const EXCLUSION_TEMPERATURE = 2

/** Applies the rules that take precedence over the classifier. `margin` is the log-odds above its threshold. */
export function isPairFlagged(a: SkillProfile, b: SkillProfile, margin: number): boolean {
  if (isSameDescription(a, b) || a.nameKeys[0] === b.nameKeys[0]) return true
  if (margin < 0 || hasOppositeDirections(a, b)) return false
  const { overlapFactor, isNamed } = computeExclusionEffect(a, b)
  return !isNamed && overlapFactor / (1 + Math.exp(-margin / EXCLUSION_TEMPERATURE)) >= 0.5
}
