import { listAgentModels } from '../../shared/agents/models.ts'
import type { AgentView } from '../../shared/ipc/agents.ts'
import { toErrorMessage } from '../../shared/messages/message.ts'
import { Select } from '../components/fields.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

const AUTOMATIC = 'auto'

const formatCompactNumber = (tokens: number) => new Intl.NumberFormat('en', { notation: 'compact' }).format(tokens)

/** Renders nothing for an agent whose budget does not depend on the model, or whose models are not known. */
export function ModelSelect({ view: { id: agentId, model, budget, isPreview } }: { view: AgentView }) {
  const t = useT()
  if (!budget.contextTokens || isPreview || listAgentModels(agentId).length === 0) return null
  const handleChange = (value: string) =>
    invokeRequest('selectAgentModel', { agentId, modelId: value === AUTOMATIC ? undefined : value }).catch(
      (error: unknown) => showToast(toErrorMessage(error), { isError: true }),
    )
  return (
    <div className="stack tight">
      <Select
        label={t('fit.model')}
        value={model?.source === 'selected' ? model.id : AUTOMATIC}
        onChange={handleChange}
        options={[
          { value: AUTOMATIC, label: t('fit.model.auto') },
          ...listAgentModels(agentId).map(({ id, name, contextTokens }) => ({
            value: id,
            label: t('fit.model.option', { name, size: formatCompactNumber(contextTokens) }),
          })),
        ]}
      />
      <p className="small muted">
        {t(`fit.model.source.${model?.source ?? 'default'}`, {
          model: model?.id ?? '',
          size: formatCompactNumber(budget.contextTokens),
        })}
      </p>
    </div>
  )
}
