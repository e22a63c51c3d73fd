import { computeWeightedLength } from '../description/wording.ts'
import type { SkillRule } from '../rule.ts'
import { getSupportingFiles } from '../texts.ts'

const MIN_WEIGHTED_LENGTH = 120

export const tooFewSteps: SkillRule = {
  id: 'too-few-steps',
  severity: 'tip',
  needs: 'fields',
  description: 'The instructions are a sentence or two, with fewer than three steps and no other file to turn to.',
  check({ skill, doc: { body } }) {
    if (body.length > 4 * MIN_WEIGHTED_LENGTH || !/\S/.test(body)) return undefined
    const stepCount = body.match(/^[ \t]*(?:[-*+] |\d+[.、)])/gm)?.length ?? 0
    const referencesFile = getSupportingFiles(skill).some((file) => body.includes(file))
    return stepCount < 3 &&
      !referencesFile &&
      computeWeightedLength(body.replace(/^#.*/gm, '').trim()) < MIN_WEIGHTED_LENGTH
      ? {}
      : undefined
  },
}
