import { dim } from '../terminal/style.ts';

export interface Branch<Node> {
  readonly node: Node;
  /** What goes before the node's own line. */
  readonly lead: string;
  /** What goes before further lines about it. */
  readonly below: string;
}

/** Draws the branches of a tree that is given flat, parents first. The top level has none. */
export function branches<Node extends { readonly depth: number }>(nodes: readonly Node[]): Branch<Node>[] {
  // Read from the end, `follows[depth]` tells whether a later sibling at that depth is still to come.
  const follows: boolean[] = [];
  const drawn = nodes.toReversed().map((node) => {
    const rail = (depth: number) => (follows[depth] ? '│ ' : '  ');
    const rails = Array.from({ length: node.depth }, (_, index) => rail(index + 1));
    const lead = node.depth > 0 ? rails.slice(0, -1).join('') + (follows[node.depth] ? '├ ' : '└ ') : '';
    const below = rails.join('') + rail(node.depth + 1);
    follows.length = node.depth;
    follows.push(true);
    return { node, lead: dim(lead), below: dim(below) };
  });
  return drawn.reverse();
}

/** The last segment of a step's path: its id, its number, or its name or place among the items. */
export function segmentOf({ path, name }: { readonly path: string; readonly name?: string }): string {
  return name ?? path.slice(path.lastIndexOf('/') + 1);
}
