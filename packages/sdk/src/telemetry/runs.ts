import type { Store } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import { parentPath, readEvents, type ShownEvent, shownPath } from '@writ/runtime';
import type { Span } from './model.ts';

type Open = Omit<Span, 'end'>;

/**
 * Turns a run's events, from `first` on, into spans. Their ids come from the journal and their beginnings are read back
 * from it, so a run is one trace however many processes drive it. A plan stores nothing, and leaves no trace.
 */
export async function traceRun(store: Store, first: ShownEvent, send: (span: Span) => void) {
  const follow = createFollower(first.run);
  for await (const event of readEvents(store, first.run)) {
    if (event.seq >= first.seq) return (next: ShownEvent) => follow(next, send);
    follow(event, () => {});
  }
  return () => {};
}

function createFollower(run: string) {
  const trace = sha256(run).slice(0, 32);
  const steps = new Map<string, Open>();
  const actions = new Map<string, Open[]>();
  let root: Open | undefined;

  const open = ({ seq, at }: ShownEvent, name: string, parent: Open | undefined, attributes: Open['attributes']) => {
    const id = sha256(`${run} ${seq}`).slice(0, 16);
    const own = { 'writ.run.id': run, ...attributes };
    return { trace, id, parent: parent?.id, name, kind: 'INTERNAL', start: at, attributes: own } as const;
  };
  const around = (path: string): Open | undefined => (path ? (steps.get(path) ?? around(parentPath(path))) : root);
  const keyOf = ({ step, key, operation }: { step: string; key?: string; operation: string }) =>
    `${step} ${key ?? operation}`;

  let started: Open | undefined;
  return (event: ShownEvent, send: (span: Span) => void): void => {
    const close = (span: Open | undefined, status: string, error?: string) => {
      if (span) send({ ...span, end: event.at, attributes: { ...span.attributes, 'writ.status': status }, error });
    };
    switch (event.type) {
      case 'run.started': {
        const { capability, actor, by } = event;
        const attributes = { 'writ.capability': capability, 'writ.actor': actor, 'writ.by': by };
        started = open(event, `run ${capability}`, undefined, attributes);
        root = started;
        return;
      }
      case 'run.resumed':
        // The first span ended with the failure, so a retry gets one of its own.
        if (event.reopen && started) root = open(event, `${started.name} again`, started, started.attributes);
        return;
      case 'run.ended':
        close(root, event.status, failureOf(event));
        return;
      case 'step.started': {
        const path = shownPath(event.step);
        const name = `step ${path.replace(/\[\d+\]/g, '[]').replace(/@\d+/g, '')}`;
        if (path) steps.set(event.step, open(event, name, around(parentPath(event.step)), { 'writ.step.path': path }));
        return;
      }
      case 'step.settled':
        close(steps.get(event.step), event.status, failureOf(event));
        steps.delete(event.step);
        return;
      case 'action.began': {
        const { action, transport, effect, verdict } = event;
        const attributes = { 'writ.transport': transport, 'writ.effect': effect, 'writ.verdict': verdict };
        const span = open(event, action, around(event.step), attributes);
        actions.set(keyOf(event), [...(actions.get(keyOf(event)) ?? []), { ...span, kind: 'CLIENT' }]);
        return;
      }
      case 'action.ended': {
        const begun = actions.get(keyOf(event)) ?? [];
        close(begun.pop(), event.outcome, event.outcome === 'succeeded' ? undefined : (event.error?.code ?? 'unknown'));
        if (begun.length === 0) actions.delete(keyOf(event));
        return;
      }
    }
  };
}

const failureOf = ({ status, error }: { status: string; error?: { code: string } }) =>
  status === 'failed' ? (error?.code ?? 'failed') : undefined;
