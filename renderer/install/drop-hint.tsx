import { Download } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useT } from '../translate.ts'
import { openAddDialog } from './entry.tsx'
import './drop-hint.css'

const TEXT_TYPES = ['text/uri-list', 'text/plain']

/** A link or text dropped on a text field is left to that field. */
function isInstallDrag({ dataTransfer, target }: DragEvent): boolean {
  const types = dataTransfer?.types ?? []
  const isInField = target instanceof Element && target.closest('input, textarea, [contenteditable]') !== null
  return types.includes('Files') || (TEXT_TYPES.some((type) => types.includes(type)) && !isInField)
}

/**
 * Makes the entire window a drop target for skills. The preload script forwards dropped files, so only links and text are
 * handled here.
 */
export function DropHint() {
  const t = useT()
  const [isVisible, setVisible] = useState(false)
  useEffect(() => {
    const abortController = new AbortController()
    // A selection that is dragged inside the window is not material for a skill.
    let isInternalDrag = false
    const addDragListener = (
      name: 'dragstart' | 'dragend' | 'dragover' | 'dragleave' | 'drop',
      handler: (event: DragEvent) => void,
    ) => window.addEventListener(name, handler, { capture: true, signal: abortController.signal })
    addDragListener('dragstart', () => (isInternalDrag = true))
    addDragListener('dragend', () => (isInternalDrag = false))
    addDragListener('dragover', (event) => {
      const isAccepted = !isInternalDrag && isInstallDrag(event)
      setVisible(isAccepted)
      if (isAccepted) event.preventDefault()
    })
    addDragListener('dragleave', ({ relatedTarget }) => relatedTarget === null && setVisible(false))
    addDragListener('drop', (event) => {
      setVisible(false)
      if (isInternalDrag || !isInstallDrag(event)) return
      event.preventDefault()
      // Otherwise the editor would insert the dropped file's text into the open skill.
      event.stopPropagation()
      const [link] = event.dataTransfer?.getData('text/uri-list').split(/\r?\n/) ?? []
      const text = link || event.dataTransfer?.getData('text/plain')
      if (text && event.dataTransfer?.files.length === 0) openAddDialog({ kind: 'text', text })
    })
    return () => abortController.abort()
  }, [])
  if (!isVisible) return null
  return (
    <div className="drop-hint">
      <Download aria-hidden />
      <h2>{t('add.drop.title')}</h2>
      <p>{t('add.drop.hint')}</p>
    </div>
  )
}
