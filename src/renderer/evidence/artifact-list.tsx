import { HeartPulse, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatScore } from '../../shared/figures'
import { usePagedList } from '../api/paged-list'
import { hrefOf } from '../shell/location'
import { Button } from '../ui/button'
import { FilterField, Segmented, Select } from '../ui/fields'
import { formatCount } from '../ui/format'
import { PaneHead } from '../ui/layout'
import { List } from '../ui/list'
import { Empty } from '../ui/states'
import { artifactHref, StandingIcon } from './parts'
import { NO_FILTER, useEvidence } from './store'

const SHOWS = [
  ['decisions', 'Decisions'],
  ['packs', 'Packs'],
  ['all', 'All'],
] as const
const SORTS = [
  ['weakest', 'Weakest first'],
  ['strongest', 'Strongest first'],
  ['id', 'By id'],
  ['title', 'By title'],
] as const
const STATUS_FILTERS = [
  ['live', 'In force'],
  ['any', 'Any status'],
  ['active', 'Active'],
  ['draft', 'Draft'],
  ['stale', 'Stale'],
  ['superseded', 'Superseded'],
  ['deprecated', 'Deprecated'],
] as const

interface ArtifactListProps {
  workspaces: string[]
  selectedRef: string | undefined
  tab: string | undefined
  actions: ReactNode
}

export function ArtifactList({ workspaces, selectedRef, tab, actions }: ArtifactListProps) {
  const state = useEvidence()
  // The chosen workspace is gone once its import is undone.
  const workspace = workspaces.find((name) => name === state.workspace)
  const list = usePagedList('evidence.list', { ...state, workspace })
  const set = useEvidence.setState
  return (
    <>
      <PaneHead title="Evidence" actions={actions}>
        <FilterField label="Filter by id or title" value={state.query} onChange={(query) => set({ query })} />
        <Segmented label="Show" value={state.show} options={SHOWS} onChange={(show) => set({ show })} />
        <div className="field-row">
          <Select label="Order" value={state.sort} options={SORTS} onChange={(sort) => set({ sort })} />
          <Select label="Status" value={state.status} options={STATUS_FILTERS} onChange={(status) => set({ status })} />
        </div>
        {workspaces.length > 1 && (
          <Select
            label="Workspace"
            value={workspace ?? ''}
            options={[['', 'All workspaces'], ...workspaces.map((name) => [name, name] as const)]}
            onChange={(name) => set({ workspace: name || undefined })}
          />
        )}
      </PaneHead>
      <a className="health-link row" href={hrefOf('evidence')} aria-current={selectedRef ? undefined : 'page'}>
        <HeartPulse />
        <span className="grow">Health and decay</span>
      </a>
      <List
        label="Artifacts"
        list={list}
        idOf={({ ref }) => ref}
        hrefOf={(item) => artifactHref(item) + (tab ? `/${encodeURIComponent(tab)}` : '')}
        selectedId={selectedRef ?? ''}
        empty={
          <Empty
            icon={SearchX}
            title="Nothing matches"
            actions={<Button onClick={() => set(NO_FILTER)}>Show everything</Button>}
          />
        }
      >
        {(item) => (
          <>
            <StandingIcon of={item} />
            <div className="grow">
              <div className="list-title truncate" title={item.title}>
                {item.title}
              </div>
              <div className="truncate muted small">
                {[item.id, item.status, workspaces.length > 1 && !workspace && item.workspace]
                  .filter(Boolean)
                  .join(' · ')}
              </div>
            </div>
            <span className="score">{formatScore(item.rEff)}</span>
          </>
        )}
      </List>
      <div className="pane-foot">{list.total !== undefined && `${formatCount(list.total)} listed`}</div>
    </>
  )
}
