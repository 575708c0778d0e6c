import { WritError } from '@writ/kernel';
import { noted } from '../../model/notes.ts';
import { lineage, type Node } from '../../model/state/state.ts';
import type { Conversation } from '../../model/stored/notes.ts';

/** The latest conversation of the step with this id, from whichever round, turn or try it last had one in. */
export function conversationOf(from: Node, id: string): Conversation | undefined {
  for (const scope of lineage(from)) {
    const found = latestWithin(scope, id);
    // A called capability sees nothing of its caller.
    if (found || (scope.parent?.item.call && scope.index >= 0)) return found;
  }
  return undefined;
}

/** `isNamed` holds below the step itself, whose `retry` puts it in a compound. */
function latestWithin(latest: Node | undefined, id: string, isNamed = false): Conversation | undefined {
  for (let node = latest; node; node = node.earlier) {
    const { item, children } = node;
    const isIt = isNamed || item.id === id;
    const isOpen = children && item.kind === 'compound' && !item.each && !item.call;
    const inner = isOpen ? [...children.latest, children.onFailure, children.finally] : [];
    let found = isIt ? noted(node, 'conversation') : undefined;
    for (const child of inner) found ??= latestWithin(child, id, isIt);
    if (found) return found;
  }
  return undefined;
}

export function otherSpeaker(agent: string, earlier: string): WritError {
  return new WritError('invalid', `${agent} cannot continue a conversation that ${earlier} began`, {
    hint: 'Name the same agent or "auto", or put the earlier step\'s output in the prompt instead of using "session".',
  });
}
