import { createHash } from 'node:crypto'
import { checkSkill } from '../../shared/checks/engine.ts'
import type { CheckContext, Finding } from '../../shared/checks/finding.ts'
import type { Message } from '../../shared/messages/message.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import { BuildCache } from '../storage/build-cache.ts'
import { statListedFile } from './check-context.ts'

/**
 * FAT timestamps have a resolution of two seconds, so a more recently changed file could change again and keep its
 * timestamp.
 */
const TIMESTAMP_RESOLUTION_MS = 2_000

const computeDigest = (text: string, bytes: Uint8Array | string = '') =>
  createHash('sha256').update(text).update(bytes).digest('base64')

/** Every input that a rule can read besides the skill itself. A value of `undefined` cannot be revalidated later. */
const DEPENDENCY_PROBES = {
  namesOnly: (_skill, context) => context.namesOnly.join(),
  program: (_skill, context, name) => context.hasProgram(name),
  exists: (skill, context, relativePath) => context.files.exists(skill, relativePath),
  file(skill, _context, file) {
    const stats = statListedFile(skill, file)
    if (!stats) return false
    const isTimestampStable = Date.now() - stats.ctimeMs > TIMESTAMP_RESOLUTION_MS
    return isTimestampStable ? [stats.ino, stats.mode, stats.size, stats.mtimeMs, stats.ctimeMs].join() : undefined
  },
} satisfies Record<string, (skill: Skill, context: CheckContext, argument: string) => string | boolean | undefined>

type DependencyKind = keyof typeof DEPENDENCY_PROBES

interface CacheEntry {
  readonly key: string
  readonly dependencies: readonly (readonly [DependencyKind, about: string, answer: string | boolean])[]
  readonly findings: Finding[]
}

function computeCacheKey(skill: Skill, { platform }: CheckContext): string {
  const { source } = skill
  const serializedSkill = JSON.stringify([platform, { ...skill, source: { ...source, bytes: undefined } }])
  return computeDigest(serializedSkill, source.kind === 'file' ? source.bytes : '')
}

/**
 * Checks `skill` and records the inputs that the rules read. `dependencies` is undefined if the result is not
 * cacheable.
 */
function checkWithDependencyTracking(
  skill: Skill,
  context: CheckContext,
): { findings: Finding[]; dependencies?: CacheEntry['dependencies'] } {
  const dependencies = new Map<string, CacheEntry['dependencies'][number]>()
  let isCacheable = true
  function trackDependency<Result>(
    dependencyKind: DependencyKind,
    argument: string,
    readValue: () => Result,
    targetSkill = skill,
  ): Result {
    const id = `${dependencyKind} ${argument}`
    const observedValue = dependencies.get(id)?.[2] ?? DEPENDENCY_PROBES[dependencyKind](skill, context, argument)
    if (observedValue !== undefined) dependencies.set(id, [dependencyKind, argument, observedValue])
    const result = readValue()
    // A file that exists but could not be read may be readable next time.
    if (observedValue === undefined || targetSkill !== skill || (observedValue && result === undefined))
      isCacheable = false
    return result
  }
  const { files } = context
  const findings = checkSkill(skill, {
    platform: context.platform,
    get namesOnly() {
      return trackDependency('namesOnly', '', () => context.namesOnly)
    },
    hasProgram: (name) => trackDependency('program', name, () => context.hasProgram(name)),
    files: {
      exists: (targetSkill, relativePath) =>
        trackDependency('exists', relativePath, () => files.exists(targetSkill, relativePath), targetSkill),
      getStats: (targetSkill, file) =>
        trackDependency('file', file, () => files.getStats(targetSkill, file), targetSkill),
      readBytes: (targetSkill, file) =>
        trackDependency('file', file, () => files.readBytes(targetSkill, file), targetSkill),
      getDigest: (targetSkill, file) =>
        trackDependency('file', file, () => files.getDigest(targetSkill, file), targetSkill),
      readText: (targetSkill, file) =>
        trackDependency('file', file, () => files.readText(targetSkill, file), targetSkill),
    },
  })
  return { findings, dependencies: isCacheable ? [...dependencies.values()] : undefined }
}

/**
 * Caches each skill's findings across launches. Rules are pure, so findings stay valid while the build, the skill and
 * every recorded host dependency are unchanged.
 */
export class FindingsCache {
  private readonly cache
  private readonly storedEntries: Map<string, CacheEntry>
  private readonly currentEntries = new WeakMap<Skill, CacheEntry>()
  private isDirty = false

  constructor(dataDir: string, build: string, notify: (notice: Message) => void) {
    this.cache = new BuildCache<CacheEntry[]>(dataDir, 'findings', build, notify)
    this.storedEntries = new Map(this.cache.read()?.map((entry) => [entry.key, entry]))
  }

  readonly check = (skill: Skill, context: CheckContext): Finding[] => {
    const key = computeCacheKey(skill, context)
    const cachedEntry = this.storedEntries.get(key)
    if (
      cachedEntry?.dependencies.every(
        ([dependencyKind, argument, observedValue]) =>
          DEPENDENCY_PROBES[dependencyKind](skill, context, argument) === observedValue,
      )
    ) {
      this.currentEntries.set(skill, cachedEntry)
      return cachedEntry.findings
    }
    const { findings, dependencies } = checkWithDependencyTracking(skill, context)
    if (dependencies) this.currentEntries.set(skill, { key, dependencies, findings })
    this.isDirty = true
    return findings
  }

  save(skills: readonly Skill[]): void {
    if (!this.isDirty && skills.length === this.storedEntries.size) return
    this.cache.write(skills.flatMap((skill) => this.currentEntries.get(skill) ?? []))
  }
}
