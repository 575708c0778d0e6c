import { decode, findFences } from '@writ/doctrine';
import { type ErrorData, invalid, type Position, WritError } from '@writ/kernel';
import { type Document, isMap, isNode, isScalar, LineCounter, type Node, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { type Block, block, mustBe } from './schema.ts';

/** The way to a value in the block, such as `['workflow', 2, 'args']`. */
export type Path = readonly PropertyKey[];

export interface Original extends Block {
  /** The prose on either side of the block. */
  readonly before: string;
  readonly after: string;
  /** The YAML comments, each with the number of its step, or -1. */
  readonly comments: readonly { readonly step: number; readonly text: string }[];
  /** The place of a value, or of the nearest one above it. */
  locate(path: Path): Position;
}

/** Throws `invalid` with every problem in the file's shape. */
export function readOriginal(content: string | Uint8Array, file: string): Original {
  const text = decode(content, file);
  const at = locator(text, file);
  const [fence, second] = findFences(text).filter(({ language }) => language === 'runtime');
  const problem = (message: string, offset: number): ErrorData => ({ code: 'invalid', message, position: at(offset) });
  if (!fence && findFences(text).some(({ language }) => language === 'writ')) {
    throw new WritError('invalid', `${file} is a Writ capability already`);
  }
  if (!fence) {
    throw new WritError('invalid', `${file} has no runtime block`, {
      hint: 'Give a Markdown file of Engineering Runtime, whose steps are in a ```runtime block.',
    });
  }
  if (second) throw invalid([problem('a file has one runtime block, and this is a second', second.start)]);
  if (!fence.closed) throw invalid([problem('the runtime block is never closed', fence.start)]);

  const { start, end } = fence.content;
  const document = parseDocument(text.slice(start, end), {
    schema: 'failsafe',
    prettyErrors: false,
    logLevel: 'error',
  });
  const broken = [...document.errors, ...document.warnings];
  if (broken.length > 0) {
    const inFlow = 'a value with ${…} needs quotes inside […] or {…}';
    const isSplice = (offset: number) => text.startsWith('${', offset - 1);
    throw invalid(
      broken.map(({ message, pos }) =>
        problem(isSplice(start + pos[0]) ? inFlow : lowerFirst(message), start + pos[0]),
      ),
    );
  }
  if (text.slice(start, end).trim() === '') throw invalid([problem('the runtime block is empty', fence.start)]);

  const locate = (path: Path) => at(start + offsetOf(document, path));
  const parsed = block.safeParse(dataOf(document, locate([])), { error: mustBe });
  if (!parsed.success) throw invalid(parsed.error.issues.flatMap((issue) => explain(issue, locate)));
  const comments = commentsOf(document, parsed.data.workflow.length);
  return { ...parsed.data, before: text.slice(0, fence.start), after: text.slice(fence.end), comments, locate };
}

function locator(text: string, file: string): (offset: number) => Position {
  const lines = text.split('\n');
  const counter = new LineCounter();
  lines.reduce((offset, line) => {
    counter.addNewLine(offset);
    return offset + line.length + 1;
  }, 0);
  return (offset) => {
    const { line, col } = counter.linePos(offset);
    return { file, line, column: col, excerpt: lines[line - 1] };
  };
}

function dataOf(document: Document, position: Position): unknown {
  try {
    return document.toJS({ reviver: refuseProto });
  } catch (error) {
    throw new WritError('invalid', `the block cannot be read: ${lowerFirst((error as Error).message)}`, { position });
  }
}

/** zod passes over this key in silence. */
function refuseProto(key: unknown, value: unknown): unknown {
  if (key === '__proto__') throw new Error('__proto__ cannot be a name');
  return value;
}

function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

function explain(issue: z.core.$ZodIssue, locate: Original['locate']): ErrorData[] {
  const problem = (message: string, path: Path) => ({ code: 'invalid', message, position: locate(path) });
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => problem(`the key "${key}" cannot be converted`, [...issue.path, key]));
  }
  const name = issue.path.findLast((key) => typeof key === 'string');
  const subject = name ? `${typeof issue.path.at(-1) === 'number' ? 'an item of ' : ''}"${name}"` : 'the block';
  return [problem(`${subject} ${issue.message}`, issue.path)];
}

function commentsOf(document: Document, steps: number): Original['comments'] {
  const rangeOf = (...path: Path) => (document.getIn(path, true) as Node | undefined)?.range ?? [0, 0];
  const ends = Array.from({ length: steps }, (_, step) => rangeOf('workflow', step)[1]);
  const [first] = rangeOf('workflow');
  const comments = [document.commentBefore, document.comment].flatMap((text) => (text ? { step: -1, text } : []));
  visit(document, {
    Node(_, { range, commentBefore, comment }) {
      const [offset = 0] = range ?? [];
      for (const text of [commentBefore, comment]) {
        if (text) comments.push({ step: offset < first ? -1 : ends.findIndex((end) => offset < end), text });
      }
    },
  });
  return comments;
}

const lowerFirst = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);
