import os from 'node:os'
import manifest from '../../package.json' with { type: 'json' }
import type { AppServices } from '../services.ts'

const formatCounts = (names: readonly string[]) =>
  [...Map.groupBy(names, (name) => name)].map(([name, { length }]) => `${name} ${length}`).join(', ') || 'none'

/**
 * Text for a bug report, always in English. It contains only versions, counts and built-in ids: no user paths, keys,
 * names or text.
 */
export function formatDiagnostics(
  { host, getLibrary, getSettings, getMatcher }: AppServices,
  recentErrorIds: readonly string[],
): string {
  const { agents, skills, findings } = getLibrary().state
  return [
    `Skill Desk ${manifest.version}, Electron ${process.versions.electron}, Node ${process.versions.node}`,
    `System: ${host.platform} ${os.release()} ${process.arch}, language ${getSettings().language}`,
    `Agents: ${agents.map(({ id }) => id).join(', ') || 'none'}`,
    `Skills: ${skills.length} (${formatCounts(skills.map(({ locations }) => locations[0]?.root.kind ?? ''))})`,
    `Findings: ${formatCounts(findings.map(({ rule }) => rule))}`,
    `Matcher: ${getMatcher().status.kind}`,
    `Refused requests: ${formatCounts(recentErrorIds)}`,
  ].join('\n')
}
