import { crc32 } from 'node:zlib'

/** The values by which a moved skill can be identified. */
export interface SkillIdentifiers {
  readonly path: string
  readonly identity?: string
  readonly digest: string
}

/** V8 stores 30-bit integers inline, without a heap allocation. */
const computeChecksums = ({ path, identity, digest }: SkillIdentifiers) =>
  [path, digest, ...(identity ? [identity] : [])].map((identifier) => crc32(identifier) >>> 2)

/** Finds keys without reading every record. It returns candidates, which must be verified against the records. */
export class LastSeenIndex {
  readonly deletedKeys = new Set<string>()
  private readonly checksumsByKey = new Map<string, number[]>()
  private readonly keysByChecksum = new Map<number, string[]>()

  hasKey(key: string): boolean {
    return this.checksumsByKey.has(key)
  }

  indexKey(key: string, lastSeen: SkillIdentifiers & { deletedAt?: string }): void {
    this.removeKey(key)
    const checksums = computeChecksums(lastSeen)
    this.checksumsByKey.set(key, checksums)
    for (const checksum of checksums)
      this.keysByChecksum.set(checksum, [key].concat(this.keysByChecksum.get(checksum) ?? []))
    if (lastSeen.deletedAt) this.deletedKeys.add(key)
  }

  removeKey(key: string): void {
    for (const checksum of this.checksumsByKey.get(key) ?? []) {
      const remainingKeys = this.keysByChecksum.get(checksum)?.filter((otherKey) => otherKey !== key)
      if (remainingKeys?.length) this.keysByChecksum.set(checksum, remainingKeys)
      else this.keysByChecksum.delete(checksum)
    }
    this.checksumsByKey.delete(key)
    this.deletedKeys.delete(key)
  }

  findCandidateKeys(identifiers: SkillIdentifiers): string[] {
    return [...new Set(computeChecksums(identifiers).flatMap((checksum) => this.keysByChecksum.get(checksum) ?? []))]
  }
}
