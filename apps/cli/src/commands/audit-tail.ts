import type { ShownEvent } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { effectWord, resourcesOf, statusWord, verdictWord } from '../render/marks.ts';
import { aside, oneLine, type Part, table } from '../terminal/layout.ts';
import { bold, dim, yellow } from '../terminal/style.ts';

export default defineCommand({
  flags: { limit: { value: 'N', integer: true, short: 'n', help: 'How many events to show. Default: 20' } },
  run: async ({ flags: { limit = 20 } }, { writ }) =>
    reply(await writ.audit.tail({ limit }), ({ events }) => {
      const rows = events.map((event) => [
        dim(new Date(event.at).toISOString().replace(/\.\d+/, '')),
        dim(event.run),
        'step' in event && dim(event.step),
        describe(event).filter(Boolean).join(' '),
      ]);
      return table(rows) || 'Nothing is on record yet.';
    }),
});

/** Set apart by more than its colour. */
const note = (...parts: Part[]) => parts.some(Boolean) && `· ${aside(...parts)}`;

function describe(event: ShownEvent): Part[] {
  switch (event.type) {
    case 'run.started':
      return [
        bold(event.capability),
        'started',
        event.by && `by ${event.by}`,
        event.actor === 'agent' && 'as an agent',
      ];
    case 'run.ended':
      return ['run', statusWord(event.status), note(event.error?.code)];
    case 'run.pruned':
      return ['run pruned by', event.by];
    case 'action.began': {
      const where = event.surface === 'repo_root' && yellow('in repo_root');
      const how = note(event.transport, event.approvedBy && `approved by ${event.approvedBy}`);
      return [verdictWord(event.verdict), event.action, resourcesOf(event), effectWord(event.effect), where, how];
    }
    case 'action.denied':
      return [verdictWord('deny'), event.action, resourcesOf(event), effectWord(event.effect), note(event.reason)];
    case 'action.ended': {
      const outcome = event.outcome === 'unknown' ? yellow('outcome unknown') : statusWord(event.outcome);
      return [event.operation, outcome, note(event.error?.code, event.source && `said by a ${event.source}`)];
    }
    case 'step.answered':
      return [event.answer.by, 'answered', bold(event.answer.kind), note(event.answer.note)];
    case 'guard.judged':
      return [
        bold('guard'),
        verdictWord(event.decision),
        oneLine(event.call),
        note(event.agent, event.saved && `saved ${event.saved}`, event.approvedBy && `approved by ${event.approvedBy}`),
      ];
    case 'guard.approved':
      return [event.by, 'answered', bold('approve'), note(event.scope, event.note)];
    case 'guard.rejected':
      return [event.by, 'answered', bold('reject'), note(event.note)];
    case 'guard.reported':
      return ['the call', event.outcome, note('reported')];
    case 'guard.undone':
      return [event.by, 'restored what was saved', note(event.left > 0 && `${event.left} left`)];
    default:
      return [event.type.replace('.', ' ')];
  }
}
