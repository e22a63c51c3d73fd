import type { MessageId } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import type { Finding } from './finding.ts'

type ExtractPurpose<Id> = Id extends `requirement.purpose.${infer Purpose}` ? Purpose : never

/** The software that a user installs to get a command. */
export interface Software {
  readonly name: string
  readonly purpose: ExtractPurpose<MessageId>
}

const SOFTWARE_TABLE: readonly (readonly [name: string, purpose: Software['purpose'], commands: string])[] = [
  ['LibreOffice', 'office', 'soffice libreoffice'],
  ['Pandoc', 'documents', 'pandoc'],
  ['Poppler', 'pdf', 'pdftotext pdftoppm'],
  ['qpdf', 'pdf', 'qpdf'],
  ['LaTeX', 'typesetting', 'pdflatex xelatex'],
  ['Tesseract', 'ocr', 'tesseract'],
  ['FFmpeg', 'media', 'ffmpeg ffprobe'],
  ['yt-dlp', 'media', 'yt-dlp'],
  ['ImageMagick', 'images', 'magick convert'],
  ['ExifTool', 'images', 'exiftool'],
  ['Graphviz', 'diagrams', 'dot'],
  ['Python', 'scripts', 'python3 python'],
  ['Node.js', 'scripts', 'node npm npx'],
  ['Ruby', 'scripts', 'ruby'],
  ['jq', 'scripts', 'jq'],
  ['yq', 'scripts', 'yq'],
  ['ripgrep', 'scripts', 'rg'],
  ['Git', 'scripts', 'git'],
  ['GitHub CLI', 'scripts', 'gh'],
  ['Docker', 'scripts', 'docker'],
  ['kubectl', 'scripts', 'kubectl'],
  ['Terraform', 'scripts', 'terraform'],
  ['AWS CLI', 'scripts', 'aws'],
  ['Google Cloud CLI', 'scripts', 'gcloud'],
  ['Azure CLI', 'scripts', 'az'],
  ['PostgreSQL', 'scripts', 'psql'],
  ['MySQL', 'scripts', 'mysql'],
]

const SOFTWARE_BY_COMMAND = new Map(
  SOFTWARE_TABLE.flatMap(([name, purpose, commands]) => {
    const software: Software = { name, purpose }
    return commands.split(' ').map((command) => [command, software] as const)
  }),
)
const NODE_PACKAGES: Software = { name: 'npm', purpose: 'packages' }

/** Omits unknown commands, which may be optional or not be programs at all. */
const listMissingSoftware = ({ rule, severity, missingPrograms = [], title }: Finding): Software[] =>
  rule === 'package-missing' && severity !== 'tip' && title.id !== 'finding.unchecked'
    ? [NODE_PACKAGES]
    : missingPrograms.flatMap((command) => SOFTWARE_BY_COMMAND.get(command) ?? [])

/** Whether `finding` is resolved by installing known software on this host. */
export const isRequirement = (finding: Finding) => listMissingSoftware(finding).length > 0

export interface Requirement extends Software {
  readonly skillIds: readonly SkillId[]
}

/** Returns each missing piece of software once, with the skills that need it, most needed first. */
export function groupRequirements(findings: readonly Finding[]): Requirement[] {
  const uses = findings.flatMap((finding) => listMissingSoftware(finding).map((software) => ({ software, finding })))
  return [...Map.groupBy(uses, ({ software }) => software)]
    .map(([software, group]) => ({
      ...software,
      skillIds: [...new Set(group.flatMap(({ finding }) => finding.skillIds))],
    }))
    .sort((a, b) => b.skillIds.length - a.skillIds.length || a.name.localeCompare(b.name))
}
