#!/usr/bin/env node
import type { DefineCommand } from './cli.ts'
import { runProgram } from './program.ts'

const COMMAND_LOADERS: Record<string, () => Promise<{ defineCommand: DefineCommand }>> = {
  list: () => import('./commands/list.ts'),
  sees: () => import('./commands/sees.ts'),
  fit: () => import('./commands/fit.ts'),
  check: () => import('./commands/check.ts'),
  overlaps: () => import('./commands/overlaps.ts'),
  review: () => import('./commands/review.ts'),
  clashes: () => import('./commands/clashes.ts'),
  lead: () => import('./commands/clashes.ts'),
  resolve: () => import('./commands/resolve.ts'),
  route: () => import('./commands/route.ts'),
  diagnose: () => import('./commands/diagnose.ts'),
  usage: () => import('./commands/usage.ts'),
  mcp: () => import('./commands/mcp.ts'),
  test: () => import('./commands/test.ts'),
  eval: () => import('./commands/eval.ts'),
  history: () => import('./commands/history.ts'),
  restore: () => import('./commands/restore.ts'),
  add: () => import('./commands/add.ts'),
  create: () => import('./commands/create.ts'),
  update: () => import('./commands/update.ts'),
  link: () => import('./commands/sources.ts'),
  reapply: () => import('./commands/sources.ts'),
  enable: () => import('./commands/switch.ts'),
  disable: () => import('./commands/switch.ts'),
  share: () => import('./commands/switch.ts'),
  export: () => import('./commands/export.ts'),
  report: () => import('./commands/report.ts'),
  backup: () => import('./commands/backup.ts'),
  'restore-backup': () => import('./commands/backup.ts'),
}

// Only the requested command is loaded. Help and usage errors need all of them.
const requestedCommands = Object.entries(COMMAND_LOADERS).filter(([name]) => name === process.argv[2])
void runProgram(
  Promise.all(
    (requestedCommands.length > 0 ? requestedCommands : Object.entries(COMMAND_LOADERS)).map(([, loadCommand]) =>
      loadCommand(),
    ),
  ),
)
