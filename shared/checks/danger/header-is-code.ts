import { isExecutableFrontMatter } from '../../skill/document.ts'
import type { SkillRule } from '../rule.ts'

export const headerIsCode: SkillRule = {
  id: 'header-is-code',
  severity: 'error',
  needs: 'file',
  description:
    'The front matter opens with `---js`, which OpenCode runs as a program. It is never run or worked out here.',
  check({ doc }) {
    const problem = doc.problems.find(isExecutableFrontMatter)
    return problem && { range: problem, agents: ['opencode'] }
  },
}
