import type { Edited } from './batch.ts';
import { applySplices, insertion } from './layout.ts';

const RULE = /^[ \t]*(?<pattern>(?:\\.|[^\s\\#])(?:\\.|[^\s\\])*)(?<owners>(?:[ \t]+[^\s#]+)*)/gm;

/** Adds an owner to each rule with this pattern. If there is none, the new rule is the one match. */
export function addOwner({ pattern, owner }: { pattern: string; owner: string }, source: string): Edited {
  const spelled = pattern.replace(/(?<!\\) |^#/g, '\\$&');
  const all = [...source.matchAll(RULE)];
  const rules = all.filter((rule) => rule.groups?.pattern === spelled);
  if (rules.length > 0) {
    const lacking = rules.filter(
      (rule) => !rule.groups?.owners?.toLowerCase().split(/\s+/).includes(owner.toLowerCase()),
    );
    const splices = lacking.map((rule) => insertion(rule.index + rule[0].length, ` ${owner}`));
    return { text: applySplices(source, splices), matches: rules.length };
  }
  // The last rule that matches a file wins, so a catch-all at the end would take every file from its owners.
  const at = spelled === '*' ? (all[0]?.index ?? source.length) : source.length;
  const lineBreak = at === 0 || source[at - 1] === '\n' ? '' : '\n';
  return { text: applySplices(source, [insertion(at, `${lineBreak}${spelled} ${owner}\n`)]), matches: 1 };
}
