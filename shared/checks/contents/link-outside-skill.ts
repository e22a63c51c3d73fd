import { memoize } from '../../memoize.ts'
import { getSkillDocument, type SkillDocument } from '../../skill/document.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { isLinkOutsideCode, getLinePrefix, getFileLinks } from './links.ts'

const getOutsideLinks = memoize((doc: SkillDocument) =>
  doc.body.includes('](../')
    ? getFileLinks(doc).filter((link) => link.path.startsWith('../') && isLinkOutsideCode(doc, link))
    : [],
)

/** A library rule, because files outside a skill can change while the skill itself is unchanged. */
export const linkOutsideSkill: LibraryRule = {
  id: 'link-outside-skill',
  severity: 'warning',
  impact: 'execution',
  needs: 'library',
  description:
    'A `../` link leads to nothing, as when one skill is copied out of a collection. A tip unless the agent must read it.',
  check: ({ skills, files }) =>
    skills.flatMap((skill): LibraryReport[] => {
      const doc = getSkillDocument(skill)
      if (getOutsideLinks(doc).length === 0) return []
      const missingPaths = new Set(
        [...new Set(getOutsideLinks(doc).map(({ path }) => path))].filter((path) => !files.exists(skill, path)),
      )
      const brokenLinks = getOutsideLinks(doc).filter(({ path }) => missingPaths.has(path))
      const requiredLink = brokenLinks.find(({ from }) =>
        /\b(?:must|first|required)\b|必须|先|前置/i.test(getLinePrefix(doc.text, from).slice(-80)),
      )
      const reportedLink = requiredLink ?? brokenLinks[0]
      if (!reportedLink) return []
      const paths = [...new Set([reportedLink, ...brokenLinks].map(({ path }) => path))]
      return [
        {
          skills: [skill],
          severity: requiredLink ? undefined : 'tip',
          cause: reportedLink.path,
          values: { files: formatTruncatedList(paths) },
          range: reportedLink,
        },
      ]
    }),
}
