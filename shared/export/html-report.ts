import type { Severity } from '../checks/finding.ts'
import type { Translate } from '../messages/translator.ts'
import { maskSecrets } from '../secrets/mask.ts'

export interface HtmlReportData {
  readonly date: Date
  readonly skills: readonly { name: string; description: string; agents: readonly string[]; worstSeverity?: Severity }[]
  readonly findings: readonly { severity: Severity; names: string; title: string; message: string; advice: string }[]
  readonly overlaps: readonly {
    sides: readonly { name: string; description: string }[]
    kind: string
    request: string
  }[]
  /** The reason that the overlaps may be less accurate than usual. */
  readonly caveat?: string
}

export interface HtmlReportOptions {
  readonly t: Translate
  /** The path variants of the home directory. */
  readonly homeDirectories: readonly string[]
}

const STYLESHEET = `
:root{color-scheme:light dark;--muted:light-dark(#5c5f6b,#a4a8b4);--line:light-dark(#e3e3e8,#383a42)}
body{max-width:920px;margin:40px auto;padding:0 24px;font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1,h3,p{margin:0}h2{margin:36px 0 8px;font-size:18px}h3{font-size:15px}
article{margin:8px 0;padding:12px 16px;border:1px solid var(--line);border-radius:10px;break-inside:avoid}
article p{margin-top:4px}.sides{display:grid;grid-template-columns:1fr 1fr;gap:16px;margin-top:8px}
table{width:100%;border-collapse:collapse;table-layout:fixed}th:first-child{width:58%}
th,td{padding:8px 12px 8px 0;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}
.muted{color:var(--muted)}.error{color:light-dark(#b92a2a,#ff9a94)}.warning{color:light-dark(#8a5600,#f0bd5e)}
.fine{color:light-dark(#1a7142,#6fd39b)}`
const CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
const STATUS_ICONS = { error: '✕', warning: '⚠', fine: '✓' }
/** A skill's text can contain its author's home directory. */
const HOME_PATH_PATTERN = /(?:\b[A-Z]:)?[\\/]{1,2}(?:Users|home)[\\/]{1,2}[^\s\\/"'”]{1,64}/gi

class SafeHtml {
  readonly html: string

  constructor(html: string) {
    this.html = html
  }
}
type TemplateValue = string | SafeHtml | readonly SafeHtml[] | undefined

function createHtmlTemplateTag(homeDirectories: readonly string[]) {
  const homePathVariants = homeDirectories
    .filter((home) => home.length > 1)
    .flatMap((home) => [home, home.replaceAll('\\', '/')])
  // Cached, because a description is repeated for each overlap of its skill.
  const sanitizedCache = new Map<string, string>()
  function sanitizeText(text: string): string {
    const sanitizedText =
      sanitizedCache.get(text) ??
      maskSecrets(
        homePathVariants.reduce((result, home) => result.replaceAll(home, '~'), text).replace(HOME_PATH_PATTERN, '~'),
      )
    sanitizedCache.set(text, sanitizedText)
    return sanitizedText
  }
  const renderValue = (value: TemplateValue = ''): string => {
    if (typeof value === 'string')
      return sanitizeText(value).replace(/[&<>"'\u202A-\u202E\u2066-\u2069]/g, escapeCharacter)
    return value instanceof SafeHtml ? value.html : value.map(renderValue).join('\n')
  }
  return (strings: TemplateStringsArray, ...values: TemplateValue[]) =>
    new SafeHtml(strings.map((literal, index) => literal + renderValue(values[index])).join(''))
}

/** Bidirectional control characters are removed, because they would reorder the surrounding text. */
const escapeCharacter = (character: string) => (character > '~' ? '' : `&#${character.charCodeAt(0)};`)

/**
 * Renders one page with no scripts or external resources. All text is escaped, with secrets masked and home directories
 * replaced. Yields chunks, because the report of a large library is tens of megabytes.
 */
export function* renderHtmlReport(
  { date, skills, findings, overlaps, caveat }: HtmlReportData,
  { t, homeDirectories }: HtmlReportOptions,
): Generator<string> {
  const renderTemplate = createHtmlTemplateTag(homeDirectories)
  const language = t('report.locale')
  const renderStatus = (worstSeverity?: Severity) => {
    const level = worstSeverity === 'error' || worstSeverity === 'warning' ? worstSeverity : 'fine'
    return renderTemplate`<span class="${level}">${STATUS_ICONS[level]} ${t(`status.${level}`)}</span>`
  }
  const emptyStateHtml = renderTemplate`<p class="muted">${t('report.none')}</p>`.html
  const summary = t('report.summary', {
    date: date.toLocaleDateString(language, { dateStyle: 'long' }),
    skills: skills.length,
    findings: findings.length,
    overlaps: overlaps.length,
  })
  yield renderTemplate`<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<title>${t('report.title')}</title><style>${new SafeHtml(STYLESHEET)}</style></head><body>
<h1>${t('report.title')}</h1><p class="muted">${summary}</p>
<h2>${t('screen.inbox')}</h2>`.html
  if (findings.length === 0) yield emptyStateHtml
  for (const { severity, names, title, message, advice } of findings) {
    yield renderTemplate`<article><h3>${renderStatus(severity)} · ${title}</h3>
<p><strong>${names}</strong></p><p>${message}</p><p class="muted">${advice}</p></article>\n`.html
  }

  yield renderTemplate`<h2>${t('report.overlaps')}</h2><p class="muted">${t('report.estimated')} ${caveat}</p>`.html
  if (overlaps.length === 0) yield emptyStateHtml
  for (const { sides, kind, request } of overlaps) {
    yield renderTemplate`<article><h3>${kind}</h3>
<p>${request && t('report.request', { request })}</p><div class="sides">
${sides.map(({ name, description }) => renderTemplate`<div><strong>${name}</strong><p class="muted">${description}</p></div>`)}
</div></article>\n`.html
  }

  yield renderTemplate`<h2>${t('screen.skills')}</h2><table><thead><tr><th>${t('grid.skill')}</th><th>${t('report.health')}</th>
<th>${t('screen.agents')}</th></tr></thead><tbody>`.html
  for (const { name, description, agents, worstSeverity } of skills) {
    yield renderTemplate`<tr><td><strong>${name}</strong><p class="muted">${description}</p></td>
<td>${renderStatus(worstSeverity)}</td><td>${agents.join(', ') || '–'}</td></tr>\n`.html
  }
  yield '</tbody></table>\n</body></html>\n'
}
