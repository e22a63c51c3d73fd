import path from 'node:path'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../history/read-tree.ts'
import type { SymlinkRecord } from '../history/version-store.ts'
import { listTopLevelNames, toSnapshotTarget, type SnapshotTarget } from '../history/tree.ts'
import { getPathAndAncestors, isWithin } from '../../platform/paths.ts'
import type { ChangePlan } from './change-plan.ts'
import { type Operation, ChangedOnDiskError, listOperationPaths } from './operation.ts'
import {
  resolveSkillEntry,
  resolveWritableFile,
  resolvePlannedSymlinks,
  planSetExecutable,
  planInternalLink,
  planWrite,
} from './plan-files.ts'
import * as folders from './plan-directories.ts'
import { planExtractSkillFile, planNest } from './plan-relocation.ts'
import { planRestore, planRestoreExtraFiles, type RestoreStep } from './plan-restore.ts'
import { planCreateTree, planMoveTree } from './plan-tree.ts'
import { listSkillSymlinks, type WritePolicy } from './write-policy.ts'
import { resolveParentSymlinks, resolveRealPath } from '../../platform/real-path.ts'

/** Settings files often contain API keys. */
const NEW_SETTINGS_MODE = 0o600

/** Compiles steps to operations, and rejects any that the write policy forbids. */
export class StepPlanner {
  private readonly plan: ChangePlan
  private readonly writePolicy: WritePolicy
  /** Finds a skill as the installed agents discover it, when the current library excludes those agents. */
  private readonly findInstalledSkill?: (skillPath: string) => Skill | undefined
  /** Applied after all steps, because a mode such as 0o555 forbids filling the directory. */
  private readonly finalDirectoryModes = new Map<string, number>()
  private readonly createdLinks = new Set<string>()

  constructor(
    plan: ChangePlan,
    writePolicy: WritePolicy,
    findInstalledSkill?: (skillPath: string) => Skill | undefined,
  ) {
    this.plan = plan
    this.writePolicy = writePolicy
    this.findInstalledSkill = findInstalledSkill
  }

  addSteps(steps: readonly ChangeStep[]): void {
    const { plan, writePolicy } = this
    for (const step of steps) this.addStep(step)
    for (const [directory, mode] of [...this.finalDirectoryModes].sort(([a], [b]) => b.length - a.length)) {
      const node = plan.getPlannedNode(directory)
      if (node?.type === 'folder') plan.putNode(directory, node, { type: 'folder', mode })
    }
    for (const location of listOperationPaths(plan.operations)) {
      writePolicy.requireUnmanaged(location)
      for (const skill of writePolicy.listContainingSkills(location)) this.trackSkill(skill)
    }
    this.warnAboutHardLinks()
    this.sortTrashOperationsLast()
  }

