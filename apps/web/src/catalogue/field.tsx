import type { CapabilityDescription, Json } from '@writ/sdk';
import { useId } from 'react';

type Input = CapabilityDescription['inputs'][string];

const HINTS: Partial<Record<Input['type'], string>> = { list: 'JSON, or separated by commas', object: 'JSON' };

const asText = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value));

/** Every value is sent as text, which Writ converts by the declared type. An empty field takes the default. */
export function InputField({ name, input }: { name: string; input: Input }) {
  const id = useId();
  const choices = input.enum?.map(asText) ?? (input.type === 'boolean' ? ['true', 'false'] : undefined);
  const fallback = input.default === undefined || input.default === null ? '' : asText(input.default);
  const shared = { id, name, required: input.default === undefined, 'aria-describedby': `${id}-hint` };
  const isNumber = input.type === 'integer' || input.type === 'number';
  return (
    <div className="field">
      <label htmlFor={id}>
        {name} {!shared.required && <span className="quiet small">optional</span>}
      </label>
      {choices ? (
        <select {...shared} defaultValue={fallback}>
          {!fallback && <option value="">Choose…</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : HINTS[input.type] ? (
        <textarea {...shared} rows={3} placeholder={fallback} spellCheck={false} />
      ) : (
        <input
          {...shared}
          placeholder={fallback}
          inputMode={isNumber ? 'decimal' : undefined}
          autoComplete="off"
          spellCheck={false}
        />
      )}
      <span id={`${id}-hint`} className="quiet small">
        {[input.description, HINTS[input.type], input.pattern && `Matches ${input.pattern}`]
          .filter(Boolean)
          .join(' · ')}
      </span>
    </div>
  );
}
