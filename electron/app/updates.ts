import fs from 'node:fs'
import path from 'node:path'
import { app, BrowserWindow, dialog, shell, type MessageBoxOptions } from 'electron'
import type { AppUpdater } from 'electron-updater'
import * as z from 'zod/mini'
import type { Translate } from '../../shared/messages/translator.ts'
import { getHostEnvironment } from '../platform/host-environment.ts'
import { StoredFile } from '../storage/stored-file.ts'
import { showNotice } from './events.ts'
import { getUpdateFeedUrl, type ReleaseConfig } from './releases.ts'
import { logMainProcessError } from './main-logger.ts'

const schema = z.object({ checksAtLaunch: z.boolean() })

function showDialog(options: MessageBoxOptions) {
  const [window] = BrowserWindow.getAllWindows()
  const dialogOptions = { title: 'Skill Desk', noLink: true, ...options }
  return window ? dialog.showMessageBox(window, dialogOptions) : dialog.showMessageBox(dialogOptions)
}

async function createUpdater(releaseConfig: ReleaseConfig): Promise<AppUpdater> {
  const { AppImageUpdater, MacUpdater, NsisUpdater } = (await import('electron-updater')).default
  const Updater =
    process.platform === 'darwin' ? MacUpdater : process.platform === 'win32' ? NsisUpdater : AppImageUpdater
  const updater: AppUpdater = new Updater()
  updater.logger = null
  updater.autoDownload = false
  // A differential download needs the previous release's files, which the feed URL does not serve.
  updater.disableDifferentialDownload = true
  // Without this, electron-updater skips the check in builds that it cannot update.
  updater.forceDevUpdateConfig = true
  // Overrides the unique installation id that electron-updater would send.
  updater.requestHeaders = { 'x-user-staging-id': 'none' }
  updater.setFeedURL({ provider: 'generic', url: getUpdateFeedUrl(releaseConfig) })
  return updater
}

/** Checks for and installs new versions of the app. No request goes to the release URL without the user's consent. */
class AppUpdateService {
  private readonly releaseConfig: ReleaseConfig
  private readonly preferencesFile = new StoredFile<z.infer<typeof schema>>(
    path.join(getHostEnvironment().dataDir, 'app-updates.json'),
    { version: 1, schema, initial: { checksAtLaunch: false } },
    showNotice,
  )
  private updater?: Promise<AppUpdater>
  private hasLaunched = false

  constructor(releaseConfig: ReleaseConfig) {
    this.releaseConfig = releaseConfig
  }

  async checkOnRequest(t: Translate): Promise<void> {
    const { response, checkboxChecked } = await showDialog({
      message: t('appUpdate.ask'),
      detail: t('appUpdate.askDetail', { host: new URL(this.releaseConfig.url).host }),
      buttons: [t('appUpdate.check'), t('common.cancel')],
      cancelId: 1,
      checkboxLabel: t('appUpdate.atLaunch'),
      checkboxChecked: this.preferencesFile.readOrInitial().checksAtLaunch,
    })
    if (response !== 0) return
    await this.runWithErrorDialog(t, async () => {
      this.preferencesFile.update(() => ({ checksAtLaunch: checkboxChecked }))
      if (!(await this.promptForUpdate(t)))
        await showDialog({ message: t('appUpdate.none', { version: app.getVersion() }) })
    })
  }

  /** Only logs a failure, because a background check must not interrupt an offline user. */
  checkAtLaunch(t: Translate): void {
    if (!this.hasLaunched && this.preferencesFile.readOrInitial().checksAtLaunch)
      this.promptForUpdate(t).catch(logMainProcessError)
    this.hasLaunched = true
  }

  private get canSelfUpdate(): boolean {
    if (process.platform === 'darwin') return this.releaseConfig.isSigned && app.isInApplicationsFolder()
    return process.platform === 'win32' || Boolean(process.env.APPIMAGE)
  }

  /** Returns false if no update is available. */
  private async promptForUpdate(t: Translate): Promise<boolean> {
    const updater = await (this.updater ??= createUpdater(this.releaseConfig))
    const checkResult = await updater.checkForUpdates()
    if (!checkResult?.isUpdateAvailable) return false
    const { version } = checkResult.updateInfo
    const { response } = await showDialog({
      message: t('appUpdate.found', { version }),
      detail: t('appUpdate.foundDetail', { version: app.getVersion() }),
      buttons: [t(this.canSelfUpdate ? 'appUpdate.download' : 'appUpdate.openPage'), t('appUpdate.later')],
      cancelId: 1,
    })
    if (response !== 0) return true
    await this.runWithErrorDialog(t, () =>
      this.canSelfUpdate ? downloadAndInstall(updater, version, t) : shell.openExternal(this.releaseConfig.url),
    )
    return true
  }

  private async runWithErrorDialog(t: Translate, operation: () => Promise<void>): Promise<void> {
    try {
      await operation()
    } catch (error) {
      logMainProcessError(error)
      const detail = t('appUpdate.failedDetail', { url: this.releaseConfig.url })
      await showDialog({ type: 'warning', message: t('appUpdate.failed'), detail })
    }
  }
}

async function downloadAndInstall(updater: AppUpdater, version: string, t: Translate): Promise<void> {
  const showProgress = (fraction: number) => BrowserWindow.getAllWindows()[0]?.setProgressBar(fraction)
  updater.removeAllListeners('download-progress').on('download-progress', ({ percent }) => showProgress(percent / 100))
  await updater.downloadUpdate().finally(() => showProgress(-1))
  const { response } = await showDialog({
    message: t('appUpdate.ready', { version }),
    detail: t('appUpdate.readyDetail'),
    buttons: [t('appUpdate.restart'), t('appUpdate.later')],
    cancelId: 1,
  })
  if (response === 0) updater.quitAndInstall(true, true)
}

const { releases } = JSON.parse(fs.readFileSync(path.join(app.getAppPath(), 'package.json'), 'utf8')) as {
  releases?: ReleaseConfig
}

/** Undefined in a build without a release URL. */
export const appUpdateService = releases && new AppUpdateService(releases)
