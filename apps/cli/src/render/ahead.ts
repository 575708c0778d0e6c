import type { RunView, WriteAhead } from '@writ/sdk';
import { aside, indent, lines, paragraphs } from '../terminal/layout.ts';
import { bold, dim, yellow } from '../terminal/style.ts';
import { effectWord, verdictWord } from './marks.ts';
import { renderValue } from './value.ts';

/** Whether approving the plan would spare a later question. */
export const sparesQuestions = ({ ahead }: RunView): boolean =>
  ahead?.writes.some(({ verdict, covered }) => verdict === 'ask' && covered) ?? false;

/** All that a waiting run still means to write. Nothing is left out, since `--plan` approves it. */
export function renderAhead({ ahead }: RunView): string {
  if (!ahead?.writes.length) return '';
  const rest = ahead.more && dim('Further steps are not shown, and ask when they are reached.');
  return paragraphs(lines(bold('Then it means to write'), indent(lines(...ahead.writes.map(renderWrite), rest))));
}

function renderWrite(write: WriteAhead): string {
  const { step, action, resource, effect, verdict, endpoint, params, pinned, knownLater, covered, undo } = write;
  const facts = [
    dim(write.stepName ?? step),
    bold(action),
    resource,
    effectWord(effect),
    verdictWord(verdict),
    aside(endpoint, undo && `its undo ${undo}`),
  ];
  const details = lines(
    Object.keys(params).length > 0 && renderValue(params),
    pinned && renderValue({ 'resolved to': pinned }),
    knownLater.length > 0 && `${dim('known later:')} ${knownLater.join(', ')}`,
    !covered && verdict === 'ask' && yellow('It asks when it is reached, since too little of it is known now.'),
  );
  return lines(facts.filter(Boolean).join('  '), indent(details));
}
