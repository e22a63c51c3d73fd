import type { InstructionFile } from '../../../shared/checks/finding.ts'
import { MAX_SKILL_FILE_BYTES } from '../../../shared/skill/skill.ts'
import { resolveSymlink } from '../read-directory.ts'
import type { PathResolver } from './locations.ts'
import { SettingsFiles } from './settings-files.ts'

const USER_FILES =
  '$CLAUDE_CONFIG_DIR/CLAUDE.md,$CODEX_HOME/AGENTS.md,$GEMINI_CLI_HOME/.gemini/GEMINI.md,$XDG_CONFIG_HOME/opencode/AGENTS.md,$COPILOT_HOME/copilot-instructions.md'
const PROJECT_FILES =
  'CLAUDE.md,CLAUDE.local.md,.claude/CLAUDE.md,AGENTS.md,AGENTS.override.md,GEMINI.md,.github/copilot-instructions.md'

const acceptText = (_file: string, text: string) => (text.length <= MAX_SKILL_FILE_BYTES ? text : undefined)

/** Reads the user's and the projects' instruction files. One that is a symlink to another is returned once. */
export function readInstructionFiles(locations: PathResolver, projects: readonly string[]) {
  const files = new SettingsFiles()
  const filesByRealPath = new Map<string, InstructionFile>()
  for (const project of [undefined, ...projects]) {
    for (const file of locations.resolveAll(project ? PROJECT_FILES : USER_FILES, project)) {
      const text = files.read(file, acceptText)
      if (text && !filesByRealPath.has(resolveSymlink(file)))
        filesByRealPath.set(resolveSymlink(file), { path: file, text, project })
    }
  }
  return { instructionFiles: [...filesByRealPath.values()], watchedPaths: files.watchedPaths }
}
