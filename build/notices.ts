import fs from 'node:fs'
import path from 'node:path'
import type { RolldownOutput } from 'rolldown'
import { MODEL_SOURCES } from './matching-model/sources.ts'

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt'
export const CHARACTER_MAPS_SOURCE = 'node_modules/pdfjs-dist/cmaps'

interface Manifest {
  readonly name: string
  readonly version: string
  readonly license?: string
  readonly author?: string | { readonly name: string }
}

const readTextFile = (...segments: string[]) => fs.readFileSync(path.join(...segments), 'utf8').trim()
const readStandardLicense = (licenseId: string) => readTextFile(import.meta.dirname, 'licences', `${licenseId}.txt`)

function findBundledPackages(bundles: readonly RolldownOutput[]): Set<string> {
  const modules = bundles
    .flatMap(({ output }) => output)
    .flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []))
  const directories = modules.flatMap(([file, { renderedLength }]) =>
    renderedLength > 0 ? (/^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? []) : [],
  )
  return new Set(directories)
}

/**
 * A package with no license file gets the standard text for its `license` field. Throws if `licences/` has no such
 * text.
 */
function formatLibraryNotice(directory: string): string {
  const {
    name,
    version,
    license = 'see below',
    author,
  } = JSON.parse(readTextFile(directory, 'package.json')) as Manifest
  const licenseFileTexts = fs
    .readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readTextFile(directory, entry.name))
  const copyrightHolder = (typeof author === 'object' ? author.name : author) ?? `the authors of ${name}`
  const texts =
    licenseFileTexts.length > 0 ? licenseFileTexts : [`Copyright ${copyrightHolder}`, readStandardLicense(license)]
  return [`${name} ${version} (${license})`, ...texts].join('\n\n')
}

function formatModelsNotice(): string {
  return [
    'The matching models (Apache-2.0)',
    ...Object.values(MODEL_SOURCES).map(({ repository, revision }) => `${repository}, revision ${revision}`),
    'Changed for Skill Desk: converted to ONNX, rounded to 8 bits, and the multilingual vocabulary reduced.',
    readStandardLicense('Apache-2.0'),
  ].join('\n\n')
}

/** Returns the licenses of the models and of every package that has code in `bundles`. */
export function generateThirdPartyNotices(bundles: readonly RolldownOutput[]): string {
  const libraries = new Set([...findBundledPackages(bundles)].map(formatLibraryNotice).sort())
  const characterMapsNotice = `The PDF character maps (BSD-3-Clause)\n\n${readTextFile(CHARACTER_MAPS_SOURCE, 'LICENSE')}`
  const sections = [
    'Skill Desk includes the following work of others.',
    formatModelsNotice(),
    characterMapsNotice,
    ...libraries,
  ]
  return `${sections.join(`\n\n${'='.repeat(80)}\n\n`)}\n`
}
