import type { Message } from '../../../shared/messages/message.ts'
import type { Model } from '../../llm/model.ts'
import type { ModelService } from '../../llm/model-service.ts'
import { TriggerTestRunner, type TestRunnerOptions } from './test-runner.ts'

/** Creates runners for the model and the run count in the user's settings. */
export class TestRunnerFactory {
  private readonly models: ModelService
  private readonly notify: (notice: Message) => void

  constructor(models: ModelService, notify: (notice: Message) => void) {
    this.models = models
    this.notify = notify
  }

  /** Throws `UserFacingError` unless a model is configured and the user has consented to sending data to it. */
  async createRunner(options: TestRunnerOptions): Promise<TriggerTestRunner> {
    return this.createModelRunner(await this.models.getAuthorizedModel(), options)
  }

  /** For `estimateCost` only: its signal is already aborted, so it cannot send a request. */
  async createDryRunner(options: TestRunnerOptions = {}): Promise<TriggerTestRunner> {
    return this.createModelRunner(await this.models.getSelectedModel(), { ...options, signal: AbortSignal.abort() })
  }

  /** For a command, whose flags name the model. */
  createModelRunner(model: Model, options: TestRunnerOptions): TriggerTestRunner {
    return new TriggerTestRunner(model, { runs: this.models.options.runs, notify: this.notify, ...options })
  }
}
