import type { LibraryScope } from '../library/scope.ts'
import { createProxyAwareFetch } from '../platform/proxy-fetch.ts'
import { createServices, type AppServices } from '../services.ts'
import type { Cli } from './cli.ts'

/** Creates the services for one command; bind them with `await using`. Notices go to standard error. */
export function openServices(
  cli: Cli,
  scope?: LibraryScope,
  { waitsForEmbeddings = true, readsConversations = false } = {},
): AppServices {
  const { host, locale } = cli
  const services = createServices({
    host,
    systemLocale: locale,
    system: {
      fetch: async (input, init) =>
        (await createProxyAwareFetch(input instanceof Request ? input.url : String(input), host))(input, init),
    },
    scope,
    waitsForEmbeddings,
    readsConversations,
    isCommandLine: true,
  })
  services.events.on('noticePosted', (notice) => cli.writeStderr(cli.t(notice)))
  return services
}
