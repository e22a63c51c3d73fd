import { isPastedModel, PROVIDERS } from '../../../shared/trigger-tests/providers.ts'
import type { Model } from '../../llm/model.ts'
import { AgentRunner } from './agent-runner.ts'
import type { AnswerRunner } from './answer-runner.ts'
import { PastedRunner } from './pasted-runner.ts'
import { ProviderRunner } from './provider-runner.ts'

/** Without `allowsScripts`, the runner of an installed agent estimates costs but produces no answer. */
export function createAnswerRunner(model: Model, allowsScripts = false): AnswerRunner {
  if (isPastedModel(model.choice)) return new PastedRunner(model)
  const isAgent = PROVIDERS[model.choice.provider].kind === 'agent'
  return isAgent ? new AgentRunner(model, allowsScripts) : new ProviderRunner(model)
}
