import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { createHash } from 'node:crypto'
import { test as base, expect } from '../support/app.ts'

const NEW_APP_IMAGE_CONTENT = '#!/bin/sh\n# the new version\n'
const createUpdateFeed = (version, content = NEW_APP_IMAGE_CONTENT) =>
  JSON.stringify({
    version,
    files: [{ url: 'new.AppImage', sha512: createHash('sha512').update(content).digest('base64') }],
  })

/** Provides a loopback release server, and the built app with the manifest that packaging would generate. */
const test = base.extend<{ releases: any }>({
  releases: async ({ environment }, use) => {
    const releases = {
      feed: createUpdateFeed('1.0.0'),
      requests: [] as any[],
      url: '',
      project: environment.path('app'),
    }
    const server = http.createServer((request, response) => {
      releases.requests.push(request)
      response
        .writeHead(releases.feed ? 200 : 404)
        .end(request.url.includes('.yml') ? releases.feed : NEW_APP_IMAGE_CONTENT)
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    releases.url = `http://127.0.0.1:${(server.address() as any).port}/latest`
    const manifest = { name: 'skill-desk', version: '1.0.0', type: 'module', main: 'dist/main.cjs' }
    environment.write({
      'app/package.json': JSON.stringify({ ...manifest, releases: { url: releases.url, isSigned: false } }),
      'app/dev-app-update.yml': 'updaterCacheDirName: skill-desk-updater',
      'app/dist': { link: path.resolve('dist') },
    })
    await use(releases)
    server.close()
  },
})

const hasUpdateMenuItem = (app) =>
  app.evaluate(({ Menu }) => Boolean(Menu.getApplicationMenu()?.getMenuItemById('appUpdate')))
const expectLastDialogLogEntry = (app) => expect.poll(() => app.evaluate(() => (globalThis as any).shown.at(-1)))

/**
 * Clicks the update menu item, and responds with `buttonLabels` in order. Native dialogs are stubbed because Playwright
 * cannot control them.
 */
async function checkForUpdates(app, buttonLabels, checkboxChecked = false) {
  await expect.poll(() => hasUpdateMenuItem(app)).toBe(true)
  await app.evaluate(
    ({ Menu, dialog, shell }, [buttonLabels, checkboxChecked]) => {
      const dialogLog = ((globalThis as any).shown = [] as string[])
      shell.openExternal = async (url) => void dialogLog.push(url)
      dialog.showMessageBox = async (_window, options) => {
        dialogLog.push(options.message)
        return { response: options.buttons?.indexOf(buttonLabels.shift()), checkboxChecked }
      }
      Menu.getApplicationMenu().getMenuItemById('appUpdate').click()
    },
    [buttonLabels, checkboxChecked],
  )
}

test.skip(process.platform !== 'linux', 'The release that is served is one for Linux.')

test('a build with no release URL has no update menu item', async ({ launch }) => {
  const { app } = await launch()
  expect(await hasUpdateMenuItem(app)).toBe(false)
})

test('sends no request before the user consents, and reports every outcome', async ({ launch, releases }) => {
  const { app } = await launch({ project: releases.project })
  await checkForUpdates(app, ['Cancel'])
  await expectLastDialogLogEntry(app).toBe('Check for a new version of Skill Desk?')
  expect(releases.requests).toEqual([])
  await checkForUpdates(app, ['Check'])
  await expectLastDialogLogEntry(app).toBe('You have the latest version, 1.0.0.')
  expect(releases.requests).toHaveLength(1)
  expect(releases.requests[0].url).toMatch(/^\/latest\/download\/latest-linux/)
  expect(releases.requests[0].headers['x-user-staging-id']).toBe('none')

  releases.feed = undefined
  await checkForUpdates(app, ['Check'])
  await expectLastDialogLogEntry(app).toBe('Could not get a new version')
  releases.feed = createUpdateFeed('1.1.0')
  await checkForUpdates(app, ['Check', 'Open the download page'], true)
  await expectLastDialogLogEntry(app).toBe(releases.url)

  await app.close()
  Object.assign(releases, { feed: createUpdateFeed('1.0.0'), requests: [] })
  await launch({ project: releases.project })
  await expect.poll(() => releases.requests.length).toBe(1)
})

test('an AppImage rejects a download with a wrong checksum, and is replaced by a valid one', async ({
  environment,
  launch,
  releases,
}) => {
  environment.write({ 'desk.AppImage': 'the old version' })
  const { app } = await launch({ project: releases.project, env: { APPIMAGE: environment.path('desk.AppImage') } })
  releases.feed = createUpdateFeed('1.1.0', 'other bytes')
  await checkForUpdates(app, ['Check', 'Download'])
  await expectLastDialogLogEntry(app).toBe('Could not get a new version')
  releases.feed = createUpdateFeed('1.1.0')
  await checkForUpdates(app, ['Check', 'Download', 'Later'])
  await expectLastDialogLogEntry(app).toBe('Skill Desk 1.1.0 is ready')
  expect(environment.read('desk.AppImage')).toBe('the old version')
  await app.close()
  expect(fs.readFileSync(environment.path('desk.AppImage'), 'utf8')).toBe(NEW_APP_IMAGE_CONTENT)
})
