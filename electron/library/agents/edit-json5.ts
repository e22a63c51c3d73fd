import JSON5 from 'json5'

const TOKEN_PATTERN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|[^\s"'/{}[\]:,]+/g
const MASKED_TOKEN_PATTERN = /\/\*\0(\d+)\*\/"(?:[^"\\]|\\.)*"/g

function isJsonToken(token: string): boolean {
  try {
    JSON.parse(token)
    return true
  } catch {
    return false
  }
}

/**
 * Applies `edit`, which takes JSON with comments, to the JSON5 `text`. Each token that JSON lacks is masked as a string
 * behind a numbered comment, and restored afterwards. `edit` may replace and add values, but must remove none.
 */
export function editJson5(text: string, edit: (json: string) => string): string {
  const tokens: string[] = []
  const json = text.replace(TOKEN_PATTERN, (token) => {
    if (token.startsWith('/') || isJsonToken(token)) return token
    const value = /^["']/.test(token) ? JSON5.parse<string>(token) : token
    return `/*\0${tokens.push(token) - 1}*/${JSON.stringify(value)}`
  })
  return edit(json)
    .replace(MASKED_TOKEN_PATTERN, (_match, index: string) => tokens[Number(index)] ?? '')
    .replace(/\/\*\0\d+\*\//g, '')
}
