/** As much of JSON Schema as the contracts use. */
export interface Schema {
  type?: string | string[]
  enum?: unknown[]
  anyOf?: Schema[]
  items?: Schema
  properties?: Record<string, Schema>
  required?: string[]
}

interface SchemaField {
  /** That of a list's item is written `steps[].id`. */
  name: string
  holds: string
  isRequired: boolean
}

/** A contract's JSON Schema as rows, with the required fields first. */
export function fieldsOf({ properties = {}, required = [] }: Schema, prefix = ''): SchemaField[] {
  return Object.entries(properties)
    .toSorted(([a], [b]) => Number(required.includes(b)) - Number(required.includes(a)))
    .flatMap(([key, field]) => [
      { name: prefix + key, holds: describe(field), isRequired: required.includes(key) },
      ...fieldsOf(field.items ?? {}, `${prefix}${key}[].`),
    ])
}

/** Null is left out, since any field that is not required may be null. */
function describe({ anyOf, enum: choices, items, type }: Schema): string {
  if (anyOf) return anyOf.map(describe).filter(Boolean).join(' | ')
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ')
  if (items) return `list of ${describe(items)}`
  return [type ?? 'any']
    .flat()
    .filter((name) => name !== 'null')
    .join(' | ')
}

/** The fields of which one must be given, where a contract leaves the choice. */
export const alternativesOf = ({ anyOf = [] }: Schema): string[] => anyOf.flatMap(({ required = [] }) => required)
