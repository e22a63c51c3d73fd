import { formatRepositoryName, type RefCandidate, type Repository } from '../../../shared/install/address.ts'
import { REPOSITORY_LIMITS } from '../../../shared/install/limits.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import {
  resolveBaseUrl,
  sendGetRequest,
  type HttpClient,
  type HttpResponse,
  type HttpRequestOptions,
} from '../../platform/http.ts'
import { findAdvertisedCommit } from './git-refs.ts'
import { resolveRepositoryLinks } from './repository-links.ts'
import { openZip, type SourceEntry } from './zip.ts'

const SERVICE_NAME = 'GitHub'
const DOWNLOAD_TIMEOUT_MS = 600_000

const getGitHubApiUrl = (env: HttpClient['env']) => resolveBaseUrl(env.SKILLDESK_GITHUB_URL, 'https://api.github.com')

function requestGitHub(
  httpClient: HttpClient,
  route: string,
  { headers, ...request }: Partial<HttpRequestOptions> = {},
): Promise<HttpResponse> {
  const token = httpClient.env.SKILLDESK_GITHUB_TOKEN?.trim()
  return sendGetRequest(httpClient, `${getGitHubApiUrl(httpClient.env)}/${route}`, {
    ...request,
    site: SERVICE_NAME,
    headers: { accept: 'application/vnd.github+json', ...headers, ...(token && { authorization: `Bearer ${token}` }) },
  })
}

/** Requests a public repository from the website, which the API's rate limit does not cover. Sends no token. */
async function requestWebsite(
  httpClient: HttpClient,
  route: string,
  request: Partial<HttpRequestOptions> = {},
): Promise<HttpResponse | undefined> {
  const baseUrl = resolveBaseUrl(httpClient.env.SKILLDESK_GITHUB_URL, 'https://github.com')
  try {
    const response = await sendGetRequest(httpClient, `${baseUrl}/${route}`, { ...request, site: SERVICE_NAME })
    return response.status === 200 ? response : undefined
  } catch (error) {
    // The caller reports the rate limit instead.
    if (httpClient.signal?.aborted) throw error
    return undefined
  }
}

/** Returns undefined when the response is not a rate limit error. */
function getRateLimitWaitMinutes({ status, headers, body }: HttpResponse): number | undefined {
  if (status !== 403 && status !== 429) return undefined
  const isQuotaExhausted = headers.get('x-ratelimit-remaining') === '0'
  if (status === 403 && !isQuotaExhausted && !headers.has('retry-after') && !body.includes('rate limit'))
    return undefined
  const secondsUntilReset = isQuotaExhausted ? Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000 : 0
  return Math.max(1, Math.ceil((Number(headers.get('retry-after')) || secondsUntilReset || 0) / 60))
}

function createResponseError(response: HttpResponse, repository: Repository): UserFacingError {
  const name = formatRepositoryName(repository)
  const waitMinutes = getRateLimitWaitMinutes(response)
  if (waitMinutes !== undefined) return new UserFacingError('github.rateLimited', { count: waitMinutes })
  if (response.status === 401) return new UserFacingError('github.badToken')
  if (response.status === 403 || response.status === 451) return new UserFacingError('github.forbidden', { name })
  if (response.status === 409) return new UserFacingError('github.empty', { name })
  return new UserFacingError('web.failed', { site: SERVICE_NAME, status: response.status })
}

/** GitHub also returns 404 for a private repository. The cause is certain only when the owner does not exist either. */
async function requireRepository(httpClient: HttpClient, repository: Repository): Promise<void> {
  const name = formatRepositoryName(repository)
  const response = await requestGitHub(httpClient, `repos/${name}`)
  if (response.status === 200) return
  if (response.status !== 404) throw createResponseError(response, repository)
  const { status } = await requestGitHub(httpClient, `users/${repository.owner}`)
  throw new UserFacingError(status === 404 ? 'github.missing' : 'github.private', { name, owner: repository.owner })
}

/** Returns the first of `refCandidates` whose branch, tag or commit exists. */
export async function resolveCommit(
  httpClient: HttpClient,
  repository: Repository,
  refCandidates: readonly RefCandidate[],
): Promise<RefCandidate & { commit: string }> {
  const name = formatRepositoryName(repository)
  let isKnownToExist = false
  const validCandidates = refCandidates.filter(({ ref }) => !ref?.includes('..'))
  for (const refCandidate of validCandidates) {
    const ref = (refCandidate.ref ?? 'HEAD').split('/').map(encodeURIComponent).join('/')
    const response = await requestGitHub(httpClient, `repos/${name}/commits/${ref}`, {
      headers: { accept: 'application/vnd.github.sha' },
    })
    if (response.status === 200) {
      const commit = response.body.toString().trim()
      // A captive portal also returns 200.
      if (!/^[0-9a-f]{40,64}$/.test(commit)) throw new UserFacingError('web.strangeReply', { site: SERVICE_NAME })
      return { ...refCandidate, commit }
    }
    if (getRateLimitWaitMinutes(response) !== undefined) {
      const advertisement = await requestWebsite(httpClient, `${name}.git/info/refs?service=git-upload-pack`)
      const resolvedRef = advertisement && findAdvertisedCommit(advertisement.body.toString(), validCandidates)
      if (resolvedRef) return resolvedRef
    }
    if (response.status !== 404 && response.status !== 422) throw createResponseError(response, repository)
    if (response.status === 404 && !isKnownToExist) await requireRepository(httpClient, repository)
    isKnownToExist = true
  }
  throw new UserFacingError('github.noBranch', { name, ref: refCandidates[0]?.ref ?? 'HEAD' })
}

/** Downloads the files of `commit` as one archive. */
export async function downloadCommit(
  httpClient: HttpClient,
  repository: Repository,
  commit: string,
): Promise<SourceEntry[]> {
  const name = formatRepositoryName(repository)
  const limits = REPOSITORY_LIMITS
  const request = { maxBytes: limits.archiveBytes, timeoutMs: DOWNLOAD_TIMEOUT_MS }
  let response = await requestGitHub(httpClient, `repos/${name}/zipball/${commit}`, request)
  if (getRateLimitWaitMinutes(response) !== undefined)
    response = (await requestWebsite(httpClient, `${name}/archive/${commit}.zip`, request)) ?? response
  if (response.status !== 200) throw createResponseError(response, repository)
  // All entries are in one top-level directory that is named after the commit.
  const entries = (await openZip(response.body, { name, limits, allowsLinks: true, isSource: true })).map((entry) => ({
    ...entry,
    // Git records only the executable bit.
    mode: undefined,
    path: entry.path.slice(entry.path.indexOf('/') + 1),
  }))
  return resolveRepositoryLinks(entries)
}
