import './states.css'
import type { UseQueryResult } from '@tanstack/react-query'
import { CircleAlert, type LucideIcon, Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { refreshAll } from '../api/client'
import { HostError } from '../host/failure'
import { runCommand } from '../shell/commands'
import { Button } from './button'
import { Text } from './text'

interface EmptyProps {
  icon: LucideIcon
  title: string
  children?: ReactNode
  actions?: ReactNode
}

export function Empty({ icon: Icon, title, children, actions }: EmptyProps) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  )
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  )
}

export function Failed({ error, onRetry = refreshAll }: { error: Error; onRetry?(): void }) {
  if (error instanceof HostError && error.code === 'not-found') return <Gone>{error.message}</Gone>
  return (
    <div className="failed" role="alert">
      <Empty icon={CircleAlert} title="This cannot be shown" actions={<Button onClick={onRetry}>Try again</Button>}>
        <Text>{error.message}</Text>
      </Empty>
    </div>
  )
}

/** A failure beside what caused it, which stays in view. */
export function InlineError({ error }: { error: Error | null }) {
  return (
    error && (
      <p className="callout" data-tone="bad" role="alert">
        <Text>{error.message}</Text>
      </p>
    )
  )
}

/** In place of what an address names, where there is no such thing. */
export function Gone({ children }: { children: string }) {
  const actions = (
    <>
      <Button onClick={() => runCommand('go-back')}>Go back</Button>
      <Button onClick={() => runCommand('open-palette')}>Search…</Button>
    </>
  )
  return (
    <div className="failed" role="alert">
      <Empty icon={Unlink} title="This is not here" actions={actions}>
        <Text>{children}</Text>
      </Empty>
    </div>
  )
}

/** The value of a read, or in its place that it is loading or has failed. */
export function Loaded<Value>({
  query,
  children,
}: {
  query: UseQueryResult<Value>
  children(value: Value): ReactNode
}) {
  if (query.error) return <Failed error={query.error} />
  return query.data === undefined ? <Loading /> : children(query.data)
}
