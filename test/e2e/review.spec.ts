import { expect, test } from '../support/app.ts'
import { startModelServer } from '../support/model-server.ts'
import { createOverlapFixture, createSkillFixture } from '../support/overlap-fixtures.ts'
import { createReviewReply, MEETING_CONFLICT, submitReview } from '../support/review.ts'

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })

test('a similar pair is only related until a pasted review reports it, and then all counts agree', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const { page, goTo, openSkill } = await launch()
  const dialog = page.getByRole('dialog')
  await openSkill('summarizer', 'Overview')
  await expect(page.getByRole('region', { name: 'Related skills' })).toContainText('meeting-notes')
  await goTo(/^Needs attention/)
  await expect(getButton(page, 'Review my library')).toBeVisible()
  await expect(page.locator('.overlap-card')).toHaveCount(0)

  await getButton(page, 'Review my library').click()
  await getButton(dialog, 'Copy and paste').click()
  await dialog.locator('summary').click()
  const prompt = await dialog.getByRole('textbox', { name: 'Read the prompt' }).inputValue()
  const replyField = dialog.getByRole('textbox', { name: /Paste the whole reply/ })
  await replyField.fill(createReviewReply(prompt).slice(0, -40))
  await getButton(dialog, 'Use this reply').click()
  await expect(dialog).toContainText('cut off')
  await replyField.fill(createReviewReply(prompt))
  await getButton(dialog, 'Use this reply').click()

  await expect(page.locator('.overlap-card')).toContainText(MEETING_CONFLICT.request)
  await expect(page.locator('.overlap-card')).toContainText(MEETING_CONFLICT.reason)
  await expect(page.getByRole('heading', { name: 'Overlapping (1)' })).toBeVisible()
  await expect(getButton(page, 'Review my library')).toHaveCount(0)
  await goTo('Map')
  await expect(page.locator('.page-header p')).toHaveText('1 to sort out')

  environment.write(createSkillFixture('.claude/skills', 'summarizer', 'Condenses novels.'))
  await expect(page.locator('.page-header p')).toHaveText('1 related pair')
  await goTo(/^Needs attention/)
  await expect(page.getByText(/summarizer is new or has changed.*1 earlier conflict/)).toBeVisible()
  await expect(getButton(page, 'Review what changed')).toBeVisible()
})

test('a review by a model shows its cost first, and a failed known-answer check raises no card', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const server = await startModelServer(({ index, request }) => ({
    text: createReviewReply(request, [MEETING_CONFLICT], index === 0 ? { check: [] } : {}),
  }))
  const { page, invokeRequest } = await launch()
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  await getButton(page, 'Review my library').click()
  await page.getByRole('button', { name: /^Review with/ }).click()
  await expect(page.getByText(/^Expect/)).toBeVisible()
  expect(server.calls).toEqual([])
  await getButton(page, 'Start').click()
  await expect(page.getByText(/known answer wrong/)).toBeVisible()
  await expect(page.locator('.overlap-card')).toHaveCount(0)

  await page.getByRole('button', { name: /^Review with/ }).click()
  await getButton(page, 'Start').click()
  await expect(page.locator('.overlap-card')).toContainText(MEETING_CONFLICT.request)
  await server.close()
})

test('reviewed conflicts are confirmed by tests, and then answered together with one undo', async ({
  environment,
  launch,
}) => {
  environment.write({
    ...createOverlapFixture(),
    ...createSkillFixture('.claude/skills', 'trains', 'Books trains.'),
  })
  const summarizerFile = '.claude/skills/summarizer/SKILL.md'
  const originalText = environment.read(summarizerFile)
  const server = await startModelServer(({ request }) => (/summar/i.test(request) ? 'meeting-notes' : null))
  const { page, invokeRequest } = await launch()
  const [dialog, cards] = [page.getByRole('dialog'), page.locator('.overlap-card')]
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  await submitReview(invokeRequest, [
    MEETING_CONFLICT,
    { a: 'trains', b: 'trip-planner', request: 'Book a trip', reason: 'One books only trains.' },
  ])

  await getButton(page, 'Confirm by tests').click()
  await getButton(page, 'Start').click()
  await expect(dialog.last()).toContainText('1 pair was mixed up')
  await getButton(dialog, 'Done').click()
  await expect(cards).toContainText(['Confirmed by a test', 'neither skill was picked'])

  await getButton(page, 'Answer several').click()
  await dialog.getByRole('radio', { name: 'meeting-notes' }).click()
  await dialog.getByRole('radio', { name: 'They are different jobs' }).last().click()
  await getButton(dialog, 'Preview the changes').click()
  await expect(dialog).toContainText('use meeting-notes instead')
  await getButton(dialog, 'Apply').click()
  await expect(dialog).toContainText('Saved, not tested yet')
  await expect(cards).toHaveCount(0)
  await getButton(dialog, 'Undo').click()
  await expect(cards).toHaveCount(2)
  expect(environment.read(summarizerFile)).toBe(originalText)
  await server.close()
})

test('the heading of a cluster on the map lists its cards, and a card opens all of its skills', async ({
  environment,
  launch,
}) => {
  const names = ['invoice-chaser', 'invoice-nudge', 'invoice-reminder']
  for (const name of names)
    environment.write(createSkillFixture('.claude/skills', name, 'Sends reminders for overdue invoices.', name))
  environment.write(createOverlapFixture())
  const { page, goTo } = await launch()
  const dialog = page.getByRole('dialog')
  await goTo('Map')
  // The cluster with the strongest evidence is always first.
  await page.locator('[data-heading="0"]').click()
  await getButton(dialog, 'Sort this out').click()
  for (const name of names) await expect(dialog.getByRole('region', { name })).toBeVisible()
})
