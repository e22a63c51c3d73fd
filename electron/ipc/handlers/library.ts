import { setTimeout as delay } from 'node:timers/promises'
import { isChatApp } from '../../../shared/agents/chat-apps.ts'
import type { libraryRequests } from '../../../shared/ipc/library.ts'
import type { OverlapGroupList } from '../../../shared/ipc/overlaps.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { searchInstructions } from '../../library/search.ts'
import type { LibraryWatcher } from '../../library/watcher.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'
import { createLastViewCache } from '../../storage/last-view-cache.ts'
import { formatDiagnostics } from '../diagnostics.ts'
import { LibraryFeed } from '../library-feed.ts'

/** Delays starting the watcher and building the menus, which would compete for CPU with the renderer's first paint. */
const FIRST_PAINT_DELAY_MS = 200

async function startWatching({ getLibrary, notify, reportError }: AppServices): Promise<LibraryWatcher> {
  const { LibraryWatcher } = await import('../../library/watcher.ts')
  return new LibraryWatcher(getLibrary(), {
    onPolling: () => notify(createMessage('watch.polling')),
    onError: reportError,
  })
}

/** `recentErrorIds` lists the latest failed requests, for diagnostics. */
export function createLibraryHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
  recentErrorIds: readonly string[],
): RequestHandlers<typeof libraryRequests> {
  const { host, build, events, notify, disposables, getPreferencesService } = services
  const library = services.getLibrary()
  const settings = services.getSettings()
  const sourceIndex = services.getSourceIndex()
  const feed = new LibraryFeed({
    library,
    settings,
    history: services.getHistory(),
    dismissals: services.getDismissalStore(),
    sourceIndex,
  })
  let overlapCards: OverlapGroupList = { count: 0, topGroups: [] }
  events.on('overlapsChanged', ({ count, topGroups }) => (overlapCards = { count, topGroups }))
  let isSubscribed = false
  let watcher: Promise<LibraryWatcher> | undefined
  const isUploadTrackerMissing = () => !feed.uploads && library.state.agents.some(({ id }) => isChatApp(id))
  async function loadUploadTracker(): Promise<void> {
    feed.uploads = await services.getUploadTracker()
  }
  function publishUpdate(): void {
    if (!isSubscribed) return
    if (isUploadTrackerMissing()) loadUploadTracker().then(publishUpdate, services.reportError)
    else events.emit('libraryChanged', feed.computeNextUpdate())
  }
  events.on('uploadsChanged', publishUpdate)
  disposables.defer(library.onChange(publishUpdate))
  events.on('sourcesChanged', () => {
    sourceIndex.invalidate()
    publishUpdate()
  })
  settings.onChange(() => {
    library.setScope(settings.scope)
    publishUpdate()
  })
  disposables.defer(() => {
    if (!build) return
    const view = { libraryChanged: feed.computeFullUpdate(), overlapsChanged: overlapCards }
    createLastViewCache(host.dataDir, build, notify).write(view)
  })
  disposables.defer(async () => (await watcher)?.close())

  const applyAppearance = () =>
    mainProcess.setAppearance({ language: settings.language, theme: settings.current.theme })

  return {
    async subscribeToLibrary() {
      if (isUploadTrackerMissing()) await loadUploadTracker()
      isSubscribed = true
      events.emit('libraryChanged', feed.computeFullUpdate())
      const firstPaint = delay(FIRST_PAINT_DELAY_MS)
      watcher ??= firstPaint.then(() => startWatching(services))
      await Promise.all([watcher, firstPaint.then(applyAppearance)])
    },
    verifyLibrary: async () => (await watcher)?.verifyNow(),
    searchInstructions: ({ words }) => searchInstructions(library.state.skills, words),
    async setPreferences(preferences) {
      await (await getPreferencesService()).setPreferences(preferences)
      await applyAppearance()
    },
    async addDirectory({ kind }) {
      const directory = await mainProcess.pickDirectory()
      if (directory) (await getPreferencesService()).addDirectory(kind, directory)
    },
    removeDirectory: async ({ id }) => (await getPreferencesService()).removeDirectory(id),
    copyDiagnostics: () => mainProcess.copyText(formatDiagnostics(services, recentErrorIds)),
    revealDataDirectory: () => mainProcess.revealInFileManager(host.dataDir),
    showSystemNotification: (notice) => mainProcess.showSystemNotice(notice),
    revealSkill: ({ skillId }) => mainProcess.revealInFileManager(library.getSkill(skillId).path),
    openWebLink: ({ url }) => mainProcess.openWebLink(url),
    copyText: ({ text }) => mainProcess.copyText(text),
  }
}
