import type { Matcher } from '../matching/matcher.ts'
import type { Cli } from './cli.ts'

const PROGRESS_INTERVAL_MS = 3000

/** Writes the indexing progress of `matcher` to stderr and, on disposal, a warning if it used no embeddings. */
export function reportMatcherStatus(cli: Cli, matcher: Matcher): Disposable {
  let lastProgressMs = Date.now()
  const unsubscribe = matcher.onChange((status) => {
    if (status.kind !== 'indexing' || Date.now() - lastProgressMs < PROGRESS_INTERVAL_MS) return
    lastProgressMs = Date.now()
    cli.writeStderr(cli.t('matching.indexing', { percent: Math.floor((100 * status.done) / status.total) }))
  })
  return {
    [Symbol.dispose]() {
      unsubscribe()
      const { status } = matcher
      if (status.kind === 'words-only') cli.writeStderr(`${cli.t('matching.wordsOnly')} ${status.detail ?? ''}`.trim())
    },
  }
}
