#!/usr/bin/env node
// Accepts the arguments that electron-builder passes to fpm, and builds the deb with Debian's `dpkg-deb`. For hosts that
// cannot download fpm. An unknown option is an error, so that no setting is silently lost.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'

const CONTROL_FIELDS_BY_OPTION = {
  name: 'Package',
  architecture: 'Architecture',
  maintainer: 'Maintainer',
  vendor: 'Vendor',
  license: 'License',
  url: 'Homepage',
  category: 'Section',
  'deb-priority': 'Priority',
  depends: 'Depends',
  'deb-recommends': 'Recommends',
}
const SCRIPT_NAMES_BY_OPTION = { 'after-install': 'postinst', 'after-remove': 'postrm' }

const listOption = { type: 'string', multiple: true } as const
const optionNames = [
  ...Object.keys({ ...CONTROL_FIELDS_BY_OPTION, ...SCRIPT_NAMES_BY_OPTION }),
  'package',
  'version',
  'iteration',
  'description',
  'deb-compression',
]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries(optionNames.map((name) => [name, listOption])),
    depends: { ...listOption, short: 'd' },
    'input-type': { ...listOption, short: 's' },
    'output-type': { ...listOption, short: 't' },
    force: { type: 'boolean' },
  },
})
const getOption = (name: string) => (values as Record<string, string[] | undefined>)[name]?.join(', ') ?? ''

using root = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'skilldesk-deb-'))
for (const mapping of positionals) {
  const separatorIndex = mapping.lastIndexOf('=')
  const destination = path.join(root.path, mapping.slice(separatorIndex + 1))
  fs.cpSync(mapping.slice(0, separatorIndex), destination, { recursive: true, verbatimSymlinks: true })
}
const controlFields = [
  ...Object.entries(CONTROL_FIELDS_BY_OPTION).map(([option, field]) => [field, getOption(option)]),
  ['Version', [getOption('version'), getOption('iteration')].filter(Boolean).join('-')],
  [
    'Description',
    getOption('description')
      .trim()
      .replace(/\s*\n\s*/g, '\n '),
  ],
]
const controlDirectory = path.join(root.path, 'DEBIAN')
fs.mkdirSync(controlDirectory)
const controlLines = controlFields.flatMap(([field, value]) => (value ? `${field}: ${value}\n` : []))
fs.writeFileSync(path.join(controlDirectory, 'control'), controlLines.join(''))
for (const [option, name] of Object.entries(SCRIPT_NAMES_BY_OPTION))
  fs.writeFileSync(path.join(controlDirectory, name), fs.readFileSync(getOption(option)), { mode: 0o755 })
execFileSync('chmod', ['-R', 'go-w,a+rX', root.path])
execFileSync('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z1', '--build', root.path, getOption('package')])
