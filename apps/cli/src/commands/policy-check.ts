import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { lines, paragraphs, table } from '../terminal/layout.ts';
import { dim, green, red, yellow } from '../terminal/style.ts';

const DECISIONS = { allow: green('allow'), ask: yellow('ask'), deny: red('deny') };

export default defineCommand({
  args: { words: { help: 'An operation or a command line, after --. A script is one quoted word', many: true } },
  flags: {
    actor: { value: 'ACTOR', choices: ['person', 'agent'], help: 'Who asks. Default: person' },
    by: { value: 'NAME', help: "The asker's name, for rules that read `by` or `groups`" },
    at: { value: 'TIME', help: 'When it is asked, such as 2027-01-09T18:30:00Z. Default: now' },
  },
  examples: [
    'writ policy check -- github pr merge acme/web 7',
    'writ policy check --actor agent -- git push --force origin main',
    'writ policy check -- terraform -chdir=infra destroy',
  ],
  async run({ args: { words }, flags: { actor, by, at } }, { writ }) {
    const envelope = await writ.checkPolicy({ words, actor, by, at });
    const { data, error } = envelope;
    if (!data) return reply(envelope);
    const rows = data.actions.map(({ decision, action, resource, effect }) => [
      DECISIONS[decision],
      action,
      resource ?? '',
      dim(effect),
    ]);
    // A denial is the answer here, and no error.
    const needs = data.actions
      .flatMap(({ approvers = [] }) => approvers)
      .map(
        ({ from, count, selfApprove }) =>
          `Approvals: ${count} from ${from?.join(', ') ?? 'anybody'}${selfApprove ? '' : ", not counting the run's starter"}`,
      );
    const why = error && lines(error.message, ...new Set(needs), error.hint && dim(error.hint));
    return { envelope, show: ({ out }) => out.print(paragraphs(table(rows), why)) };
  },
});
