import fs from 'node:fs'
import { build, type RolldownOutput } from 'rolldown'
import { build as buildPage } from 'vite'
import { CHARACTER_MAPS_DIRECTORY } from '../electron/features/authoring/documents/converted-document.ts'
import { addMatchingModel } from './matching-model.ts'
import { CHARACTER_MAPS_SOURCE, NOTICES_FILE, generateThirdPartyNotices } from './notices.ts'
import { removeCanvasPlugin } from './remove-canvas.ts'
import { removeEvalPlugin } from './remove-eval.ts'

// A single character outside Latin-1 makes V8 store the whole source file at two bytes per character.
// Function names are kept for the stack traces in the log.
const MINIFY_OPTIONS = {
  minify: { compress: true, mangle: { keepNames: true } },
  comments: false,
  charset: 'ascii',
} as const

/** Bundles each entry point separately, so that it loads a few files at startup instead of many shared chunks. */
const bundleForNode = (name: string, input: string, format: 'esm' | 'cjs' = 'esm') =>
  build({
    input,
    platform: 'node',
    external: ['electron'],
    resolve: { mainFields: ['module', 'main'] },
    plugins: [removeEvalPlugin, removeCanvasPlugin],
    transform: {
      // The app runs the same bundles on Electron's Node 24.
      // `npm run test:windows` builds for an older Node.
      target: process.env.SKILLDESK_NODE_TARGET ?? 'node24',
      define: format === 'esm' ? { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' } : {},
    },
    preserveEntrySignatures: false,
    output: {
      ...MINIFY_OPTIONS,
      format,
      dir: 'dist',
      entryFileNames: name.endsWith('.js') ? name : `${name}.${format === 'esm' ? 'mjs' : 'cjs'}`,
      // Chunks are emitted next to the entry points, so `import.meta.dirname` is `dist` in all of them.
      chunkFileNames: `${name}-[name]-[hash].${format === 'esm' ? 'mjs' : 'cjs'}`,
      dynamicImportInCjs: false,
    },
  })

const bundleRenderer = () =>
  buildPage({
    configFile: false,
    root: 'renderer',
    logLevel: 'warn',
    plugins: [removeEvalPlugin],
    build: {
      outDir: '../dist/renderer',
      assetsDir: '',
      emptyOutDir: false,
      target: 'chrome146',
      cssCodeSplit: false,
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1_000,
      // Each file costs a round trip through the main process, so everything the first paint needs goes in one chunk.
      rolldownOptions: {
        checks: { moduleLevelDirective: false },
        output: { ...MINIFY_OPTIONS, codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] } },
      },
    },
  }) as Promise<RolldownOutput>

fs.rmSync('dist', { recursive: true, force: true })
const [, ...bundles] = await Promise.all([
  addMatchingModel('dist'),
  bundleForNode('skilldesk.js', 'electron/cli/main.ts', 'cjs'),
  bundleForNode('embedding-worker', 'electron/matching/embedding-worker.ts'),
  bundleForNode('document-worker', 'electron/features/authoring/documents/document-worker.ts'),
  // CommonJS starts faster, and a sandboxed preload script must be CommonJS.
  bundleForNode('background', 'electron/app/background.ts', 'cjs'),
  bundleForNode('main', 'electron/app/main.ts', 'cjs'),
  bundleForNode('preload', 'electron/app/preload.ts', 'cjs'),
  bundleRenderer(),
])
fs.writeFileSync(`dist/${NOTICES_FILE}`, generateThirdPartyNotices(bundles))
fs.cpSync(CHARACTER_MAPS_SOURCE, `dist/${CHARACTER_MAPS_DIRECTORY}`, { recursive: true })
fs.copyFileSync('build/icons/256x256.png', 'dist/icon.png')
// Users' configurations reference `skilldesk.js`. This manifest makes Node load that `.js` file as CommonJS.
fs.writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }))
fs.chmodSync('dist/skilldesk.js', 0o755)
