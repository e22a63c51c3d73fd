import type { Ranking, SkillMetadata } from '../../../shared/matching/matching.ts'

export type QueryRanking = Ranking<SkillMetadata> & { readonly query: string }

export const serializeRanking = ({ query, ranked, pick }: QueryRanking) => ({
  query,
  ranked: ranked.map(({ skill }) => skill.name),
  pick: pick?.name ?? null,
})
