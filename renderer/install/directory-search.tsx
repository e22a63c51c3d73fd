import { Search } from 'lucide-react'
import { useState } from 'react'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { TextField } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLanguage, useT } from '../translate.ts'
import type { SourceProps } from './choose-source.tsx'

/** Matches the minimum query length of the installer's search. */
const MIN_QUERY_CHARACTERS = 2

/** Sends a request only on submit, never while the user types. */
export function DirectorySearch({ form: { query, hits }, isOpening, onChange, onOpen }: SourceProps) {
  const t = useT()
  const numberFormat = new Intl.NumberFormat(useLanguage(), { notation: 'compact' })
  const [status, setStatus] = useState<{ isSearching?: boolean; failure?: Message }>({})
  const canSearch = query.trim().length >= MIN_QUERY_CHARACTERS

  async function runSearch() {
    if (!canSearch || status.isSearching) return
    setStatus({ isSearching: true })
    try {
      onChange({ hits: await invokeRequest('searchRegistry', { query }) })
      setStatus({})
    } catch (error) {
      onChange({ hits: undefined })
      setStatus({ failure: toErrorMessage(error) })
    }
  }

  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault()
          void runSearch()
        }}
      >
        <div className="grow">
          <TextField
            label={t('add.search.label')}
            hideLabel
            placeholder={t('add.search.label')}
            autoFocus
            maxLength={200}
            value={query}
            onChange={(value) => onChange({ query: value })}
          />
        </div>
        <Button type="submit" icon={Search} isDisabled={!canSearch} isPending={status.isSearching}>
          {t('add.search.go')}
        </Button>
      </form>
      <p className="small muted">{t('add.search.privacy')}</p>
      {status.failure && <Banner tone="error">{t(status.failure)}</Banner>}
      {hits?.length === 0 && <p role="status">{t('add.search.none')}</p>}
      {hits && hits.length > 0 && (
        <ul className="rows install-search-results" aria-label={t('add.search.results')}>
          {hits.map(({ name, repository, installs }) => (
            <li key={`${repository} ${name}`} className="row">
              <div className="grow">
                <h3 className="truncate">{name}</h3>
                <p className="small muted truncate">
                  {repository} · {t('add.search.installs', { count: installs, number: numberFormat.format(installs) })}
                </p>
              </div>
              <Button isDisabled={isOpening} onPress={() => onOpen({ kind: 'text', text: repository, skill: name })}>
                {t('add.search.look')}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
