import path from 'node:path'
import { protocol } from 'electron'

const SCHEME = 'skilldesk'
export const PAGE_URL = `${SCHEME}://app/index.html`

// CodeMirror and React Aria need inline styles. Scripts, images and connections from other origins are blocked.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const MIME_TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

/** The renderer bundle is one flat directory, so only the base name of the URL is used. */
export function servePages(): void {
  // `protocol.handle` would load Node's fetch and stream every byte through JavaScript, which costs 10% of startup
  // time. Its successor for files, `registerSource`, is not in Electron 41.
  protocol.registerFileProtocol(SCHEME, ({ url }, respond) => {
    const name = path.basename(new URL(url).pathname)
    const headers = {
      'content-type': `${MIME_TYPES[path.extname(name)]}; charset=utf-8`,
      'content-security-policy': CONTENT_SECURITY_POLICY,
    }
    respond({ path: path.join(import.meta.dirname, 'renderer', name), headers })
  })
}
