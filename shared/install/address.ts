import { UserFacingError } from '../messages/message.ts'

export interface Repository {
  readonly owner: string
  readonly repo: string
}

/** One possible split of a URL into ref and path. Without `ref`, the default branch is used. */
export interface RefCandidate {
  readonly ref?: string
  /** A directory or file in the repository, or empty for its root. */
  readonly path: string
}

export interface RepositoryAddress extends Repository {
  /** A branch name may contain slashes, so only GitHub can determine where the ref ends and the path begins. */
  readonly refCandidates: readonly RefCandidate[]
  /** The skill names given in the address. */
  readonly skills: readonly string[]
}

export const OWNER_PATTERN = /^[a-z\d][\w-]{0,38}$/i
export const REPO_PATTERN = /^(?!\.{1,2}$)[\w.-]{1,100}$/
/** Each candidate costs one of the 60 requests per hour that GitHub allows. */
const MAX_REF_CANDIDATES = 5
const URL_PATTERN = /^(?:[a-z+]+:\/\/)?(?:[^/@]+@)?(?:www\.)?([a-z\d-]+(?:\.[a-z\d-]+)+)(?::\d+(?=\/))?[:/](.*)$/i

export const formatRepositoryName = ({ owner, repo }: Repository) => `${owner}/${repo}`

function decodeUrlComponent(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function getRefCandidates(segments: readonly string[]): RefCandidate[] {
  const names = segments[0] === 'refs' && /^(?:heads|tags)$/.test(segments[1] ?? '') ? segments.slice(2) : segments
  if (names.length === 0) return [{ path: '' }]
  return names
    .slice(0, MAX_REF_CANDIDATES)
    .map((_, i) => ({ ref: names.slice(0, i + 1).join('/'), path: names.slice(i + 1).join('/') }))
}

/** Parses the path after `owner/repo` on github.com. A page such as Issues resolves to the repository root. */
function parsePagePath([page, ...rest]: readonly string[], ref?: string): RefCandidate[] {
  const createRootCandidates = (names: readonly string[]) => [{ ref: names.join('/') || undefined, path: '' }]
  if (page === 'tree' || page === 'blob' || page === 'raw') return getRefCandidates(rest)
  if (page === 'commit') return createRootCandidates(rest.slice(0, 1))
  if (page === 'releases' && rest[0] === 'tag') return createRootCandidates(rest.slice(1))
  if (page === 'releases' && rest.includes('download')) throw new UserFacingError('add.releaseFile')
  if (page === 'archive')
    return createRootCandidates([rest.join('/').replace(/^refs\/(?:heads|tags)\/|\.(?:zip|tar\.gz)$/g, '')])
  return [{ ref, path: '' }]
}

/** Returns undefined if `input` is not an address. Throws for a host other than GitHub. */
export function parseRepositoryAddress(input: string): RepositoryAddress | undefined {
  if (/\s/.test(input)) return undefined
  const [location = '', fragment = ''] = input.replace(/^github:/i, '').split('#')
  const [, host, urlPath] = URL_PATTERN.exec(location) ?? []
  const site = host?.toLowerCase() ?? (/^(?:gitlab|bitbucket):|^[a-z]+:\/\//i.test(location) ? location : undefined)
  // In the shorthand form, a skill name follows an @.
  const [fullPath = '', skillName] = site ? (urlPath ?? '').split('?').slice(0, 1) : location.split('@')
  const [owner = '', repoName = '', ...rest] = decodeUrlComponent(fullPath).split('/').filter(Boolean)
  const repo = repoName.replace(/\.git$/i, '')
  if (site && !['github.com', 'raw.githubusercontent.com', 'skills.sh'].includes(site)) {
    throw new UserFacingError('add.otherSite', { site })
  }
  if (!OWNER_PATTERN.test(owner) || !REPO_PATTERN.test(repo) || fullPath.startsWith('/')) {
    if (site) throw new UserFacingError('add.notARepository')
    return undefined
  }
  if (rest.some((name) => name === '..' || name === '.')) throw new UserFacingError('add.notARepository')

  // In a web page URL the fragment is an anchor, such as #readme.
  const isPage = site !== undefined && repo === repoName
  const [ref, fragmentSkillName] = isPage
    ? []
    : fragment.split('@').map((part) => decodeUrlComponent(part) || undefined)
  const skills = [
    site === 'skills.sh' ? rest[0] : undefined,
    skillName && decodeUrlComponent(skillName),
    fragmentSkillName,
  ]
  const refCandidates =
    site === 'github.com'
      ? parsePagePath(rest, ref)
      : site === 'raw.githubusercontent.com'
        ? getRefCandidates(rest)
        : [{ ref, path: site ? '' : rest.join('/') }]
  return { owner, repo, refCandidates, skills: skills.flatMap((name) => name || []) }
}
