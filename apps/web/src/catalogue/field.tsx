import type { ErrorData } from '@writ/sdk';
import { type ChangeEvent, type KeyboardEvent, useId } from 'react';
import { Problem } from '../parts/notice.tsx';
import { asText } from '../parts/text.tsx';
import type { Draft, Input } from './draft.ts';

const HINTS: Partial<Record<Input['type'], string>> = { list: 'One item a line, or JSON', object: 'JSON' };

type Props = {
  name: string;
  input: Input;
  value: Draft[string];
  error: ErrorData | undefined;
  onChange(value: Draft[string]): void;
};

export function InputField({ name, input, value, error, onChange }: Props) {
  const id = useId();
  const choices = input.enum?.map(asText) ?? (input.type === 'boolean' ? ['true', 'false'] : undefined);
  const hasDefault = input.default !== undefined && input.default !== null;
  const marks = { 'aria-describedby': `${id}-hint`, 'aria-invalid': error !== undefined };
  const title = (
    <>
      {name} {input.default !== undefined && <span className="quiet small">optional</span>}
    </>
  );
  const hints = [input.description, !choices && HINTS[input.type], input.pattern && `Matches ${input.pattern}`];
  const below = (
    <div id={`${id}-hint`} className="lines">
      <span className="quiet small">{hints.filter(Boolean).join(' · ')}</span>
      <Problem error={error} />
    </div>
  );

  if (typeof value !== 'string') {
    return (
      <fieldset className="field" aria-describedby={`${id}-hint`}>
        <legend>{title}</legend>
        {choices?.map((choice) => (
          <label key={choice} className="tick">
            <input
              type="checkbox"
              aria-invalid={error !== undefined}
              checked={value.includes(choice)}
              onChange={({ target }) =>
                onChange(target.checked ? [...value, choice] : value.filter((each) => each !== choice))
              }
            />
            {choice}
          </label>
        ))}
        {below}
      </fieldset>
    );
  }

  const change = ({ target }: ChangeEvent<HTMLSelectElement | HTMLTextAreaElement>) => onChange(target.value);
  const shared = { id, value, onChange: change, 'aria-required': input.default === undefined, ...marks };
  const isEmptyDefault = hasDefault && input.type !== 'string' && input.type !== 'list';
  return (
    <div className="field">
      <label htmlFor={id}>{title}</label>
      {choices ? (
        <select {...shared}>
          {!hasDefault && <option value="">Choose…</option>}
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      ) : (
        // An `input` would join the lines that are pasted into it.
        <textarea
          {...shared}
          className={HINTS[input.type] ? 'grows tall' : 'grows'}
          rows={Math.min(12, Math.max(HINTS[input.type] ? 3 : 1, value.split('\n').length))}
          placeholder={isEmptyDefault ? asText(input.default ?? '') : undefined}
          inputMode={input.type === 'integer' || input.type === 'number' ? 'decimal' : undefined}
          spellCheck={false}
          onKeyDown={HINTS[input.type] ? undefined : submitOnEnter}
        />
      )}
      {below}
    </div>
  );
}

/** A field of one line acts as such. Shift and Enter starts a second. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { key, shiftKey, currentTarget, nativeEvent } = event;
  if (key !== 'Enter' || shiftKey || nativeEvent.isComposing || currentTarget.value.includes('\n')) return;
  event.preventDefault();
  currentTarget.form?.requestSubmit();
}
