import fs from 'node:fs'
import path from 'node:path'
import { EVENT_CHANNEL } from '../../shared/ipc/bridge.ts'
import { expect, test } from '../support/app.ts'
import { startModelServer } from '../support/model-server.ts'
import {
  NOTES_DESCRIPTION,
  createOverlapFixture,
  createSkillFixture,
  SUMMARIZER_DESCRIPTION,
} from '../support/overlap-fixtures.ts'
import { submitReview } from '../support/review.ts'
import { snapshotDirectory } from '../support/writing.ts'

const SUMMARIZER_FILE = '.claude/skills/summarizer/SKILL.md'
const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })
const getMapEdges = (page) => page.locator('.map-detail [data-pair]')
const connectModel = (invokeRequest, server) =>
  invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })

/** Forces the click: a straight edge has a zero-width bounding box, so Playwright considers it hidden. */
async function clickMapEdge(page) {
  await expect(getMapEdges(page)).toHaveCount(1)
  await getMapEdges(page).click({ force: true })
}

test('resolves an overlap in four clicks, keeps it on the map until it is verified, and undoes the resolution', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const originalSnapshot = snapshotDirectory(environment.path('.claude'))
  const { page, goTo, invokeRequest } = await launch()
  const dialog = page.getByRole('dialog')
  await goTo('Map')
  await expect(getButton(page, '2 skills with no overlap found')).toBeVisible()
  await page.evaluate(() =>
    addEventListener('click', () => ((window as any).clicks = ((window as any).clicks ?? 0) + 1), true),
  )

  await clickMapEdge(page)
  await expect(
    dialog.getByRole('region', { name: 'summarizer' }).locator('mark', { hasText: 'transcript' }),
  ).toBeVisible()
  await expect(dialog).toContainText('Possible overlap, based on wording')
  await getButton(dialog, 'meeting-notes').click()
  await expect(dialog.locator('ins', { hasText: 'use meeting-notes instead.' })).toBeVisible()
  await expect(dialog).toContainText('Only a check with a model can show')
  await getButton(dialog, 'Apply').click()
  await expect(dialog).toContainText('Saved, not tested yet')
  await expect(dialog).toContainText('stay on the map until')
  await getButton(dialog, 'Done').click()
  expect(await page.evaluate(() => (window as any).clicks)).toBe(4)

  await expect(getMapEdges(page)).toHaveCount(1)
  expect(environment.read(SUMMARIZER_FILE)).toContain('use meeting-notes instead.')
  expect((await invokeRequest('getTestsView')).value.cases).toHaveLength(2)
  await getButton(page, 'Undo').click()
  await expect.poll(async () => (await invokeRequest('getTestsView')).value.cases).toEqual([])
  expect(snapshotDirectory(environment.path('.claude'))).toEqual(originalSnapshot)
})

test('the request and the tracked changes can be edited, and a model verifies the result', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const server = await startModelServer(({ tools, request, skills }) => {
    if (tools.length === 0) return { text: '<request>Recap our phone chat</request>' }
    if (/minutes/.test(request)) return 'meeting-notes'
    const hasRedirectClause = skills.some(({ description }) => description.includes('use meeting-notes instead'))
    return hasRedirectClause && /phone/.test(request) ? 'meeting-notes' : 'summarizer'
  })
  const { page, invokeRequest } = await launch({ size: [1024, 640] })
  await submitReview(invokeRequest)
  await connectModel(invokeRequest, server)
  const dialog = page.getByRole('dialog')
  await getButton(page, 'Sort this out').click()
  await dialog.getByRole('textbox').fill('Sum up this phone call')
  await getButton(dialog, 'meeting-notes').click()
  await dialog.getByRole('textbox', { name: 'New description of summarizer' }).press('ControlOrMeta+End')
  await page.keyboard.type(' Also: "novels" #1.')
  await getButton(dialog.getByRole('region', { name: 'meeting-notes' }), 'Leave this one as it is').click()
  await getButton(dialog, 'Apply and check').click()
  await page.getByRole('dialog').filter({ hasText: 'Expect' }).getByRole('button').last().click()

  await expect(dialog).toContainText('It worked')
  await expect(dialog.getByRole('row', { name: /Sum up this phone call/ })).toContainText(/0 of 2 right.*2 of 2 right/)
  await expect(dialog.getByRole('row', { name: /Recap our phone chat/ })).toContainText(/0 of 2 right.*2 of 2 right/)
  await expect(dialog.getByRole('row', { name: /Should still go to summarizer/ }).first()).toContainText(
    /2 of 2 right.*2 of 2 right/,
  )
  expect(environment.read(SUMMARIZER_FILE)).toContain(String.raw`instead. Also: \"novels\" #1."`)
  expect(environment.read('.claude/skills/meeting-notes/SKILL.md')).toContain(`${NOTES_DESCRIPTION}"`)
  await getButton(dialog, 'Undo').click()
  await expect(getButton(page, 'Sort this out')).toBeVisible()
  expect(environment.read(SUMMARIZER_FILE)).toContain(SUMMARIZER_DESCRIPTION)
  await server.close()
})

