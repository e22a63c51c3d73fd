import { useSkillDraftRequest } from '../skill-draft-request.ts'

/** A request that arrives while the dialog is open, as after a drop, is handled by that dialog. */
export function subscribeToSkillDraftRequests(): void {
  let isOpen = false
  useSkillDraftRequest.subscribe(({ request }) => {
    if (!request || isOpen) return
    isOpen = true
    void import('./draft-dialog.tsx')
      .then(({ showDraftDialog }) => showDraftDialog(request))
      .finally(() => (isOpen = false))
  })
}
