import fs from 'node:fs'
import path from 'node:path'
import { createBinaryPlaceholder } from '../../../shared/evaluation/answer.ts'
import { MAX_FILE_CHARACTERS, type TextFile } from '../../../shared/evaluation/case.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { extractEntries, extractXmlText } from '../../../shared/secrets/binary.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import type { AnswerTask } from './answer-runner.ts'
import { decodeText, type FileMap } from './skill-files.ts'
import { MAX_OUTPUT_FILES } from './workspace.ts'
import { listDirectoryEntries } from '../../platform/list-directory.ts'

/** Subdirectories, so that no file of a skill or a case is at a path from which an agent loads configuration. */
export const SKILL_DIRECTORY = '.skill'
export const INPUT_DIRECTORY = 'inputs'
const MAX_FILE_MEGABYTES = 50
const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1_000_000

/** Created by an agent's sandbox or by an interpreter. */
const IGNORED_NAMES = new Set(['.git', '.claude', '.codex', '.agents', '.venv', 'venv', '__pycache__', 'node_modules'])
const DOCUMENT_PART_PATTERN = /^(word\/document|ppt\/slides\/slide\d+|content)\.xml$/

function extractDocumentText(name: string, bytes: Uint8Array): string | undefined {
  if (!/\.(docx|pptx|odt|odp)$/i.test(name)) return undefined
  const parts = extractEntries(name, bytes, { remainingBytes: MAX_FILE_BYTES })
    .filter(({ file }) => DOCUMENT_PART_PATTERN.test(file))
    .sort((a, b) => a.file.localeCompare(b.file, 'en', { numeric: true }))
  return parts.length > 0
    ? parts.map((part) => extractXmlText(new TextDecoder().decode(part.bytes)).trim()).join('\n\n')
    : undefined
}

/** The working directory of one agent run. Only regular files are written to it or read from it. */
export class AgentWorkspace {
  /** The files that were not copied because their secrets cannot be masked. */
  readonly withheldFiles: string[] = []
  /** The outputs whose content is not available as text. */
  readonly binaryFiles: string[] = []
  private readonly initialHashes = new Map<string, string>()

  writeFiles(workDirectory: string, { inputs, skill }: AnswerTask): void {
    this.copyFiles(workDirectory, INPUT_DIRECTORY, inputs)
    if (skill) this.copyFiles(workDirectory, SKILL_DIRECTORY, skill.files)
  }

  /** Returns the new and the changed files. Throws `UserFacingError` if they exceed a limit. */
  readOutputFiles(workDirectory: string): TextFile[] {
    const files: TextFile[] = []
    let totalLength = 0
    for (const relativePath of this.walkFiles(workDirectory, '')) {
      const location = path.join(workDirectory, relativePath)
      const { size, nlink } = fs.lstatSync(location)
      // A sandbox leaves empty dotfiles as mount points. A hard link may name a file outside the directory.
      if (nlink > 1 || (size === 0 && path.basename(location).startsWith('.'))) continue
      // The name of the skill's directory would tell the judge which side it grades.
      const name = relativePath.replace(`${SKILL_DIRECTORY}/`, '')
      if (size > MAX_FILE_BYTES)
        throw new UserFacingError('sandbox.run.fileTooLarge', { file: name, limit: MAX_FILE_MEGABYTES })
      fs.chmodSync(location, 0o600)
      const bytes = fs.readFileSync(location)
      if (computeSha256(bytes) === this.initialHashes.get(relativePath)) continue
      const text = extractDocumentText(name, bytes) ?? (/\.pdf$/i.test(name) ? undefined : decodeText(bytes))
      if (text === undefined) this.binaryFiles.push(name)
      files.push({ name, text: text ?? createBinaryPlaceholder(size) })
      totalLength += text?.length ?? 0
      if (files.length > MAX_OUTPUT_FILES || totalLength > MAX_FILE_CHARACTERS)
        throw new UserFacingError('evaluation.cause.outputTooLarge', {
          limit: MAX_OUTPUT_FILES,
          length: MAX_FILE_CHARACTERS,
        })
    }
    return files
  }

  private copyFiles(workDirectory: string, subdirectory: string, files: FileMap): void {
    for (const [name, content] of files) {
      const relativePath = path.posix.join(subdirectory, name)
      if (!relativePath.startsWith(`${subdirectory}/`))
        throw new UserFacingError('evaluation.case.badInput', { file: name })
      if (content.size > MAX_FILE_BYTES)
        throw new UserFacingError('sandbox.run.fileTooLarge', { file: name, limit: MAX_FILE_MEGABYTES })
      const bytes = redactFile(name, content.read())
      if (!bytes) {
        if (subdirectory === INPUT_DIRECTORY) throw new UserFacingError('sandbox.run.secretInput', { file: name })
        this.withheldFiles.push(name)
        continue
      }
      const location = path.join(workDirectory, relativePath)
      fs.mkdirSync(path.dirname(location), { recursive: true })
      fs.writeFileSync(location, bytes, { mode: content.isExecutable ? 0o700 : 0o600 })
      this.initialHashes.set(relativePath, computeSha256(bytes))
    }
  }

  private *walkFiles(workDirectory: string, relativeDirectory: string): Generator<string> {
    const directory = path.join(workDirectory, relativeDirectory)
    // A script may have removed the owner's permissions.
    fs.chmodSync(directory, 0o700)
    for (const entry of listDirectoryEntries(directory)) {
      const relativePath = path.posix.join(relativeDirectory, entry.name)
      if (IGNORED_NAMES.has(entry.name)) continue
      if (entry.isDirectory()) yield* this.walkFiles(workDirectory, relativePath)
      else if (entry.isFile()) yield relativePath
    }
  }
}
