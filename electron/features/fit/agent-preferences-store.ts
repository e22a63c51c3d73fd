import * as z from 'zod'
import type { AgentId } from '../../../shared/agents/agent.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { AGENT_PREFERENCES_VERSION, getAgentPreferencesPath } from '../../library/agents/selected-models.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { StoredFile } from '../../storage/stored-file.ts'

/** `pinned` holds the names under which the agent lists the skills. */
const preferencesSchema = z.object({
  model: z.string().optional(),
  pinned: z.array(z.string()).optional(),
  isSelected: z.boolean().optional(),
})
export const preferencesByAgentSchema = z.record(z.string(), preferencesSchema)
const fileSchema = z.object({ agents: preferencesByAgentSchema })

type AgentPreferences = z.infer<typeof preferencesSchema>
type PreferencesByAgent = z.infer<typeof preferencesByAgentSchema>

/** Stores the selected model and the pinned skills of each agent, and which chat apps the user uses. */
export class AgentPreferencesStore {
  private readonly file: StoredFile<z.infer<typeof fileSchema>>

  constructor(host: HostEnvironment, notify: (notice: Message) => void) {
    const format = { version: AGENT_PREFERENCES_VERSION, schema: fileSchema, initial: { agents: {} } }
    this.file = new StoredFile(getAgentPreferencesPath(host), format, notify)
  }

  getPinnedNames(agentId: AgentId): readonly string[] {
    return this.file.read().agents[agentId]?.pinned ?? []
  }

  getAllPreferences(): PreferencesByAgent {
    return this.file.readOrInitial().agents
  }

  /** Adds pins, and a model where none is selected. Returns a function that removes what was added. */
  mergePreferences(preferencesByAgent: PreferencesByAgent): () => void {
    const rollbacks = Object.entries(preferencesByAgent).map(([agentId, { model, pinned = [] }]) => {
      const { model: localModel, pinned: localNames = [] } = this.getAllPreferences()[agentId] ?? {}
      const addedNames = new Set(pinned).difference(new Set(localNames))
      this.updatePreferences(agentId, { model: localModel ?? model, pinned: [...localNames, ...addedNames] })
      return () => {
        const currentModel = this.getAllPreferences()[agentId]?.model
        this.updatePreferences(agentId, {
          model: !localModel && currentModel === model ? undefined : currentModel,
          pinned: this.getPinnedNames(agentId).filter((name) => !addedNames.has(name)),
        })
      }
    })
    return () => rollbacks.forEach((rollback) => rollback())
  }

  updatePreferences(agentId: AgentId, changes: AgentPreferences): void {
    this.file.update(({ agents }) => ({ agents: { ...agents, [agentId]: { ...agents[agentId], ...changes } } }))
  }
}
