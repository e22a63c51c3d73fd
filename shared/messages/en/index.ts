import { app } from './app.ts'
import { cli } from './cli.ts'
import { agents } from './agents.ts'
import { fit } from './fit.ts'
import { usage } from './usage.ts'
import { diagnosis } from './diagnosis.ts'
import { conversations } from './conversations.ts'
import { serve } from './mcp.ts'
import { causes } from './causes.ts'
import { chatApps } from './chat-apps.ts'
import { checks } from './checks.ts'
import { inbox } from './inbox.ts'
import { authoring } from './authoring.ts'
import { backup } from './backup.ts'
import { changes } from './changes.ts'
import { editor } from './editor.ts'
import { evaluation } from './evaluation.ts'
import { install } from './install.ts'
import { matching } from './matching.ts'
import { overlaps } from './overlaps.ts'
import { platforms } from './platforms.ts'
import { queries } from './queries.ts'
import { relay } from './relay.ts'
import { review } from './review.ts'
import { topics } from './topics.ts'
import { improvement } from './improvement.ts'
import { restructuring } from './restructuring.ts'
import { composition } from './composition.ts'
import { resolving } from './resolving.ts'
import { sandbox } from './sandbox.ts'
import { sharing } from './sharing.ts'
import { sources } from './sources.ts'
import { triggers } from './trigger-tests.ts'

export const en = {
  ...app,
  ...cli,
  ...agents,
  ...fit,
  ...serve,
  ...usage,
  ...diagnosis,
  ...conversations,
  ...causes,
  ...chatApps,
  ...checks,
  ...inbox,
  ...changes,
  ...editor,
  ...evaluation,
  ...install,
  ...authoring,
  ...matching,
  ...overlaps,
  ...platforms,
  ...queries,
  ...relay,
  ...review,
  ...topics,
  ...improvement,
  ...restructuring,
  ...composition,
  ...resolving,
  ...sandbox,
  ...sharing,
  ...sources,
  ...backup,
  ...triggers,
}
