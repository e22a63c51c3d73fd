import * as z from 'zod'
import { maskSecrets } from '../../shared/secrets/mask.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../../shared/skill/limits.ts'
import type { RoutingService } from '../features/routing/routing-service.ts'

export const searchResultSchema = z.object({
  results: z.array(z.object({ name: z.string(), path: z.string(), description: z.string(), score: z.number() })),
  pick: z.string().nullable(),
})

export function serializeSearchResult({
  ranked,
  pick,
}: Awaited<ReturnType<RoutingService['searchSkills']>>): z.infer<typeof searchResultSchema> {
  const results = ranked.map(({ skill: { name, path, description }, score }) => ({
    name: maskSecrets(name),
    path,
    description: maskSecrets(description).slice(0, MAX_DESCRIPTION_CHARACTERS),
    score: Number(score.toFixed(2)),
  }))
  return { results, pick: pick ? maskSecrets(pick.name) : null }
}
