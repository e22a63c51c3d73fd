import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { applyChange } from '../changes/apply-change.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { EditorSession, type SessionDependencies, type SessionState } from './session.ts'

const DEPENDENCIES: SessionDependencies = {
  invokeRequest,
  reviewChange,
  applyChange,
  showToast,
  subscribeToRestart: (listener) => subscribeToEvent('workerRestarted', listener),
  subscribeToUnload(listener) {
    window.addEventListener('beforeunload', listener)
    return () => window.removeEventListener('beforeunload', listener)
  },
}

/** The calling component needs a `key` that changes with `skill` and `file`. */
export function useEditorSession(skill: SkillSummary, file: string): EditorSession {
  const [session] = useState(() => new EditorSession(skill, file, DEPENDENCIES))
  useEffect(() => session.attachListeners(), [session])
  useEffect(() => void session.loadFile(skill), [session, skill])
  return session
}

export const useSessionState = <Part>(session: EditorSession, selector: (state: SessionState) => Part) =>
  useStore(session.store, selector)
