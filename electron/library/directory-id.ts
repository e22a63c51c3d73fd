import type { DirectoryView } from '../../shared/ipc/library.ts'
import { computeSkillId } from '../platform/paths.ts'

/** Identifies a directory from the settings in requests, because the renderer sends ids, never paths. */
export const computeDirectoryId = (kind: DirectoryView['kind'], directory: string) =>
  `${kind}-${computeSkillId(directory)}`
