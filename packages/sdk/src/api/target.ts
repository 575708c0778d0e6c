import { WritError } from '@writ/kernel';
import type { Target } from './requests.ts';

const TARGETS = ['capability', 'text', 'operation'];
const GOES_WITH = { file: 'text', args: 'operation', with: 'operation' };

/** On the wire a target is one flat object, since not every client can offer a choice between objects. */
export function withTarget<Request extends object>(request: Request, targets = TARGETS): Request & Target {
  const values = request as Record<string, unknown>;
  const has = (key: string) => values[key] !== undefined;
  if (targets.filter(has).length !== 1) {
    const quoted = targets.map((key) => `"${key}"`);
    throw new WritError('invalid', `give exactly one of ${quoted.slice(0, -1).join(', ')} and ${quoted.at(-1)}`);
  }
  for (const [key, owner] of Object.entries(GOES_WITH)) {
    if (!has(key) || has(owner)) continue;
    const hint = owner === 'operation' ? `A capability's values go in "inputs".` : undefined;
    throw new WritError('invalid', `"${key}" goes only with "${owner}"`, { hint });
  }
  if (has('operation') && Object.keys(values.inputs ?? {}).length > 0) {
    throw new WritError('invalid', '"inputs" does not go with "operation"', {
      hint: `An operation's values go in "args" or "with".`,
    });
  }
  return request as Request & Target;
}
