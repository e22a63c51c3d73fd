import { expect } from '@playwright/test'

/** Simulates an OS drag and drop of `file` from outside the window. */
export async function dropFile(page, file, { x, y } = { x: 500, y: 300 }) {
  const cdpSession = await page.context().newCDPSession(page)
  const dispatchDragEvent = (type) =>
    cdpSession.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files: [file], dragOperationsMask: 1 },
    })
  await dispatchDragEvent('dragEnter')
  await dispatchDragEvent('dragOver')
  await expect(page.getByText('Drop to add skills')).toBeVisible()
  await dispatchDragEvent('drop')
}
