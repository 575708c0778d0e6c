import dagre from '@dagrejs/dagre';
import type { Shape } from './shape.ts';

export const BOX = { width: 232, height: 54 };

type Point = { x: number; y: number };

/** The top left corner of each box, the SVG path of each edge, and the size of the whole. */
export function layOut({ boxes, edges }: Shape) {
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: 16, ranksep: 30, marginx: 20, marginy: 20 });
  for (const { step } of boxes) graph.setNode(step.path, { ...BOX });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  // Siblings keep the order of the file, though another might cross fewer edges.
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });
  const centreOf = (path: string) => graph.node(path) as Point;
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    cornerOf(path: string) {
      const { x, y } = centreOf(path);
      return { left: x - BOX.width / 2, top: y - BOX.height / 2 };
    },
    curveOf(from: string, to: string) {
      // Between its ends, an edge's points lie by turns in a gap between rows and in a row that it must cross.
      const { points } = graph.edge(from, to) as { points: Point[] };
      const crossings = points.slice(1, -1).filter((_, index) => index % 2 === 1);
      return curveThrough(centreOf(from), [...crossings, centreOf(to)]);
    },
  };
}

/** It bends only between rows, so that it passes behind no box but its own two. */
function curveThrough(start: Point, rest: readonly Point[]): string {
  const pieces = rest.map(({ x, y }, index) => {
    const last = rest[index - 1] ?? start;
    const middle = (last.y + y) / 2;
    return `V${last.y + BOX.height / 2}C${last.x} ${middle} ${x} ${middle} ${x} ${y - BOX.height / 2}`;
  });
  return `M${start.x} ${start.y}${pieces.join('')}`;
}
