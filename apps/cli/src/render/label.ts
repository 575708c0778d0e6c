import type { JsonObject } from '@writ/sdk';

interface Action {
  readonly operation?: string | null;
  readonly resource?: string;
  readonly params?: JsonObject;
}

/** A label is the step as it was written. Where that holds a template, what the step acts on says more. */
export function filledLabel(label: string, { operation, resource, params }: Action): string {
  if (!label.includes('${')) return label;
  const argv = operation === 'command run' && Array.isArray(params?.argv) ? params.argv : undefined;
  const subject = resource ?? Object.values(params ?? {}).find((value) => typeof value === 'string');
  const words = argv ?? (operation && subject ? [...operation.split(' '), subject] : []);
  // A step also acts on its way to its own work, as when it prepares a lane or runs a gate.
  return label.startsWith(`${words[0]} `) ? words.join(' ') : label;
}
