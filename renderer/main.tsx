import './tokens.css'
import './base.css'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { toErrorMessage } from '../shared/messages/message.ts'
import { showToast } from './components/toast.tsx'
import { loadLastView } from './ipc-client.ts'
import { subscribeToEditorEvents } from './editor/draft-badges.tsx'
import { subscribeToSkillDraftRequests } from './authoring/entry.ts'
import { subscribeToInstallEvents } from './install/entry.tsx'
import { subscribeToLibrary, applyCachedLibrary } from './library.ts'
import { setOverlapsSummary } from './overlaps/overlaps.ts'
import { App } from './shell/app.tsx'
import { subscribeToCommands } from './shell/commands.ts'
import { subscribeToNotices } from './shell/notices.tsx'

// Shows every unhandled rejection as an error toast, so actions need no `catch` of their own.
window.addEventListener('unhandledrejection', ({ reason }) => showToast(toErrorMessage(reason), { isError: true }))

subscribeToNotices()
subscribeToEditorEvents()
subscribeToCommands()
subscribeToInstallEvents()
subscribeToSkillDraftRequests()
const cachedView = await loadLastView()
if (cachedView) {
  applyCachedLibrary(cachedView.libraryChanged)
  setOverlapsSummary(cachedView.overlapsChanged)
}
// Renders before the first request, which may start the worker thread and compete for the same CPU cores.
flushSync(() => createRoot(document.getElementById('root') as HTMLElement).render(<App />))
subscribeToLibrary()
