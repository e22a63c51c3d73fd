const importBackupDialogs = () => import('./backup-dialogs.tsx')

export const openBackupDialog = async () => (await importBackupDialogs()).showBackupDialog()
export const restoreBackup = async () => (await importBackupDialogs()).showRestoreDialog()
