import fs from 'node:fs'
import path from 'node:path'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import type { FileSet } from '../../../shared/install/files.ts'
import { computeLineSimilarity, MIN_SIMILARITY } from '../../../shared/install/similarity.ts'
import type { Origin } from '../../../shared/install/origin.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import { computeSha256, getNodeContent } from '../../changes/history/tree.ts'
import { createEventHooks, type PendingChangeStore, type PlannedChange } from '../../changes/pending-changes.ts'
import type { EventBus } from '../../platform/events.ts'
import { formatSkillNameOrCount } from '../enablement/enablement-planner.ts'
import { matchesSkillName, type LoadedSource } from './load-source.ts'
import type { SkillPackage } from './skill-package.ts'
import { createSourceRecord, type SourceRecord, type SourceStore } from './source-store.ts'

export interface SourceLink {
  readonly skill: Skill
  readonly record: SourceRecord
  /** The source's files that `skill` has never had in their current form. */
  readonly differingFiles: readonly string[]
  readonly isSimilar: boolean
}

export interface SourceLinkPlan extends PlannedChange {
  readonly links: readonly SourceLink[]
}

interface SourceLinkDependencies {
  readonly history: History
  readonly sourceStore: SourceStore
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

const isLinkable = (skill: Skill) => !isReadOnly(skill) && !skill.isStandaloneFile && skill.source.kind === 'file'

function computeSimilarity({ source }: Skill, { files }: SkillPackage): number {
  const packageBytes = files.get(SKILL_FILE_NAME)?.bytes
  return source.kind === 'file' && packageBytes
    ? computeLineSimilarity(decodeBytes(source.bytes).text, decodeBytes(packageBytes).text)
    : 0
}

function isOwnOrigin(skill: Skill, origin: Origin): boolean {
  if (origin.kind !== 'file') return false
  const isDirectory = fs.statSync(origin.location).isDirectory()
  return skill.path === (isDirectory ? path.join(origin.location, origin.path) : path.dirname(origin.location))
}

/** Records the source of skills that were copied by hand, so that they can be updated. Modifies no skill file. */
export class SourceLinkService {
  private readonly dependencies: SourceLinkDependencies

  constructor(dependencies: SourceLinkDependencies) {
    this.dependencies = dependencies
  }

  /**
   * With `isExplicit`, the user chose each of `skills`, so a dissimilar package is linked with a warning. Otherwise only
   * the skills that resemble a package are linked.
   */
  planLinks(skills: readonly Skill[], source: LoadedSource, isExplicit: boolean): SourceLinkPlan {
    const { sourceStore, events } = this.dependencies
    if (source.skills.some(({ origin }) => !origin)) throw new UserFacingError('sources.link.notASource')
    const links = skills.flatMap((skill) => {
      const name = getSkillDocument(skill).name
      if (isExplicit && !isLinkable(skill)) throw new UserFacingError('sources.link.notLinkable', { name })
      const link = isLinkable(skill) ? this.findLink(skill, source, isExplicit && skills.length === 1) : undefined
      if (isExplicit && !link) throw new UserFacingError('sources.link.noMatch', { name, source: source.label })
      return link && (isExplicit || link.isSimilar) ? link : []
    })
    if (links.length === 0) throw new UserFacingError('sources.link.noneMatch', { source: source.label })

    const createWarning = (id: Message['id'], affectedLinks: readonly SourceLink[]) => {
      const names = formatTruncatedList(affectedLinks.map(({ skill }) => getSkillDocument(skill).name))
      return affectedLinks.length > 0 ? [createMessage(id, { names })] : []
    }
    const name = formatSkillNameOrCount(links.map(({ skill }) => skill))
    return {
      links,
      change: {
        reason: 'update',
        title: createMessage('sources.link.change', { name, source: source.label }),
        steps: [],
        records: links.map(({ skill, record }) => sourceStore.proposeRecord(skill.path, record)),
        warnings: [
          ...createWarning(
            'sources.link.dissimilar',
            links.filter(({ isSimilar }) => !isSimilar),
          ),
          ...createWarning(
            'sources.link.differs',
            links.filter(({ differingFiles }) => differingFiles.length > 0),
          ),
        ],
      },
      hooks: createEventHooks(() => events.emit('sourcesChanged', null)),
    }
  }

  previewLinks(skills: readonly Skill[], source: LoadedSource): ChangePreview {
    const { change, hooks, links } = this.planLinks(skills, source, skills.length === 1)
    const notes = links.map(({ skill }) => createMessage('sources.link.note', { name: getSkillDocument(skill).name }))
    return { ...this.dependencies.pendingChanges.previewChange(change, hooks), notes }
  }

  private findLink(skill: Skill, source: LoadedSource, allowsOtherName: boolean): SourceLink | undefined {
    const names = [getSkillDocument(skill).name, skill.directoryName]
    const namedPackages = source.skills.filter((candidate) => names.some((name) => matchesSkillName(candidate, name)))
    const [bestMatch] = (allowsOtherName && source.skills.length === 1 ? source.skills : namedPackages)
      .filter(({ origin, problem }) => origin && !problem && !isOwnOrigin(skill, origin))
      .map((skillPackage) => ({ skillPackage, similarity: computeSimilarity(skill, skillPackage) }))
      .sort((a, b) => b.similarity - a.similarity)
    if (!bestMatch) return undefined
    const { skillPackage, similarity } = bestMatch
    const files = this.findCommonFiles(skill, skillPackage.files)
    const differingFiles = [...skillPackage.files.keys()].filter((file) => !files.has(file))
    const record = createSourceRecord({ ...skillPackage, files }) as SourceRecord
    // With a `commit`, the update check would report the skill as current without comparing its files.
    const origin = record.origin.kind === 'github' ? { ...record.origin, commit: undefined } : record.origin
    return {
      skill,
      record: differingFiles.length > 0 ? { ...record, origin, isBasePartial: true } : record,
      differingFiles,
      isSimilar: similarity >= MIN_SIMILARITY,
    }
  }

  /**
   * Returns the `sourceFiles` that `skill` has or once had. Only those are a valid merge base: for any other file it is
   * unknown which side changed it.
   */
  private findCommonFiles(skill: Skill, sourceFiles: FileSet): FileSet {
    const { records, keys } = this.dependencies.history
    const key = keys.getKey(skill.path)
    const knownContents = new Set([
      ...[...readInstalledFiles(skill).files].map(([file, { bytes }]) => `${computeSha256(bytes)} ${file}`),
      ...records
        .listVersionIds(key)
        .flatMap((id) => records.findVersion(key, id)?.tree ?? [])
        .map(([file, node]) => `${getNodeContent(node)?.hash} ${file}`),
    ])
    return new Map([...sourceFiles].filter(([file, { bytes }]) => knownContents.has(`${computeSha256(bytes)} ${file}`)))
  }
}
