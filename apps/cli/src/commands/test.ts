import { failure, WritError } from '@writ/sdk';
import { type CaseResult, runTests } from '@writ/testing';
import { defineCommand } from '../frame/command.ts';
import { success } from '../frame/reply.ts';
import { renderError } from '../render/error.ts';
import { statusMark } from '../render/marks.ts';
import { count, indent, lines } from '../terminal/layout.ts';
import { bold } from '../terminal/style.ts';

export default defineCommand({
  args: {
    targets: {
      label: 'NAME|FILE',
      help: 'Capabilities, test files or folders. Default: every NAME.test.yaml under capabilities/',
      optional: true,
      many: true,
      complete: 'capability',
    },
  },
  examples: ['writ test', 'writ test release'],
  async run({ args }, { writ, out }) {
    const cases = await runTests(writ, args);
    const failed = cases.filter(({ failures }) => failures.length > 0).length;
    const data = { passed: cases.length - failed, failed, cases };
    const tally = tallyOf(cases);
    const code = cases.some(({ name }) => name === null) ? 'invalid' : 'expectation_failed';
    return {
      envelope: failed > 0 ? { ...failure(new WritError(code, tally)), data } : success(data),
      show() {
        for (const [file, results] of Map.groupBy(cases, (each) => each.file)) {
          const shown = results.map(({ name, failures }) =>
            lines(
              `${statusMark(failures.length > 0 ? 'failed' : 'succeeded')} ${name ?? 'it cannot be run'}`,
              ...failures.map((each) => indent(renderError(each))),
            ),
          );
          out.print(lines(bold(file), indent(lines(...shown))));
        }
        out.print(`\n${tally}`);
      },
    };
  },
});

function tallyOf(results: readonly CaseResult[]): string {
  const cases = results.filter(({ name }) => name !== null);
  const failed = cases.filter(({ failures }) => failures.length > 0).length;
  const all = count(cases.length, 'case');
  return [
    cases.length > 0 && (failed > 0 ? `${failed} of ${all} failed` : `${all} passed`),
    cases.length < results.length && `${count(results.length - cases.length, 'file')} cannot be run`,
  ]
    .filter(Boolean)
    .join(', and ');
}
