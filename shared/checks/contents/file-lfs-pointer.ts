import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getSkillTexts, getSupportingFiles } from '../texts.ts'

/** Without extensions, a pointer has 126 bytes and one for each further digit of the size. */
const POINTER_BYTES = { min: 120, max: 160 }
const POINTER_PATTERN = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:[\da-f]{64}\r?\nsize \d+\s*$/

export const fileLfsPointer: SkillRule = {
  id: 'file-lfs-pointer',
  severity: 'warning',
  impact: 'execution',
  needs: 'file',
  description: 'A file of the skill is a Git LFS pointer, without the content that it stands for.',
  check(ruleContext) {
    const { skill, context } = ruleContext
    const textsByFile = new Map(getSkillTexts(ruleContext).map(({ file, text }) => [file, text]))
    function readPointerSizedText(file: string): string | undefined {
      const size = context.files.getStats(skill, file)?.size ?? 0
      return size >= POINTER_BYTES.min && size <= POINTER_BYTES.max ? context.files.readText(skill, file) : undefined
    }
    const pointerFiles = getSupportingFiles(skill).filter((file) =>
      POINTER_PATTERN.test(textsByFile.get(file) ?? readPointerSizedText(file) ?? ''),
    )
    return pointerFiles.length > 0 ? { values: { files: formatTruncatedList(pointerFiles) } } : undefined
  },
}
