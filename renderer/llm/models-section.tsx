import { Plug } from 'lucide-react'
import { formatModelLabel, PROVIDERS } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { SegmentedControl } from '../components/fields.tsx'
import { QueryResultView, Section } from '../components/layout.tsx'
import { Badge, Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { getProviderName } from './connect-form.tsx'
import { DataDestination } from './confirm-model-run.tsx'
import { setUpModel } from './set-up-dialog.tsx'

const RUN_COUNT_OPTIONS = ['1', '3', '5', '9']

export function ModelsSection() {
  const t = useT()
  const statusQuery = useIpcQuery('getModelStatus', {}, { refreshOn: ['modelChanged'] })
  return (
    <Section title={t('models.title')} subtitle={t('models.hint')}>
      <QueryResultView query={statusQuery}>
        {({ model, runs }) =>
          model ? (
            <div className="rows">
              <div className="row">
                <div className="grow stack tight">
                  <div className="row">
                    <strong className="truncate">{formatModelLabel(model)}</strong>
                    {PROVIDERS[model.provider].kind !== 'agent' && <Badge>{getProviderName(model.provider, t)}</Badge>}
                  </div>
                  <DataDestination model={model} />
                  {model.key === 'lost' && <Status tone="warning">{t('models.key.lost')}</Status>}
                  {(model.key === 'saved' || model.key === 'session') && (
                    <span className="small muted">{t(`models.key.${model.key}`)}</span>
                  )}
                </div>
                <Button onPress={() => void setUpModel()}>{t('models.change')}</Button>
                <Button variant="quiet" onPress={() => invokeRequest('disconnectModel', {})}>
                  {t('models.forget')}
                </Button>
              </div>
              <div className="row">
                <div className="grow">
                  {t('models.runs')}
                  <p className="small muted">{t('models.runsHint')}</p>
                </div>
                <SegmentedControl
                  label={t('models.runs')}
                  options={RUN_COUNT_OPTIONS.map((value) => ({ value, label: value }))}
                  value={String(runs)}
                  onChange={(value) => void invokeRequest('setTestOptions', { runs: Number(value) })}
                />
              </div>
            </div>
          ) : (
            <div className="row">
              <Button icon={Plug} onPress={() => void setUpModel()}>
                {t('setUp.title')}
              </Button>
            </div>
          )
        }
      </QueryResultView>
    </Section>
  )
}
