import type { DeliveryView, TriggerView } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { ago, statusMark } from '../render/marks.ts';
import { paragraphs, table } from '../terminal/layout.ts';

export default defineCommand({
  flags: {
    trigger: { value: 'NAME', help: 'Only the deliveries of this one' },
    limit: { value: 'N', integer: true, short: 'n', help: 'How many deliveries to list. Default: 20' },
  },
  examples: ['writ triggers', 'writ triggers --trigger nightly'],
  async run({ flags: { trigger, limit = 20 } }, { writ }) {
    return reply(await writ.triggers({ trigger, limit }), ({ triggers, deliveries }) =>
      paragraphs(
        triggers.length > 0
          ? table(triggers.map(triggerRow), ['TRIGGER', 'ON', 'RUNS', 'LAST', 'NEXT'])
          : 'No triggers.',
        deliveries.length > 0 &&
          table(deliveries.map(deliveryRow), ['WHEN', 'TRIGGER', 'EVENT', 'OUTCOME', 'RUN', 'REASON']),
      ),
    );
  },
});

function triggerRow({ name, cron, timezone, verify, on, capability, last, next }: TriggerView) {
  const cause = cron ? `${cron} ${timezone}` : verify ? `${verify} webhook` : on.join(', ');
  return [name, cause, capability, last ? ago(last.at) : 'never', next ?? ''];
}

function deliveryRow({ at, trigger, type, outcome, run, status, reason }: DeliveryView) {
  return [ago(at), trigger, type ?? '', outcome, run && status ? `${statusMark(status)} ${run}` : '', reason ?? ''];
}
