import { decodeBytes } from '../skill/decode.ts'

/** Starts with `../`. A variable such as `${SKILL_DIR}/` may precede it, and so may the punctuation of prose. */
const PARENT_PATH = /(?<![./\\])[/\\]?(\.\.[/\\][^\s"'`()<>[\]{}|*,;，。、；：（）「」“”]{1,300})/g
/** Only a delimited path can hold spaces. */
const DELIMITED_PARENT_PATH = /(?<=[("'`<])(\.\.[/\\][^\n"'`()<>]{1,300})(?=[)"'`>])/g
const SIBLING_PATH = /(?:\]\(<?|(?<![.\w])(?=\.\/))([^\s"'`()<>:]{1,300})/g

function listPathVariants(token: string): string[] {
  const path = token.replaceAll('\\', '/').replace(/[#?].*/, '')
  const variants = [path, path.replace(/[.:!_~]+$/, ''), /^.*\.[a-z\d]{1,8}/i.exec(path)?.[0] ?? path]
  try {
    return [...variants, decodeURIComponent(path)]
  } catch {
    return variants
  }
}

/**
 * Returns candidates for the `../` paths that a file mentions; with `includesSiblings`, also its Markdown links and
 * `./` paths. The caller filters them by existence.
 */
export function findRelativePaths(bytes: Uint8Array, includesSiblings: boolean): string[] {
  const { text } = decodeBytes(bytes.subarray())
  const patterns = [
    ...(/\.\.[/\\]/.test(text) ? [PARENT_PATH, DELIMITED_PARENT_PATH] : []),
    ...(includesSiblings ? [SIBLING_PATH] : []),
  ]
  const tokens = new Set(patterns.flatMap((pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? '')))
  return [...new Set([...tokens].flatMap(listPathVariants))].filter((path) => path !== '' && !path.startsWith('/'))
}

/**
 * Replaces the leading `../` segments of each path in `text` for which `getPrefix` returns a value. The rest of the
 * path keeps its spelling. `getPrefix` receives the candidates that `findRelativePaths` would return.
 */
export function replaceParentPaths(text: string, getPrefix: (path: string) => string | undefined): string {
  const replacePath = (match: string, token: string) => {
    const prefix = listPathVariants(token).map(getPrefix).find(Boolean)
    return prefix ? match.slice(0, -token.length) + token.replace(/^(?:\.\.[/\\])+/, () => prefix) : match
  }
  const pattern = new RegExp(`${DELIMITED_PARENT_PATH.source}|${PARENT_PATH.source}`, 'g')
  return text.replace(pattern, (match, delimitedToken?: string, token?: string) => {
    const result = replacePath(match, delimitedToken ?? token ?? '')
    // Delimited text may be a command with arguments, not one path with spaces.
    return delimitedToken && result === match ? match.replace(PARENT_PATH, replacePath) : result
  })
}

/** Hidden directories contain settings and credentials, so a reference never causes their files to be included. */
export const hasHiddenSegment = (relativePath: string) => /(?:^|[/\\])\.(?!\.(?:[/\\]|$))[^/\\]/.test(relativePath)
