export function areBytesEqual(a?: Uint8Array, b?: Uint8Array): boolean {
  if (a === b || !a || a.length !== b?.length) return a === b
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return true
}
