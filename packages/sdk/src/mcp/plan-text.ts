import type { RunView, WriteAhead } from '@writ/runtime';

/** What a waiting run asks its user to approve. Values are shown as JSON, so that none can pass for a line of it. */
export function describePlan({ id, capability, waiting, ahead }: RunView): string {
  const now = waiting
    .filter(({ reason }) => reason === 'approval')
    .map(({ message, write }) => (write ? describeWrite(write) : `- ${JSON.stringify(message)}`));
  const later = ahead?.writes.filter(({ covered }) => covered).map(describeWrite) ?? [];
  return [
    `Writ run ${id} of ${JSON.stringify(capability)} needs approval for:`,
    ...now,
    ...(later.length > 0 ? ['Then it means to write:', ...later] : []),
    'Any other write that needs approval asks again.',
  ].join('\n');
}

function describeWrite(
  write: Omit<WriteAhead, 'step' | 'covered' | 'knownLater'> & { knownLater?: readonly string[] },
): string {
  const { action, effect, resource, endpoint, params, pinned, knownLater = [] } = write;
  const facts = [
    resource && `on ${JSON.stringify(resource)}`,
    endpoint && `at ${endpoint}`,
    JSON.stringify(params),
    pinned && `resolved to ${JSON.stringify(pinned)}`,
    knownLater.length > 0 && `known later: ${knownLater.join(', ')}`,
  ];
  return [`- ${action} (${effect})`, ...facts].filter(Boolean).join(' ');
}
