import { renderFor, type WorkOf } from '../model/context.ts';
import type { Kind } from './kind.ts';

export const setKind: Kind<WorkOf<'set'>> = {
  compile: {
    set: async (_, { values }) => ({ label: `set ${Object.keys(values).join(', ')}`, work: { type: 'set', values } }),
  },
  work: ({ values }, step) => renderFor(step, values),
  plan: ({ values }, step) => renderFor(step, values),
};
