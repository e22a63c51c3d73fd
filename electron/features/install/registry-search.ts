import * as z from 'zod'
import { OWNER_PATTERN, REPO_PATTERN } from '../../../shared/install/address.ts'
import type { RegistrySearchResult } from '../../../shared/ipc/install.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { resolveBaseUrl, sendGetRequest, type HttpClient } from '../../platform/http.ts'

const REGISTRY_HOST = 'skills.sh'
const MAX_RESULTS = 30

const responseSchema = z.object({
  skills: z.array(z.object({ name: z.string(), source: z.string().nullish(), installs: z.number().nullish() })),
})

function parseSearchResponse(body: Buffer) {
  try {
    return responseSchema.parse(JSON.parse(body.toString())).skills
  } catch {
    throw new UserFacingError('web.strangeReply', { site: REGISTRY_HOST })
  }
}

/** Queries the registry that `skills find` uses. Returns only skills hosted on GitHub, by install count descending. */
export async function searchSkillRegistry(httpClient: HttpClient, query: string): Promise<RegistrySearchResult[]> {
  const searchParams = new URLSearchParams({ q: query, limit: String(MAX_RESULTS) })
  const url = `${resolveBaseUrl(httpClient.env.SKILLDESK_DIRECTORY_URL, `https://${REGISTRY_HOST}`)}/api/search?${searchParams.toString()}`
  const { status, body } = await sendGetRequest(httpClient, url, { site: REGISTRY_HOST })
  if (status !== 200)
    throw new UserFacingError(status === 429 ? 'web.busy' : 'web.failed', { site: REGISTRY_HOST, status })
  return parseSearchResponse(body)
    .flatMap(({ name, source, installs }) => {
      const [owner = '', repo = '', extraSegment] = source?.split('/') ?? []
      if (!OWNER_PATTERN.test(owner) || !REPO_PATTERN.test(repo) || extraSegment !== undefined) return []
      return { name, repository: `${owner}/${repo}`, installs: installs ?? 0 }
    })
    .sort((a, b) => b.installs - a.installs)
    .slice(0, MAX_RESULTS)
}
