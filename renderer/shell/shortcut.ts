export const isMac = navigator.userAgent.includes('Macintosh')

export const formatShortcut = (key: string) => (isMac ? `⌘${key}` : `Ctrl+${key}`)
