import { useState } from 'react'
import './settings.css'
import { useRead } from '../api/hooks'
import { hrefOf } from '../shell/location'
import { Body, PaneHead, Section, Tabs } from '../ui/layout'
import { Loaded } from '../ui/states'
import { Backups } from './backups'
import { Doctor } from './doctor'
import { LatencyAdvice } from './latency-advice'
import { Preview } from './preview'
import { Prices } from './prices'
import { SettingRow } from './setting-row'

const GROUPS = {
  gate: 'The gate for a skill',
  quality: 'Quality score',
  routing: 'Routing',
  library: 'Library',
  evidence: 'Evidence',
  evaluator: 'Evaluator runs',
}

export function SettingsWorkspace({ path: [view] }: { path: string[] }) {
  const [isPrices, isData] = [view === 'prices', view === 'data']
  const tabs = [
    { label: 'Rules', href: hrefOf('settings'), isCurrent: !isPrices && !isData },
    { label: 'Prices', href: hrefOf('settings', 'prices'), isCurrent: isPrices },
    { label: 'Data', href: hrefOf('settings', 'data'), isCurrent: isData },
  ]
  return (
    <>
      <PaneHead title="Settings">
        <Tabs label="Kinds of setting" tabs={tabs} />
      </PaneHead>
      {isPrices ? <Prices /> : isData ? <Data /> : <Rules sought={view} />}
    </>
  )
}

function Data() {
  // What the doctor said was of the data that a restore replaced.
  const [restores, setRestores] = useState(0)
  return (
    <Body label="Data">
      <Doctor key={restores} />
      <Backups onRestored={() => setRestores(restores + 1)} />
    </Body>
  )
}

/** `sought` is the name of a setting to go to. */
function Rules({ sought }: { sought: string | undefined }) {
  const query = useRead('settings.list', {})
  return (
    <Loaded query={query}>
      {({ settings }) => (
        <Body label="Settings">
          <div className="settings">
            <div>
              <LatencyAdvice />
              {Object.entries(GROUPS).map(([prefix, title]) => {
                const members = settings.filter(({ name }) => name.startsWith(`${prefix}.`))
                return (
                  members.length > 0 && (
                    <Section key={prefix} title={title}>
                      <ul className="card rows">
                        {members.map((setting) => (
                          <SettingRow key={setting.name} setting={setting} isSought={setting.name === sought} />
                        ))}
                      </ul>
                    </Section>
                  )
                )
              })}
            </div>
            <Preview />
          </div>
        </Body>
      )}
    </Loaded>
  )
}
