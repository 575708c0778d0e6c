import type { Entry, Installation } from '@writ/guard';
import { indent, lines, type Part } from '../terminal/layout.ts';
import { dim, green, red } from '../terminal/style.ts';

export function renderHooks(hooks: readonly Installation[]): string {
  return lines(
    ...hooks.map(({ agent, scope, installed, file, runs, problems }) => {
      const where = scope === 'user' ? 'in all your projects' : 'in this project';
      if (runs) return `${green('✓')} ${agent} is guarded ${where}  ${dim(file ?? '')}`;
      if (!installed && problems.length === 0)
        return dim(`- ${agent} has no guard ${scope === 'user' ? 'in your own settings' : where}`);
      return lines(
        `${red('✗')} ${agent} would not run the guard ${where}  ${dim(file ?? '')}`,
        indent(lines(...problems)),
      );
    }),
  );
}

/** What became of a call. */
export function remarksOn({ answer, scope, approvedBy, saved, undone, outcome }: Entry): Part[] {
  const lasting = scope === 'session' ? ' for the session' : scope === 'always' ? ' for good' : '';
  return [
    answer === 'waiting' && 'waiting',
    answer === 'rejected' ? 'rejected' : approvedBy && `approved by ${approvedBy}${lasting}`,
    answer === 'at the prompt' && "answered at the agent's prompt",
    saved && `${undone ? 'restored' : 'saved'} ${saved}`,
    outcome && `${outcome.value} (${outcome.label})`,
  ];
}
