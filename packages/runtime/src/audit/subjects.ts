import { isObject, type Json, sha256 } from '@writ/kernel';
import type { EventOf } from '../model/events.ts';
import type { RunState } from '../model/state/state.ts';
import type { StepNotes } from '../model/stored/notes.ts';
import type { ShownEvent } from '../model/views.ts';
import { branchesOf } from '../placement/branches.ts';

/** Something that a run produced or pushed, in the terms of in-toto. */
export type Subject = { readonly name: string; readonly digest: Readonly<Record<string, string>> };

type Intent = EventOf<'action.began'>;

const commit = (name: Json | undefined, id: Json | undefined): Subject[] =>
  typeof id === 'string' ? [{ name: String(name ?? 'HEAD'), digest: { gitCommit: id } }] : [];
const file = (name: string, hash: string): Subject => ({ name, digest: { sha256: hash } });

/** What a write that succeeded has produced, by its operation. */
const PRODUCED: Readonly<Record<string, (intent: Intent, output: Record<string, Json>) => Subject[]>> = {
  'git commit': (_, { branch, sha }) => commit(branch, sha),
  'git tag': (_, output) => commit(`refs/tags/${output.name}`, output.commit),
  'git push': ({ pinned }, output) => commit(`${pinned?.url ?? output.remote}#${output.ref}`, output.commit),
  land: ({ params }) => commit(params.branch, params.commit),
  // For a write that has no note: one from an earlier version, or one that was found after a crash.
  'files write': ({ params: { path, content, encoding } }) =>
    typeof content === 'string' && !content.includes('[secret ')
      ? [file(String(path), sha256(Buffer.from(content, encoding === 'base64' ? 'base64' : 'utf8')))]
      : [],
};

/** Of a file that was written several times in one place, only the last content counts. */
export function subjectsOf(state: RunState, events: readonly ShownEvent[]): Subject[] {
  const subjects = new Map<string, Subject>();
  const intents = new Map<string | undefined, Intent>();
  const surfaces = new Map<string, string | undefined>();
  const add = (subject: Subject, step = '') =>
    subjects.set(`${subject.name}\n${subject.digest.gitCommit ?? surfaces.get(step)}`, subject);

  for (const event of events) {
    if (event.type === 'action.began') {
      intents.set(event.key, { ...event, params: event.params ?? {} });
      // The items of a loop may each work in a repository of their own.
      surfaces.set(event.step, `${event.surface} ${event.step.match(/\[\d+\]/g)}`);
    }
    if (event.type === 'step.noted' && event.name === 'written')
      for (const each of (event.value ?? []) as StepNotes['written']) add(file(each.path, each.sha256), event.step);
    if (event.type !== 'action.ended' || event.outcome !== 'succeeded' || !event.key) continue;
    const intent = intents.get(event.key);
    // What a person stated is no product that Writ saw.
    if (!intent || event.source === 'person') continue;
    const output = isObject(event.output) ? event.output : {};
    for (const subject of PRODUCED[event.operation]?.(intent, output) ?? []) add(subject, event.step);
  }
  for (const { surface, branch, commit: id } of branchesOf(state))
    if (surface !== 'coord') for (const subject of commit(branch, id)) add(subject);
  return [...subjects.values()];
}