  private addStep(step: ChangeStep): void {
    const { plan } = this
    switch (step.kind) {
      case 'write':
        return planWrite(plan, this.resolveFile(this.resolveSnapshotTarget(step.directory, step.file), step.file), step)
      case 'create-directory':
        return this.createDirectory(
          resolveSkillEntry(plan, this.resolveSnapshotTarget(step.directory), step.file),
          step.mode,
        )
      case 'create-inner-link': {
        const location = resolveSkillEntry(plan, this.resolveSnapshotTarget(step.directory), step.file)
        this.createdLinks.add(location)
        return planInternalLink(plan, location, step.target)
      }
      case 'set-executable':
        return planSetExecutable(
          plan,
          this.resolveFile(this.resolveSnapshotTarget(step.directory), step.file),
          step.executable,
        )
      case 'delete-file':
        return folders.planDelete(plan, resolveSkillEntry(plan, this.resolveSnapshotTarget(step.directory), step.file))
      case 'move-file': {
        const snapshotTarget = this.resolveSnapshotTarget(step.directory)
        return plan.movePath(
          resolveSkillEntry(plan, snapshotTarget, step.from),
          resolveSkillEntry(plan, snapshotTarget, step.to),
        )
      }
      case 'create-folder': {
        const directory = this.resolveNewPath(step.directory)
        plan.requireUnusedPath(directory)
        this.createDirectory(directory, step.mode)
        return folders.planNewHistory(plan, directory)
      }
      case 'create-tree':
        return planCreateTree(plan, step)
      case 'move-tree':
        return planMoveTree(plan, step)
      case 'copy-folder':
        return folders.planCopy(plan, toSnapshotTarget(this.requireSkill(step.directory)), this.resolveNewPath(step.to))
      case 'move-folder': {
        const snapshotTarget = this.resolveSnapshotTarget(step.directory)
        return this.moveDirectory(snapshotTarget, this.resolveNewPath(step.to, snapshotTarget.path))
      }
      case 'unnest': {
        const innerDirectory = this.resolveSnapshotTarget(step.directory).path
        return folders.planUnnest(plan, innerDirectory, this.listPlannedLinks(innerDirectory))
      }
      case 'adopt-file': {
        const file = this.resolveSnapshotTarget(step.path).path
        return folders.planWrapInDirectory(
          plan,
          file,
          this.resolveNewPath(step.directory, file),
          this.listPlannedLinks(file),
        )
      }
      case 'trash-folder':
        return this.trashDirectory(step.directory)
      case 'create-link':
        return this.createLink(
          this.resolveNewPath(step.path),
          plan.resolveMovedPath(resolveParentSymlinks(step.directory)),
          step.isRelative,
        )
      case 'remove-link':
        return this.removeLink(resolveParentSymlinks(step.path))
      case 'write-settings': {
        const location = resolvePlannedSymlinks(plan, resolveParentSymlinks(step.path))
        plan.snapshotTargets.set(location, { path: location, kind: 'settings' })
        return planWrite(plan, location, step, NEW_SETTINGS_MODE)
      }
      case 'restore':
        return this.restoreVersion(step)
    }
  }

  private restoreVersion(step: RestoreStep): void {
    const { plan } = this
    const { relocation } = step
    const directory = resolveParentSymlinks(step.directory)
    const skill = this.writePolicy.skills.get(directory)
    if (skill && relocation) this.trackSkill(skill)
    planRestore(plan, directory, step)
    if (!relocation) return
    const links = this.listPlannedLinks(directory)
    switch (relocation.kind) {
      case 'move':
        return this.moveDirectory(this.resolveSnapshotTarget(directory), relocation.to)
      case 'extract':
        return planExtractSkillFile(plan, directory, relocation.to)
      case 'adopt':
        folders.planWrapInDirectory(plan, directory, relocation.to, links)
        return planRestoreExtraFiles(plan, relocation.to, step)
      case 'nest':
        return planNest(plan, directory, relocation, links)
      case 'unnest': {
        const { tree } = plan.history.records.readVersion(step.key, step.versionId)
        return folders.planUnnest(plan, directory, links, listTopLevelNames(tree))
      }
    }
  }

  /** A file is replaced by a rename, so its other hard links keep the old contents and mode. */
  private warnAboutHardLinks(): void {
    const { plan } = this
    const files = plan.operations.flatMap((operation, index) => {
      if (operation.type !== 'put' || operation.from?.type !== 'file' || operation.to?.type !== 'file') return []
      const location = plan.getOriginalPath(operation.path, index)
      return (lstatIfExists(location)?.nlink ?? 0) > 1 ? location : []
    })
    if (files.length > 0)
      plan.warnings.push(createMessage('change.breaksHardLink', { files: formatTruncatedList([...new Set(files)]) }))
  }

  /** The target of a link that this change creates comes from its input, such as an archive, so it is never followed. */
  private resolveFile(snapshotTarget: SnapshotTarget, file: string): string {
    if (this.createdLinks.has(resolveSkillEntry(this.plan, snapshotTarget, file)))
      throw new UserFacingError('write.leavesSkill', { file })
    return resolveWritableFile(this.plan, snapshotTarget, file)
  }

