import { resolveExistingDirectory, type DefineCommand } from '../cli.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  program
    .command('mcp [dirs...]')
    .description(cli.t('mcp.command'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .action(async (dirs: string[], { project }: { project?: string }) => {
      const directories = [...new Set(dirs.map(resolveExistingDirectory))]
      const projects = project === undefined ? [] : [resolveExistingDirectory(project)]
      const [{ runMcpServer }, { McpSkillProvider, toLibraryScope }, { SettingsStore }, { openServices }] =
        await Promise.all([
          import('../../mcp/server.ts'),
          import('../../mcp/skill-provider.ts'),
          import('../../storage/settings-store.ts'),
          import('../open-services.ts'),
        ])
      // Ignores settings errors: the app reports them, and a long-running server would log them repeatedly.
      const readCustomDirectories = () => new SettingsStore(cli.host, 'en', () => {}).current.folders
      const getCurrentScope = () =>
        directories.length > 0
          ? { projects, directories, directoriesOnly: true }
          : { projects, directories: readCustomDirectories() }
      await using services = openServices(cli, toLibraryScope(getCurrentScope()), { waitsForEmbeddings: false })
      const skillProvider = new McpSkillProvider(services.getLibrary(), getCurrentScope)
      await runMcpServer(skillProvider, services, cli.t, (text) => cli.writeStderr(text))
    })
}