test('an incomplete verification resumes, and a progress event after the response does not clear the outcome', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const server = await startModelServer(({ index, tools, request, system }) => {
    if (index === 0) return { status: 400, body: { error: { message: 'Rejected' } } }
    if (tools.length === 0) return { text: '<request>Recap our phone chat</request>' }
    if (/minutes/.test(request)) return 'meeting-notes'
    return system.includes('use meeting-notes instead') && /phone/.test(request) ? 'meeting-notes' : 'summarizer'
  })
  const { app, page, invokeRequest } = await launch()
  await submitReview(invokeRequest)
  await connectModel(invokeRequest, server)
  await page.evaluate(() => {
    const scope = window as any
    scope.skillDesk.addListener((name, payload) => name === 'verificationUpdated' && (scope.lastProgress = payload))
  })
  const dialog = page.getByRole('dialog')
  await getButton(page, 'Sort this out').click()
  await dialog.getByRole('textbox').fill('Sum up this phone call')
  for (const name of ['meeting-notes', 'Apply and check', 'Start']) await getButton(dialog, name).click()
  await expect(page.getByText('could not be finished')).toBeVisible()
  await expect(page.getByText(/no fresh wordings.*Rejected/)).toBeVisible()
  for (const name of ['Resume', 'Start']) await getButton(dialog, name).click()
  await expect(page.getByText('It worked')).toBeVisible()

  // Events are delivered in order, so the progress has been rendered once the notice is visible.
  const progress = await page.evaluate(() => (window as any).lastProgress)
  await app.evaluate(
    ({ BrowserWindow }, [channel, payload]) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      webContents.send(channel, 'verificationUpdated', payload)
      webContents.send(channel, 'noticePosted', { id: 'tests.busy' })
    },
    [EVENT_CHANNEL, progress],
  )
  await expect(page.getByText('Another run is still going')).toBeAttached()
  await expect(page.getByText('It worked')).toBeVisible()
  await server.close()
})

test('accepting an overlap can be reverted, and a skill can be disabled by keyboard from the list', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const { page, goTo, invokeRequest } = await launch()
  await submitReview(invokeRequest)
  await getButton(page, 'Sort this out').click()
  await getButton(page, 'They are different jobs').click()
  await goTo('Map')
  await expect(page.getByText('No overlaps found')).toBeVisible()
  await getButton(page, '1 marked “different jobs” or “either is fine”').click()
  await getButton(page, 'Show again').click()
  await getButton(page.getByRole('dialog'), 'Close').click()

  await page.getByRole('radio', { name: 'List' }).press('Enter')
  await page.getByRole('option', { name: /summarizer/ }).press('Enter')
  await getButton(page, 'Turn one off').press('Enter')
  await page.getByRole('menuitem', { name: 'Turn off summarizer' }).press('Enter')
  await expect(page.getByRole('dialog')).toContainText('summarizer will be switched off in Claude Code')
  await page.keyboard.press('Enter')
  await expect(page.getByText('No overlaps found')).toBeVisible()
  expect(JSON.parse(environment.read('.claude/settings.json'))).toEqual({ skillOverrides: { summarizer: 'off' } })
})