  private createDirectory(directory: string, mode?: number): void {
    const { plan } = this
    if (mode === undefined) return void plan.ensureDirectory(directory)
    const existingNode = plan.getPlannedNode(directory)
    plan.ensureDirectory(existingNode ? directory : path.dirname(directory))
    plan.putNode(directory, existingNode, { type: 'folder', mode: (mode & 0o777) | 0o700 })
    this.finalDirectoryModes.set(directory, mode & 0o777)
  }

  private requireSkill(directory: string): Skill {
    const skill = this.writePolicy.skills.get(directory)
    if (!skill) throw new UserFacingError('error.skillGone')
    return skill
  }

  private trackSkill(skill: Skill): SnapshotTarget & { links?: SymlinkRecord[] } {
    const snapshotTarget = this.plan.snapshotTargets.get(skill.path) ?? {
      ...toSnapshotTarget(skill),
      links: listSkillSymlinks(skill),
    }
    this.plan.snapshotTargets.set(skill.path, snapshotTarget)
    return snapshotTarget
  }

  /** A single-file skill may be specified by its own path, or by `directory` and `file`. */
  private resolveSnapshotTarget(directory: string, file = ''): SnapshotTarget {
    const { plan, writePolicy } = this
    const singleFileSkill = writePolicy.skills.get(path.join(directory, file))
    const inputPath = singleFileSkill?.isStandaloneFile ? singleFileSkill.path : directory
    const plannedTarget =
      plan.snapshotTargets.get(plan.resolveMovedPath(inputPath)) ??
      plan.snapshotTargets.get(plan.resolveMovedPath(resolveParentSymlinks(inputPath)))
    const snapshotTarget = plannedTarget ?? this.trackSkill(this.requireSkill(inputPath))
    writePolicy.requireUnmanaged(snapshotTarget.path)
    if (!plan.getPlannedNode(snapshotTarget.path)) throw new ChangedOnDiskError(snapshotTarget.path)
    return { path: snapshotTarget.path, kind: snapshotTarget.kind }
  }

  private listPlannedLinks(skillPath: string): SymlinkRecord[] {
    const installedSkill = this.findInstalledSkill?.(skillPath)
    const links = [
      ...(this.plan.snapshotTargets.get(skillPath)?.links ?? []),
      ...(installedSkill ? listSkillSymlinks(installedSkill) : []),
    ]
    // An earlier step may have removed or retargeted a symlink.
    return [...new Set(links.map((link) => link.path))].flatMap((location) => {
      const node = this.plan.getPlannedNode(location)
      return node?.type === 'link' ? { path: location, target: node.target } : []
    })
  }

  /**
   * The path must be in a root, or next to `siblingPath`: the source skill, which may be symlinked from outside every
   * root.
   */
  private resolveNewPath(inputPath: string, siblingPath?: string): string {
    const location = resolveParentSymlinks(inputPath)
    const isSibling = siblingPath !== undefined && path.dirname(siblingPath) === path.dirname(location)
    if (!isSibling && !this.writePolicy.isInRoot(location))
      throw new UserFacingError('write.outsideRoots', { file: location })
    return location
  }

  private moveDirectory(snapshotTarget: SnapshotTarget, to: string): void {
    if (to === snapshotTarget.path) return
    const nestedSkills = this.writePolicy.listNestedSkills(snapshotTarget.path).map((skill) => this.trackSkill(skill))
    folders.planMoveDirectory(this.plan, snapshotTarget, to, this.listPlannedLinks(snapshotTarget.path))
    this.retargetSkillFiles(snapshotTarget.path, to)
    for (const nestedSkill of nestedSkills) {
      const movedPath = to + nestedSkill.path.slice(snapshotTarget.path.length)
      const links = (nestedSkill.links ?? []).filter((link) => !isWithin(snapshotTarget.path, link.path))
      this.plan.transferKey(nestedSkill.path, {
        ...nestedSkill,
        path: movedPath,
        links: links.map((link) => folders.planRetargetLink(this.plan, link, movedPath)),
      })
    }
  }

