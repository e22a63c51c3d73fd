import type { SkillId } from '../../../shared/skill/skill.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { LibraryState } from '../../library/state.ts'

/**
 * Converts between skill ids, which the rest of the app uses, and skill keys, which survive a rename and index suites
 * and results.
 */
export function createSkillKeyMapper(state: LibraryState, skillKeys: SkillKeyStore) {
  const keyById = new Map<SkillId, string>()
  let idByKey: Map<string, SkillId> | undefined

  function getKeyById(id: SkillId): string {
    const skill = state.byId.get(id)
    const key = keyById.get(id) ?? (skill ? skillKeys.getKey(skill.path) : id)
    keyById.set(id, key)
    return key
  }

  /** A key equals the skill id until the skill is moved, so `idByKey` rarely needs to be built. */
  function getIdByKey(key: string | undefined): SkillId | undefined {
    if (key === undefined || (state.byId.has(key) && getKeyById(key) === key)) return key
    return (idByKey ??= new Map(state.skills.map(({ id }) => [getKeyById(id), id]))).get(key)
  }
  return { getKeyById, getIdByKey }
}
