import type { Plugin } from 'rolldown'

/**
 * pdf.js loads a native canvas if it finds one, and needs it only for rendering. The packaged app has none, so the
 * import is removed to make every build behave alike.
 */
export const removeCanvasPlugin = {
  name: 'remove-canvas',
  transform: {
    filter: { id: /pdfjs-dist[\\/].*[\\/]pdf\.mjs$/ },
    handler: (code: string) => code.replaceAll('require("@napi-rs/canvas")', 'undefined'),
  },
} satisfies Plugin
