import { isKnown } from '@writ/commands';
import type { FoundAction } from '@writ/runtime';
import { type Default, ORDINARY } from './finding.ts';

/** Opening, editing and commenting, as the forges and their programs call them. */
const CONVERSATION =
  /^(pr|pulls|mr|issues?) (create|edit|update|comment|note|ready|label|assign|add-labels)(-comment)?$/;
const USE_A_BRANCH = 'Or push a branch of your own, and open a pull request.';

type Row = readonly [applies: (action: FoundAction['classified'], found: FoundAction) => unknown, usual: Default];

const UNREADABLE: Default = {
  decision: 'ask',
  because: 'may do more than Writ can tell from the line',
  instead: 'Or write the command out, with its values in place of variables.',
};

/** The first row that applies decides. */
const ROWS: readonly Row[] = [
  [({ effect }, { source }) => effect === 'read' || source === 'program', ORDINARY],
  [
    ({ local, effect, possible }, { source }) => local && effect === 'destroy' && !possible && source === 'table',
    { decision: 'ask', because: 'deletes data that Writ cannot save' },
  ],
  [({ local }) => local, ORDINARY],
  [({ possible }) => possible, UNREADABLE],
  [
    ({ push }, { command }) =>
      push?.force && (push.to === 'default' || (push.to === 'unknown' && command.words.every(isKnown))),
    {
      decision: 'deny',
      because: 'can rewrite the history of the default branch',
      instead: 'Push a branch of your own, and open a pull request.',
    },
  ],
  [({ push }) => push?.deletes, { decision: 'deny', because: 'deletes a ref of the remote' }],
  [({ unclear, push }) => unclear || push?.to === 'unknown', UNREADABLE],
  [
    ({ push }) => push?.to === 'default',
    { decision: 'ask', because: 'writes to the default branch', instead: USE_A_BRANCH },
  ],
  [({ push }) => push?.to === 'tag', { decision: 'ask', because: 'publishes a tag' }],
  [
    ({ push }) => push?.force === 'plain',
    {
      decision: 'ask',
      because: "can overwrite other people's commits",
      instead: 'Or use --force-with-lease, which needs no approval.',
    },
  ],
  [({ push }) => push, { decision: 'pass', because: 'pushes a branch that is not the default', recorded: true }],
  [({ effect }) => effect === 'destroy', { decision: 'deny', because: 'destroys something on a platform' }],
  [
    ({ operation }) => CONVERSATION.test(operation),
    { decision: 'pass', because: 'is work on a pull request or an issue', recorded: true },
  ],
];

export function defaultFor(found: FoundAction): Default {
  const row = ROWS.find(([applies]) => applies(found.classified, found));
  return row?.[1] ?? { decision: 'ask', because: 'changes something on a platform' };
}
