import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { paragraphs, section, table } from '../terminal/layout.ts';
import { dim, green } from '../terminal/style.ts';

export default defineCommand({
  examples: ['writ agents'],
  async run(_, { writ }) {
    return reply(await writ.agents(), ({ agents }) => {
      const known = agents.map(({ name, installed, family, features }) => [
        name,
        installed ? green('installed') : dim('not installed'),
        family ?? dim('none'),
        features.join(', '),
      ]);
      const outcomes = agents.flatMap(({ name, outcomes }) =>
        outcomes.map(({ capability, model, passed, judged }) => [
          name,
          capability,
          model ?? dim('default'),
          `${passed} of ${judged}`,
        ]),
      );
      const working = agents.flatMap(({ name, working }) => working.map(({ run, step }) => [name, run, step]));
      return paragraphs(
        table(known, ['AGENT', 'PROGRAM', 'FAMILY', 'FEATURES']),
        section(
          'Attempts that gates have judged',
          outcomes.length > 0 && table(outcomes, ['AGENT', 'CAPABILITY', 'MODEL', 'PASSED']),
        ),
        section('At work', working.length > 0 && table(working, ['AGENT', 'RUN', 'STEP'])),
      );
    });
  },
});
