/**
 * Returns the permission bits to install for a source's `mode`. Setuid, setgid and sticky bits are dropped. A
 * world-writable mode indicates a filesystem without permissions, so group write access is dropped too.
 */
export const sanitizeMode = (mode: number) => (mode & (mode & 0o002 ? 0o755 : 0o777)) | 0o400

/** `currentMode` without the group and other permissions that `limitMode` denies. An update never widens access. */
export const narrowMode = (currentMode: number, limitMode = 0o777) =>
  currentMode & (limitMode | 0o700 | ((limitMode & 0o044) >> 2))
