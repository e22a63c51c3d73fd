/**
 * A skill's state in one agent. `manual`: used only when invoked by name. `copy` and `drifted`: available through a
 * tracked copy. `twin`: the agent has another skill with this name. `problem`: the agent has the skill but cannot load
 * it.
 */
export type CellState = 'on' | 'manual' | 'copy' | 'drifted' | 'problem' | 'off' | 'none' | 'twin' | 'unavailable'

export const isCellEnabled = (state: CellState) => ['on', 'manual', 'copy', 'drifted'].includes(state)
