import type { HereDoc, Redirection } from 'unbash';
import { concat, isKnown, pathFrom, prefixOf, type Word } from '../word.ts';
import { expandOne, expandQuoted, expandWord } from './expand.ts';
import { fromGaps } from './gaps.ts';
import type { Place } from './place.ts';
import { directoryOf } from './scope.ts';

const NO_FILE = /^\/dev\/(null$|std(out|err)$|tty$|fd\/)/;

/** The place with its input and output redirected. */
export async function redirected(nodes: readonly Redirection[], place: Place): Promise<Place> {
  let { input } = place;
  const redirects = [...place.redirects];
  for (const node of nodes) {
    const { descriptor, operator } = node;
    const isInput = descriptor ? 'value' in descriptor && descriptor.value === 0 : operator.startsWith('<');
    let text: Word | undefined;
    if (node.type === 'HereDoc') text = await bodyOf(node, place);
    else if (node.type === 'HereString') text = node.target && concat([await expandOne(node.target, place), '\n']);
    else {
      for (const target of node.target ? await expandWord(node.target, place) : []) {
        const copies = operator.endsWith('&') && isKnown(target) && /^(\d+-?|-)$/.test(target);
        if (!operator.includes('>') || copies) continue;
        const path = pathFrom(directoryOf(place.scope), target);
        if (!NO_FILE.test(prefixOf(path))) redirects.push({ path, appends: /^&?>>|<>/.test(operator) });
      }
    }
    if (isInput) input = text;
  }
  return { ...place, input, redirects };
}

async function bodyOf({ body, delimiter, operator }: HereDoc, place: Place): Promise<Word> {
  const unescaped = () => body.text.replace(/\\(?:\n|([$`\\]))/g, '$1');
  const text = body.parts
    ? await expandQuoted(body.parts, place)
    : fromGaps(delimiter?.quoted ? body.text : unescaped());
  return operator === '<<-' && isKnown(text) ? text.replace(/^\t+/gm, '') : text;
}

/** Whether what the command prints is other than its standard output. */
export function divertsOutput(nodes: readonly Redirection[]): boolean {
  return nodes.some((node) => {
    const dropsErrors = node.descriptor && 'value' in node.descriptor && node.descriptor.value === 2;
    return node.operator.includes('>') && !dropsErrors;
  });
}
