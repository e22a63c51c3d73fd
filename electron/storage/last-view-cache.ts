import type { LastView } from '../../shared/ipc/bridge.ts'
import type { Message } from '../../shared/messages/message.ts'
import { BuildCache } from './build-cache.ts'

/** Caches the view that the renderer showed at exit. The next launch renders it during the initial scan. */
export const createLastViewCache = (dataDir: string, build: string, notify: (notice: Message) => void) =>
  new BuildCache<LastView>(dataDir, 'view', build, notify)
