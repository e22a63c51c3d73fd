import type { SkillMetadata } from '../../shared/matching/matching.ts'
import { SkillProfile } from '../../shared/matching/profile.ts'

/** Caches one profile per name and description, for as long as any skill with that content is reachable. */
export class ProfileCache {
  private readonly byObject = new WeakMap<SkillMetadata, SkillProfile>()
  private readonly byContent = new Map<string, WeakRef<SkillProfile>>()
  private readonly finalizationRegistry = new FinalizationRegistry<string>((key) => {
    if (!this.byContent.get(key)?.deref()) this.byContent.delete(key)
  })

  readonly getProfile = (skill: SkillMetadata): SkillProfile => {
    let profile = this.byObject.get(skill)
    if (profile) return profile
    const { name, description, directoryName = name } = skill
    const key = `${name}\0${directoryName}\0${description}`
    profile = this.byContent.get(key)?.deref()
    if (!profile) {
      profile = new SkillProfile({ name, description, directoryName })
      this.byContent.set(key, new WeakRef(profile))
      this.finalizationRegistry.register(profile, key)
    }
    this.byObject.set(skill, profile)
    return profile
  }
}
