import { createMessage } from '../../messages/message.ts'
import type { Fix, SkillRule } from '../rule.ts'
import { createUnusableReport } from './unusable.ts'

export const linkBroken: SkillRule = {
  id: 'link-broken',
  severity: 'error',
  needs: 'folder',
  description: 'The skill, or its SKILL.md, is a link to something that is gone, or a link that leads in a circle.',
  check(ruleContext) {
    const report = createUnusableReport(ruleContext, 'dangling-link', 'link-loop')
    if (!report) return undefined
    const { path, files, locations } = ruleContext.skill
    const isLinkItself =
      files.length === 0 && locations.every((location) => location.isLink && location.segments.length > 0)
    const removeLinkFix: Fix = { label: createMessage('check.fix.removeLink'), steps: [{ kind: 'remove-link', path }] }
    const isLoop = createUnusableReport(ruleContext, 'link-loop') !== undefined
    return {
      ...report,
      message: isLoop ? 'check.link-broken.loop' : undefined,
      choices: isLinkItself ? [removeLinkFix] : [],
    }
  },
}
