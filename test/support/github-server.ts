import { createHash } from 'node:crypto'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buildZipArchive } from './zip.ts'

const sendJson = (response, status, body, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))

const toPacketLine = (text) => `${(text.length + 4).toString(16).padStart(4, '0')}${text}`
const formatRefAdvertisement = (refs) =>
  [
    toPacketLine('# service=git-upload-pack\n'),
    '0000',
    toPacketLine(`${refs.get('main')} HEAD\0multi_ack symref=HEAD:refs/heads/main\n`),
    ...[...refs].map(([branch, sha]) => toPacketLine(`${sha} refs/heads/${branch}\n`)),
    '0000',
  ].join('')

/**
 * Starts a loopback mock of GitHub's documented REST API: a commit's SHA for `application/vnd.github.sha`, a redirect
 * to the archive, 404 for a private repository, 422 for an unknown ref, 409 for an empty repository and 403 over the
 * rate limit. It also serves the website's ref advertisement and archives, and the public directory's `/api/search`, in the format that the `skills` installer reads.
 */
export async function startMockGitHubServer() {
  const repositories = new Map<string, { refs: Map<string, string>; token?: string }>()
  const commits = new Map<string, object>()
  const requests: string[] = []
  const state = {
    remaining: 60,
    isWebsiteDown: false,
    breaksDownloads: false,
    stallsDownloads: false,
    directory: [] as any[],
  }

  function sendArchive(response, name, sha) {
    const rootDirectory = `${name.replace('/', '-')}-${sha.slice(0, 7)}`
    const files = Object.entries(commits.get(sha)!).map(([file, content]) => [`${rootDirectory}/${file}`, content])
    const zip = buildZipArchive([[`${rootDirectory}/`, ''], ...files])
    response.writeHead(200, { 'content-type': 'application/zip' })
    if (state.stallsDownloads) response.write(zip.subarray(0, 10))
    else if (state.breaksDownloads) response.write(zip.subarray(0, zip.length >> 1), () => response.destroy())
    else response.end(zip)
  }

  const server = http.createServer((request, response) => {
    const requestUrl = new URL(request.url!, url)
    requests.push(request.url!)
    const [kind, owner, repo, action, ...refSegments] = requestUrl.pathname.slice(1).split('/').map(decodeURIComponent)
    const name = `${owner}/${repo}`
    if (requestUrl.pathname === '/api/search') {
      const query = requestUrl.searchParams.get('q')!
      return sendJson(response, 200, { query, skills: state.directory.filter((skill) => skill.name.includes(query)) })
    }
    if (kind === 'codeload') return sendArchive(response, name, action)
    const websiteMatch = /^\/(.+?)(?:\.git\/info\/refs|\/archive\/(\w+)\.zip)$/.exec(requestUrl.pathname)
    if (websiteMatch) {
      const [, websiteName, sha] = websiteMatch
      const publicRepository = repositories.get(websiteName)
      if (state.isWebsiteDown) return response.writeHead(503).end()
      if (!publicRepository || publicRepository.token) return response.writeHead(401).end()
      return sha
        ? response.writeHead(302, { location: `${url}/codeload/${websiteName}/${sha}` }).end()
        : response.end(formatRefAdvertisement(publicRepository.refs))
    }
    if (!request.headers['user-agent']) return sendJson(response, 403, { message: 'Missing User-Agent' })
    if (state.remaining-- <= 0) {
      const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.floor(Date.now() / 1000) + 25 * 60 }
      return sendJson(response, 403, { message: 'API rate limit exceeded' }, headers)
    }
    const sendNotFound = () => sendJson(response, 404, { message: 'Not Found' })
    if (kind === 'users') {
      return [...repositories.keys()].some((repositoryName) => repositoryName.startsWith(`${owner}/`))
        ? sendJson(response, 200, {})
        : sendNotFound()
    }
    const repository = repositories.get(name)
    if (!repository || (repository.token && request.headers.authorization !== `Bearer ${repository.token}`))
      return sendNotFound()
    if (!action) return sendJson(response, 200, { full_name: name })
    if (repository.refs.size === 0) return sendJson(response, 409, { message: 'Git Repository is empty.' })
    const ref = refSegments.join('/')
    const sha = repository.refs.get(ref === 'HEAD' ? 'main' : ref) ?? (commits.has(ref) ? ref : undefined)
    if (action === 'zipball') {
      return sha ? response.writeHead(302, { location: `${url}/codeload/${name}/${sha}` }).end() : sendNotFound()
    }
    if (!sha) return sendJson(response, 422, { message: `No commit found for SHA: ${ref}` })
    return request.headers.accept === 'application/vnd.github.sha'
      ? response.end(sha)
      : sendJson(response, 200, { sha })
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  return {
    state,
    requests,
    env: { SKILLDESK_GITHUB_URL: url, SKILLDESK_DIRECTORY_URL: url },
    /**
     * Commits `tree`, in the format of `buildZipArchive`. Without `tree`, the repository is empty. `token` makes it
     * private.
     */
    push(name, tree?, { branch = 'main', token = undefined as string | undefined } = {}) {
      const repository = repositories.get(name) ?? { refs: new Map(), token }
      repositories.set(name, repository)
      const sha = createHash('sha1').update(String(commits.size)).digest('hex')
      commits.set(sha, tree)
      if (tree) repository.refs.set(branch, sha)
      return sha
    },
    close: () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()),
  }
}
