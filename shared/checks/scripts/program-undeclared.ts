import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { createWordSet } from '../word-set.ts'
import { getRequiredPrograms } from './programs.ts'

/** Programs that scripts often use and that no operating system preinstalls. */
export const THIRD_PARTY_PROGRAMS =
  createWordSet(`jq yq ffmpeg ffprobe pandoc magick convert pdftotext pdftoppm qpdf tesseract soffice libreoffice
  gh docker kubectl terraform aws gcloud az rg fd yt-dlp exiftool dot pdflatex xelatex psql mysql`)

export const programUndeclared: SkillRule = {
  id: 'program-undeclared',
  severity: 'tip',
  impact: 'portability',
  needs: 'file',
  description:
    'A script starts a program such as `jq` or `ffmpeg` that is installed here, and SKILL.md never names it.',
  check(ruleContext) {
    const { doc, context } = ruleContext
    const undeclaredPrograms = getRequiredPrograms(ruleContext).filter(
      ({ name }) =>
        THIRD_PARTY_PROGRAMS.has(name) && context.hasProgram(name) && !doc.text.toLowerCase().includes(name),
    )
    const [firstProgram] = undeclaredPrograms
    return (
      firstProgram && {
        values: {
          file: firstProgram.script.file,
          programs: formatTruncatedList(undeclaredPrograms.map(({ name }) => name)),
        },
        range: firstProgram.range,
      }
    )
  },
}
