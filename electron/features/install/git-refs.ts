import type { RefCandidate } from '../../../shared/install/address.ts'

/** Each line is a four-digit length, an object id and a ref name. The first ref is followed by NUL and the capabilities. */
const REF_LINE_PATTERN = /([\da-f]{40}) (HEAD|refs\/[^\s\0]+)[\0\n]/g

/** Returns the first of `refCandidates` that the ref advertisement of Git's smart HTTP protocol has, or that is a full commit id. */
export function findAdvertisedCommit(
  advertisement: string,
  refCandidates: readonly RefCandidate[],
): (RefCandidate & { commit: string }) | undefined {
  const commitsByRef = new Map([...advertisement.matchAll(REF_LINE_PATTERN)].map(([, commit, ref]) => [ref, commit]))
  for (const refCandidate of refCandidates) {
    const { ref = 'HEAD' } = refCandidate
    // An annotated tag is an object of its own, and `^{}` marks its commit.
    const names = [ref, `refs/heads/${ref}`, `refs/tags/${ref}^{}`, `refs/tags/${ref}`]
    const commit = /^[\da-f]{40}$/.test(ref) ? ref : names.map((name) => commitsByRef.get(name)).find(Boolean)
    if (commit) return { ...refCandidate, commit }
  }
  return undefined
}
