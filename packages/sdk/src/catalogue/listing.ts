import type { Operation, Provider } from '@writ/engine-api';
import { fieldsOf, isRequired, typeOf } from '@writ/runtime';
import type { OperationListing } from '../api/replies.ts';

export function listing({ provider, operation }: { provider: Provider; operation: Operation }): OperationListing {
  const { fields } = fieldsOf(operation);
  const { summary, effect, transport, program = null, positionals = [] } = operation;
  const inOrder = positionals.map((name) => {
    const field = fields[name];
    const word = name.toUpperCase() + (field && typeOf(field) === 'array' ? '…' : '');
    return field && isRequired(field) ? word : `[${word}]`;
  });
  const byName = Object.entries(fields).filter(([name, field]) => isRequired(field) && !positionals.includes(name));
  const name = `${provider.name} ${operation.name}`;
  return {
    name,
    summary,
    usage: [name, ...inOrder, ...byName.map(([key]) => `${key}=`)].join(' '),
    effect,
    transport,
    program,
  };
}
