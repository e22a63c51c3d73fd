import { Folder, FolderGit2, FolderPlus, House } from 'lucide-react'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'

const ICONS = { project: FolderGit2, custom: Folder, home: House }

function DirectoryIcon({ kind }: { kind: keyof typeof ICONS }) {
  const Icon = ICONS[kind]
  return <Icon aria-hidden className="muted" />
}

export function DirectoriesSection() {
  const t = useT()
  const directories = useLibrary((view) => view.settings.directories)
  return (
    <Section title={t('folders.title')} subtitle={t('folders.hint')}>
      {directories.length > 0 && (
        <ul className="rows">
          {directories.map(({ id, kind, location, skillCount, home }) => (
            <li key={id} className="row">
              <DirectoryIcon kind={kind} />
              <div className="grow">
                {home ? home.name : location}
                <p className="small muted">
                  {[
                    t(`origin.${kind}`),
                    ...(home ? [location, ...home.agentNames] : []),
                    t('skills.count', { count: skillCount }),
                  ].join(' · ')}
                </p>
              </div>
              <Button variant="quiet" onPress={() => invokeRequest('removeDirectory', { id })}>
                {t('folders.remove')}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        {(['project', 'custom', 'home'] as const).map((kind) => (
          <Button key={kind} icon={FolderPlus} onPress={() => invokeRequest('addDirectory', { kind })}>
            {t(`folders.add.${kind}`)}
          </Button>
        ))}
      </div>
    </Section>
  )
}
