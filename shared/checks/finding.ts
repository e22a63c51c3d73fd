import type { AgentId, AgentSetup } from '../agents/agent.ts'
import type { Listing } from '../agents/listing.ts'
import type { Message } from '../messages/message.ts'
import type { Skill, SkillFiles, SkillId } from '../skill/skill.ts'

export type Severity = 'error' | 'warning' | 'tip'

/**
 * What a warning prevents: the skill's `loading`, its `selection` by a model, or its `execution`. `portability` is an
 * assumption about the host or the caller. `none` is true of the skill, which works regardless.
 */
export type Impact = 'loading' | 'selection' | 'execution' | 'portability' | 'none'

/** Plain data, sent to the renderer unchanged. */
export interface Finding {
  /** `rule:skillIds:about`. Stable while the problem is unchanged, so that a dismissal persists. */
  readonly key: string
  readonly rule: string
  readonly severity: Severity
  readonly impact?: Impact
  /** Findings of one rule with an equal `cause` share an inbox card. */
  readonly cause?: string
  /** Set on a danger that is a warning only because of its context. Installation refuses it like an error. */
  readonly blocksInstall?: boolean
  /** One id for a skill-level problem; several or none for a library-level problem. */
  readonly skillIds: readonly SkillId[]
  /** The affected agents. Empty if the problem is not agent-specific. */
  readonly agents: readonly AgentId[]
  /** A short summary of the problem, used as the card heading. */
  readonly title: Message
  /** Describes the problem and the affected agents. */
  readonly message: Message
  /** The recommended action. */
  readonly advice: Message
  readonly location?: FindingLocation
  /** The commands that the skill runs and that are not on the `PATH`. */
  readonly missingPrograms?: readonly string[]
  /** `automatic` needs no user input. `choice` has several alternatives, or one that the user must request. */
  readonly fix?: 'automatic' | 'choice'
  readonly repair?: Repair
}

/** Describes a fix that needs files outside the skill. `createRepairChanges` converts it to changes on request. */
export type Repair =
  | { readonly kind: 'remove-deny-rule'; readonly file: string; readonly rule: string }
  | {
      readonly kind: 'correct-plugin-entry'
      readonly file: string
      readonly entry: string
      readonly correctedEntry: string
    }
  | { readonly kind: 'remove-instruction'; readonly file: string; readonly line: number; readonly name: string }
  /** `target` is relative to the directory that contains the link. */
  | { readonly kind: 'restore-link'; readonly target: string }

/** A file such as CLAUDE.md, which agents add to every conversation. */
export interface InstructionFile {
  readonly path: string
  readonly text: string
  readonly project?: string
}

export interface FindingLocation {
  readonly file: string
  readonly line: number
  /** Offsets into the file's text. */
  readonly from: number
  readonly to: number
  /** The line, truncated, with secrets masked. */
  readonly excerpt: string
}

/** Every input to a skill's findings other than the skill. Findings are cached by the identity of this object. */
export interface CheckContext {
  /** The agents that list skill names without descriptions. */
  readonly namesOnly: readonly AgentId[]
  readonly files: SkillFiles
  readonly platform: string
  hasProgram(name: string): boolean
}

export interface LibraryCheckContext extends CheckContext {
  readonly agents: readonly AgentSetup[]
  readonly skills: readonly Skill[]
  readonly listings: readonly Listing[]
  readonly instructionFiles?: readonly InstructionFile[]
}
