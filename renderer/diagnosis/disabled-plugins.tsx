import type { AgentScope } from '../../shared/ipc/agents.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { matchesSearchTerms } from '../overlaps/search.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const MAX_SHOWN_PLUGINS = 2
const MAX_SHOWN_SKILLS = 3

/** Explains why the skills of a disabled plugin are missing from the picker, and offers to enable it. */
export function DisabledPlugins({ scope, search }: { scope: AgentScope; search: string }) {
  const t = useT()
  const matches = (useIpcQuery('listUnscannedPlugins', scope).data ?? [])
    .map(({ key, name: plugin, skillNames }) => ({
      key,
      plugin,
      names: skillNames.filter((name) => matchesSearchTerms({ name, description: plugin }, search)),
    }))
    .filter(({ names }) => names.length > 0)
  const enablePlugin = async (key: string) =>
    reviewChange(await invokeRequest('previewEnablePlugin', { ...scope, key }))
  return matches.slice(0, MAX_SHOWN_PLUGINS).map(({ key, plugin, names }) => (
    <div key={key} className="row">
      <p className="grow muted">
        {t('diagnosis.inDisabledPlugin', { plugin, names: names.slice(0, MAX_SHOWN_SKILLS) })}
      </p>
      <Button onPress={() => enablePlugin(key)}>{t('diagnosis.cure.enable-plugin')}</Button>
    </div>
  ))
}
