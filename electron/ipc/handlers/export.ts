import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { exportRequests } from '../../../shared/ipc/export.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { formatCurrentDate } from '../../features/export/saved-file-tracker.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createExportHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof exportRequests> {
  const { getExportService, getReportService, getSavedFileTracker } = services

  async function saveBundles({ id, format, name = 'skills' }: RequestInput<'saveExport'>): Promise<string | null> {
    const { getFileStem, writeCombinedArchive, writeSeparateArchives } = await import('../../features/export/export.ts')
    const bundles = (await getExportService()).getExportableBundles(id)
    const saveArchive = async (fileName: string) =>
      getSavedFileTracker().saveFile(await mainProcess.pickSavePath(fileName), (file) =>
        writeCombinedArchive(file, bundles),
      )
    if (format === 'together') return saveArchive(`${name.replace(/[\\/:*?"<>|]/g, '-')}.zip`)
    if (bundles.length === 1) return saveArchive(`${getFileStem(bundles[0])}.${format}`)
    const directory = await mainProcess.pickDirectory()
    if (!directory) return null
    const [firstFile] = await writeSeparateArchives(directory, bundles, format)
    return getSavedFileTracker().recordSavedPath(directory, firstFile)
  }

  return {
    previewExport: async (input) => (await getExportService()).previewExport(input),
    async saveExport(input) {
      const savedPath = await saveBundles(input)
      if (savedPath) (await getExportService()).closePreview(input.id)
      return savedPath
    },
    async saveReport() {
      const reportFile = await mainProcess.pickSavePath(`skills-report-${formatCurrentDate()}.html`)
      return getSavedFileTracker().saveFile(reportFile, async (file) =>
        (await getReportService()).writeReport(file, await services.getTranslator()),
      )
    },
    /** `id` is the preview of an export or of a restore. */
    async closePreview({ id }) {
      services.getPendingChanges().discardChange(id)
      const exportService = await getExportService()
      exportService.closePreview(id)
    },
    async revealSavedFile() {
      const { lastSavedPath } = getSavedFileTracker()
      if (lastSavedPath) await mainProcess.revealInFileManager(lastSavedPath)
    },
  }
}
