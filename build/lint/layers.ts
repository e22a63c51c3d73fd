/**
 * The import order within each directory: an entry may import only from earlier layers. Entries separated by a space
 * share a layer and cannot import each other. `*` stands for the directory's files that are not listed.
 */
const LAYERS_BY_DIRECTORY: Readonly<Record<string, readonly string[]>> = {
  '': ['*', 'shared', 'electron renderer', 'build', 'test'],
  shared: [
    '*',
    'messages',
    'skill',
    'secrets',
    'agents',
    'editor',
    'changes',
    'checks',
    'matching',
    'trigger-tests',
    'overlaps',
    'composition',
    'install',
    'export',
    'usage',
    'backup',
    'enablement',
    'fit',
    'diagnosis',
    'evaluation',
    'authoring',
    'restructuring',
    'improvement',
    'examples',
    'settings.ts commands.ts',
    'ipc',
  ],
  electron: [
    'platform',
    'storage',
    'library',
    'changes',
    'llm matching transcripts',
    'features',
    'services.ts',
    'ipc mcp',
    'cli',
    'app',
  ],
  'electron/changes': ['history', 'writer', '*'],
  'electron/features': [
    'enablement',
    'checks',
    'agents',
    'usage',
    'history',
    'editor',
    'install',
    'trigger-tests',
    'routing',
    'overlaps',
    'composition',
    'fit',
    'export',
    'chat-apps',
    'diagnosis',
    'evaluation',
    'authoring',
    'restructuring',
    'improvement',
    'backup',
    'mcp-setup',
  ],
  renderer: [
    '*',
    'components',
    'changes',
    'llm',
    'history',
    'usage',
    'fit',
    'export',
    'chat-apps',
    'agents',
    'backup',
    'mcp-setup',
    'install',
    'improvement',
    'restructuring',
    'editor',
    'onboarding',
    'enablement',
    'overlaps',
    'composition',
    'routing',
    'trigger-tests',
    'diagnosis',
    'evaluation',
    'authoring',
    'checks',
    'skills',
    'settings',
    'shell',
    'main.tsx',
  ],
}

function findLayerIndex(layers: readonly string[], entry: string): number {
  const index = layers.findIndex((layer) => layer.split(' ').includes(entry))
  return index < 0 && entry.includes('.') ? layers.indexOf('*') : index
}

/** Takes the path segments of two files, relative to the project. Returns why the import is forbidden, if it is. */
export function findLayerViolation(importer: readonly string[], imported: readonly string[]): string | undefined {
  const depth = importer.findIndex((segment, index) => segment !== imported[index])
  const directory = importer.slice(0, depth).join('/')
  const layers = LAYERS_BY_DIRECTORY[directory]
  const [from, to] = [importer[depth], imported[depth]]
  if (!layers || from === undefined || to === undefined) return undefined
  const [fromIndex, toIndex] = [findLayerIndex(layers, from), findLayerIndex(layers, to)]
  if (fromIndex < 0 || toIndex < 0)
    return `'${fromIndex < 0 ? from : to}' has no layer in '${directory}/'. Add it to build/lint/layers.ts.`
  if (toIndex < fromIndex || (toIndex === fromIndex && layers[toIndex] === '*')) return undefined
  return `'${from}' may not import '${to}', which is not in an earlier layer of '${directory}/'.`
}
