export const compareVersions = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true })

/** An unknown `version` counts as older than every other. */
export const isVersionAtLeast = (version: string | undefined, minimum: string) =>
  version !== undefined && compareVersions(version, minimum) >= 0
