import { isFrontMatterTooLong } from '../../skill/front-matter.ts'
import { MAX_FRONT_MATTER_CHARACTERS } from '../../skill/yaml.ts'
import type { SkillRule } from '../rule.ts'

export const headerTooComplex: SkillRule = {
  id: 'header-too-complex',
  severity: 'error',
  needs: 'text',
  description:
    'The front matter is an alias bomb, refers to itself, is nested absurdly deep or is over 100,000 characters long. It is never expanded.',
  check({ doc }) {
    const problem = doc.problems.find(({ kind }) => kind === 'header-too-complex')
    if (!problem || !doc.frontMatterSpan || !isFrontMatterTooLong(doc.frontMatterSpan))
      return problem && { range: problem }
    return {
      range: problem,
      message: 'check.header-too-complex.long',
      values: { limit: MAX_FRONT_MATTER_CHARACTERS.toLocaleString('en') },
    }
  },
}