  /** Another agent may have a separate directory for the skill, in which only SKILL.md is a symlink. */
  private retargetSkillFiles(from: string, to: string): void {
    for (const { link, target } of this.writePolicy.listSkillFileLinksInto(from)) {
      const node = this.plan.getPlannedNode(link)
      if (node?.type !== 'link' || isWithin(from, link)) continue
      folders.planRetargetLink(this.plan, { path: link, target: node.target }, to + target.slice(from.length))
    }
  }

  private trashDirectory(inputPath: string): void {
    const { plan, writePolicy } = this
    const skill = writePolicy.skills.get(inputPath)
    // A symlink can point to any directory. One that contains no skill must not be deleted.
    if (skill?.source.kind === 'unusable' && !writePolicy.isInRoot(inputPath)) {
      return folders.planUnlink(plan, listSkillSymlinks(skill))
    }
    const directory = this.resolveSnapshotTarget(inputPath).path
    const nestedLinks = writePolicy
      .listNestedSkills(directory)
      .flatMap((nestedSkill) => this.trackSkill(nestedSkill).links ?? [])
    folders.planUnlink(
      plan,
      [...this.listPlannedLinks(directory), ...nestedLinks].filter((link) => !isWithin(directory, link.path)),
    )
    folders.planDelete(plan, directory)
  }

  private createLink(location: string, directory: string, isRelative = false): void {
    if (!this.plan.getPlannedNode(directory)) throw new ChangedOnDiskError(directory)
    if (isWithin(directory, location)) throw new UserFacingError('write.taken', { file: location })
    this.writePolicy.requireSameHome(location, directory)
    this.plan.requireUnusedPath(location)
    this.plan.ensureDirectory(path.dirname(location))
    this.plan.putNode(
      location,
      null,
      folders.createLinkNode(isRelative ? path.relative(path.dirname(location), directory) : directory),
    )
  }

  private removeLink(location: string): void {
    const danglingSkill = this.writePolicy.skills.get(location)
    const skill = danglingSkill ?? this.requireSkill(resolveRealPath(location))
    const otherLinks = listSkillSymlinks(skill).filter((link) => link.path !== location)
    folders.planRemoveLink(this.plan, location, skill.path, otherLinks)
    const sharingRootPaths = skill.locations
      .filter((place) => resolveParentSymlinks(place.path) === location)
      .map((place) => place.root.path)
    if (sharingRootPaths.length > 1)
      this.plan.notes.push(createMessage('change.sharedLink', { folders: sharingRootPaths }))
  }

  /**
   * A trashed entry can only be recreated, and not always completely, so every other operation that can fail runs
   * first.
   */
  private sortTrashOperationsLast(): void {
    const { operations } = this.plan
    const [laterPaths, laterPathAncestors] = [new Set<string>(), new Set<string>()]
    const deferredOperations = new Set<Operation>()
    for (const operation of operations.some(({ type }) => type === 'trash') ? operations.toReversed() : []) {
      const isIndependent =
        !laterPathAncestors.has(operation.path) &&
        !getPathAndAncestors(operation.path).some((ancestor) => laterPaths.has(ancestor))
      if (operation.type === 'trash' && isIndependent) deferredOperations.add(operation)
      for (const location of listOperationPaths([operation])) {
        laterPaths.add(location)
        for (const ancestor of getPathAndAncestors(location)) laterPathAncestors.add(ancestor)
      }
    }
    operations.sort((a, b) => Number(deferredOperations.has(a)) - Number(deferredOperations.has(b)))
  }
}
