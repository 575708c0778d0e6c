import type { Tool, Toolset } from '@writ/engine-api';
import { CONTRACT_VERSION, failure } from '../api/envelope.ts';
import type { Caller } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import { createConsent } from './consent.ts';
import { GUIDE } from './guide.ts';
import { TOOLS } from './tools.ts';

const GUIDE_URI = 'writ://guide';

const INSTRUCTIONS = `Writ performs operations on GitHub, git, Kubernetes, files and HTTP under this project's policy, \
with its own credentials. Find an operation or capability with search, read it with describe, then plan and run it. \
The operation git status gives the current repository and branch. Ask for only what you need with select, and for \
part of a log with tail and grep. Put several writes in one capability, so that one approval covers them. \
Before you write a capability, read ${GUIDE_URI}. A write may wait for approval, which only a person can give: tell \
them the command in the reply's hint, then follow the run with show.`;

/** A fixed list: providers and capabilities are found through `search`, and never become tools. */
export function toolsetFor(
  writ: Writ,
  { by, groups, readOnly, asksUser }: Pick<Caller, 'by' | 'groups'> & { readOnly?: boolean; asksUser?: boolean },
): Toolset {
  const withConsent = asksUser && !readOnly ? createConsent() : undefined;
  const offered = Object.entries(TOOLS).filter(([, { access }]) => access === 'read' || !readOnly);
  const tools = offered.map(
    ([name, { access: _, reply, form, ...listed }]): Tool => ({
      name,
      ...listed,
      async call(input, context) {
        const whole = { ...context, writ, caller: { actor: 'agent', by, groups } } as const;
        const call = () => reply(input, whole).catch(failure);
        const { reply: outcome, question } = (await withConsent?.(whole, call)) ?? { reply: await call() };
        const { data, text } = form(outcome, input);
        // A model takes an error as a reason to try again, which is the wrong answer to a wait.
        return { data, text, failed: !data.ok && data.error.code !== 'waiting', question };
      },
    }),
  );
  const guide = {
    uri: GUIDE_URI,
    name: 'guide',
    description: 'How to write a capability',
    mimeType: 'text/markdown',
    read: () => GUIDE,
  };
  return { name: 'writ', version: CONTRACT_VERSION, instructions: INSTRUCTIONS, tools, resources: [guide] };
}
