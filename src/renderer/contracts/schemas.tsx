import { useRead } from '../api/hooks'
import { hrefOf, navigate } from '../shell/location'
import { CopyableCode } from '../ui/copyable-code'
import { Select } from '../ui/fields'
import { Section } from '../ui/layout'
import { Loaded } from '../ui/states'
import { Tag } from '../ui/status'
import { Table } from '../ui/table'
import { alternativesOf, fieldsOf, type Schema } from './schema-fields'
import { KIND_OPTIONS } from './store'

export function Schemas({ id }: { id: string | undefined }) {
  const kind = KIND_OPTIONS.find(([known]) => known === id)?.[0] ?? 'tool-call'
  const query = useRead('contracts.schema', { kind })
  return (
    <>
      <div>
        <Select
          label="Contract"
          value={kind}
          options={KIND_OPTIONS}
          onChange={(chosen) => navigate(hrefOf('contracts', 'schemas', chosen), { replace: true })}
        />
      </div>
      <Loaded query={query}>
        {(schema) => (
          <div className="columns">
            <Fields schema={schema} />
            <CopyableCode title="JSON Schema" text={JSON.stringify(schema, null, 2)} />
          </div>
        )}
      </Loaded>
    </>
  )
}

function Fields({ schema }: { schema: Schema }) {
  const alternatives = alternativesOf(schema)
  return (
    <Section title="Fields" note="Any that is not required may be null. Other keys are kept.">
      <Table label="Fields" columns={['Field', 'Holds']}>
        {fieldsOf(schema).map(({ name, holds, isRequired }) => (
          <tr key={name}>
            <td>
              <span className="mono">{name}</span> {isRequired && <Tag>required</Tag>}
              {alternatives.includes(name) && <Tag>at least one</Tag>}
            </td>
            <td className="muted">{holds}</td>
          </tr>
        ))}
      </Table>
    </Section>
  )
}
