import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import type { BackupOmission } from '../../../shared/backup/backup.ts'
import { getNodeContent, ROOT_ENTRY, type TreeNode } from '../../changes/history/tree.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import type { ProgressListener } from './backup-format.ts'
import type { BackupObjects } from './backup-objects.ts'
import { getTreeName } from './backup-schema.ts'
import type { BackedUpSkill, BackedUpVersion, BackupIndex, BackupTree } from './backup-schema.ts'

/** Returns the prefix of `file` that ends with its `.git` segment, if it has one. */
export const findRepositoryPath = (file: string) => /^(?:.*?\/)?\.git(?=\/|$)/s.exec(file)?.[0]

/** Derives the unencrypted backup by removing secrets, and records each omission in `withheld`. */
class Redactor {
  private readonly objects: BackupObjects
  private readonly redactedHashes = new Map<string, string | undefined>()
  readonly withheld = new Map<string, BackupOmission>()

  constructor(objects: BackupObjects) {
    this.objects = objects
  }

  async redactTree(tree: BackupTree): Promise<BackupTree> {
    const name = getTreeName(tree)
    const entries = await mapWithYield(tree.entries, ([file, node]): BackupTree['entries'] => {
      const displayPath = path.posix.join(name, file)
      // Git objects are compressed, so they cannot be scanned for secrets.
      const repository = findRepositoryPath(displayPath)
      if (repository) this.recordOmission(repository, 'repository')
      if (repository || node.type !== 'file') return repository ? [] : [[file, node]]
      const hash = this.redactObject(file === ROOT_ENTRY ? name : displayPath, node.hash)
      if (hash !== node.hash) this.recordOmission(displayPath, hash ? 'masked' : 'keys')
      return hash ? [[file, { ...node, hash }]] : []
    })
    return { ...tree, entries: entries.flat() }
  }

  async redactSkill(skill: BackedUpSkill): Promise<BackedUpSkill> {
    const { folderName: name, source } = skill
    const redactText = (file: string, text: string, reason: BackupOmission['why']) => {
      const bytes = Buffer.from(text)
      const redacted = redactFile(file, bytes)
      if (redacted !== bytes) this.recordOmission(`${name}/${file}`, reason)
      return redacted === bytes ? text : redacted && Buffer.from(redacted).toString()
    }
    return {
      ...skill,
      versions: await mapWithYield(skill.versions, (version) => this.redactVersion(name, version)),
      tests: skill.tests.map((test) => this.maskStrings(test, name, 'test')),
      outputTests: this.maskStrings(skill.outputTests, name, 'test'),
      drafts: skill.drafts.flatMap((draft) => {
        const [text, base = ''] = [draft.text, draft.base].map((value) => redactText(draft.file, value, 'draft'))
        return text === undefined ? [] : { ...draft, text, base }
      }),
      source: source && {
        ...source,
        origin: this.maskStrings(source.origin, name, 'source'),
        base: source.base.map(([file, base]) => [
          file,
          { ...base, text: base.text && redactText(file, base.text, 'source') },
        ]),
      },
    }
  }

  maskStrings<Value>(value: Value, file: string, reason: BackupOmission['why']): Value {
    if (value === undefined) return value
    return JSON.parse(JSON.stringify(value), (_key, item: unknown) => {
      const masked = typeof item === 'string' ? maskSecrets(item) : item
      if (masked !== item) this.recordOmission(file, reason)
      return masked
    }) as Value
  }

  /** A file with a secret is masked or marked `not-kept`. Restoring a version does not modify a `not-kept` file. */
  private redactVersion(name: string, version: BackedUpVersion): BackedUpVersion {
    const tree = version.tree.map(([file, node]): [string, TreeNode] => {
      const content = getNodeContent(node)
      const hash = content && this.redactObject(`${name}/${file}`, content.hash)
      if (!content || hash === content.hash) return [file, node]
      this.recordOmission(`${name}/${file}`, 'history')
      const size = hash ? this.objects.getSize(hash) : content.size
      return [file, hash ? { ...content, hash, size } : { type: 'not-kept', size }]
    })
    return {
      ...version,
      title: this.maskStrings(version.title, name, 'label'),
      label: this.maskStrings(version.label, name, 'label'),
      tree,
      isRedacted: !isDeepStrictEqual(tree, version.tree) || version.isRedacted,
    }
  }

  /**
   * Returns the hash of the redacted content: `hash` if the file has no secret, and undefined if the entire file is a
   * secret.
   */
  private redactObject(file: string, hash: string): string | undefined {
    const cacheKey = `${hash} ${file}`
    if (!this.redactedHashes.has(cacheKey)) {
      const bytes = this.objects.read(hash)
      const redacted = redactFile(file, bytes)
      this.redactedHashes.set(cacheKey, redacted === bytes ? hash : redacted && this.objects.addBytes(redacted))
    }
    return this.redactedHashes.get(cacheKey)
  }

  private recordOmission(file: string, reason: BackupOmission['why']): void {
    this.withheld.set(`${reason} ${file}`, { file, why: reason })
  }
}

export async function redactBackup(index: BackupIndex, objects: BackupObjects, onProgress: ProgressListener) {
  const redactor = new Redactor(objects)
  const trees: BackupTree[] = []
  const skills: BackedUpSkill[] = []
  const totalCount = index.trees.length + index.skills.length
  for (const tree of index.trees) {
    onProgress(trees.length, totalCount)
    trees.push(await redactor.redactTree(tree))
  }
  for (const skill of index.skills) {
    onProgress(trees.length + skills.length, totalCount)
    const { entry } = skill
    if (!entry || trees[entry.tree]?.entries.length) skills.push(await redactor.redactSkill(skill))
  }
  const sets = index.sets.map((set) => redactor.maskStrings(set, maskSecrets(set.name), 'label'))
  const skillDrafts = index.skillDrafts?.map((draft) => redactor.maskStrings(draft, maskSecrets(draft.title), 'draft'))
  const withheld = [...redactor.withheld.values()]
  return {
    index: { ...index, trees, skills, sets, skillDrafts, omissions: [...index.omissions, ...withheld] },
    withheld,
  }
}
