import { createHash } from 'node:crypto'

/** Returns a deterministic pseudorandom value for `seed`, generated at run time so that no key is committed. */
export function generateKey(seed: string, length = 32, encoding: 'base64' | 'hex' = 'base64'): string {
  const digest = createHash('shake256', { outputLength: 2 * length }).update(seed)
  return digest.digest(encoding).replace(/[+/=]/g, '').slice(0, length)
}