test('duplicates are resolved by keeping one, and a name conflict by renaming', async ({ environment, launch }) => {
  environment.write({
    ...createSkillFixture('.claude/skills', 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture('.claude/skills', 'notes-copy', NOTES_DESCRIPTION),
    '.codex/config.toml': '',
  })
  const { page, goTo } = await launch()
  const dialog = page.getByRole('dialog')
  await goTo('Map')
  await clickMapEdge(page)
  await getButton(dialog.getByRole('region', { name: 'notes', exact: true }), 'Keep this one').click()
  await expect(dialog).toContainText('notes-copy goes to the trash')
  await getButton(dialog, 'Move the other to the trash').click()
  await expect(page.getByText('No overlaps found')).toBeVisible()
  expect(fs.readdirSync(environment.path('.claude/skills'))).toEqual(['notes'])

  environment.write({
    ...createSkillFixture('.agents/skills', 'report', 'Plots sales.'),
    ...createSkillFixture('.codex/skills', 'report', 'Files a bug.'),
  })
  await clickMapEdge(page)
  await expect(dialog).toContainText('Two skills with one name')
  await expect(getButton(dialog, 'Turn one off')).toHaveCount(0)
  await getButton(dialog, 'Rename…').first().click()
  await expect(dialog.getByRole('textbox')).toHaveValue('report')
})

test('the map filters, highlights neighbors, zooms, and escapes names in exports', async ({ environment, launch }) => {
  const branchesTrigger = 'Use when the user wants to clean up old Git branches or tidy up a repository.'
  environment.write({
    ...createOverlapFixture(),
    ...createSkillFixture('.gemini/skills', 'branch-cleanup', `Deletes stale Git branches. ${branchesTrigger}`),
    '.gemini/skills/checkup/SKILL.md': `---\nname: "a&b checkup\\e"\ndescription: Finds stale Git branches. ${branchesTrigger}\n---\nSteps\n`,
  })
  const { page, goTo, pickInDialogs } = await launch()
  await goTo('Map')
  await expect(getMapEdges(page)).toHaveCount(2)
  // Retried because labels can move when the embeddings finish computing. A highlighted label is rendered a second time
  // on top.
  await expect(async () => {
    await page.locator('[data-skill]', { hasText: 'summarizer' }).locator('text').first().hover({ force: true })
    expect((await page.locator('.map-highlighted text').allTextContents()).sort()).toEqual([
      'meeting-notes',
      'summarizer',
    ])
  }).toPass({ timeout: 20_000 })

  const getMapWidth = async () => (await page.locator('.map-detail').first().boundingBox()).width
  const initialWidth = await getMapWidth()
  await page.getByRole('application').press('-')
  await expect.poll(getMapWidth).toBeLessThan(initialWidth)

  for (const format of ['SVG', 'PNG']) {
    const file = path.join(environment.base, `map.${format}`)
    await pickInDialogs(file)
    await getButton(page, 'Export as an image').click()
    await page.getByRole('menuitem', { name: format }).click()
    await expect.poll(() => fs.existsSync(file)).toBe(true)
    expect(fs.readFileSync(file, 'latin1')).toContain(format === 'SVG' ? '>a&amp;b checkup' : 'IDAT')
  }

  await page.getByRole('searchbox').fill('minutes')
  await expect(page.locator('.map-detail text')).toHaveText([/meeting-notes|summarizer/, /meeting-notes|summarizer/])
  await page.getByRole('searchbox').fill('')
  await page.getByRole('button', { name: /All agents/ }).click()
  await page.getByRole('option', { name: 'Gemini CLI' }).click()
  await expect(page.locator('.map-detail text')).toHaveText([/branch-cleanup|checkup/, /branch-cleanup|checkup/])
})

test('a request is ranked while it is typed, sent to the model, and its routing is corrected', async ({
  environment,
  launch,
}) => {
  environment.write(createOverlapFixture())
  const server = await startModelServer(() => 'summarizer')
  const { page, goTo, invokeRequest } = await launch()
  await connectModel(invokeRequest, server)
  await goTo('Tests')
  const predictionRegion = page.getByRole('region', { name: 'Likely pick' })
  const request = page.getByRole('textbox', { name: 'Your request' })
  await request.focus()
  const cdpSession = await page.context().newCDPSession(page)
  await cdpSession.send('Input.imeSetComposition', { text: 'tuijian', selectionStart: 7, selectionEnd: 7 })
  await cdpSession.send('Input.insertText', { text: '推荐一个晚饭菜谱' })
  await expect(request).toHaveValue('推荐一个晚饭菜谱')
  await expect(predictionRegion).toContainText(/recipe-ideas\s*Estimate/)
  await request.fill('Why is the sky blue?')
  await expect(predictionRegion).toContainText('No skill fits')

  await request.fill('Write up the minutes of this meeting')
  await expect(predictionRegion).toContainText(/meeting-notes\s*Estimate/)
  await getButton(page, 'Ask the real model').click()
  await page.getByRole('dialog').getByRole('button').last().click()
  await expect(predictionRegion).toContainText(/summarizer\s*Measured/)
  await getButton(page, 'That’s wrong').click()
  await page.getByRole('option', { name: /^meeting-notes/ }).click()
  await expect(page.getByRole('textbox', { name: 'New description of summarizer' })).toContainText(
    '"Write up the minutes of this meeting"',
  )
  await server.close()
})
