import { Image } from 'lucide-react'
import { memo, useState } from 'react'
import { Link } from 'react-aria-components'
import Markdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { parseSkillDocument } from '../../shared/skill/document.ts'
import { Button } from '../components/button.tsx'
import { Badge } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import './preview.css'

/**
 * The number of characters rendered initially. Markdown is slow to render, and nearly every skill is shorter than this.
 */
const INITIAL_CHARACTER_LIMIT = 30_000
const LIMIT_GROWTH_FACTOR = 4

/**
 * Overrides that load no resources and never navigate. Raw HTML needs no override, because react-markdown renders it as
 * text.
 */
export const INERT_COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) && URL.canParse(href) ? (
      <span title={href}>
        <Link onPress={() => void invokeRequest('openWebLink', { url: href })}>{children}</Link>
      </span>
    ) : (
      <span className="preview-path" title={href}>
        {children}
      </span>
    ),
  img: ({ alt, src }) => <Badge icon={Image}>{alt || src}</Badge>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
}

const REMARK_PLUGINS = [remarkGfm]

export const Preview = memo(function Preview({ text, directoryName }: { text: string; directoryName: string }) {
  const t = useT()
  const [limit, setLimit] = useState(INITIAL_CHARACTER_LIMIT)
  const { body, description } = parseSkillDocument(text, directoryName)
  return (
    <article className="pane preview" aria-label={t('editor.view.preview')}>
      {description && <p className="preview-description">{description}</p>}
      <Markdown remarkPlugins={REMARK_PLUGINS} components={INERT_COMPONENTS}>
        {body.slice(0, limit)}
      </Markdown>
      {body.length > limit && (
        <Button onPress={() => setLimit(limit * LIMIT_GROWTH_FACTOR)}>{t('editor.showMore')}</Button>
      )}
    </article>
  )
})
