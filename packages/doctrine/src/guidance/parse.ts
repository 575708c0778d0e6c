import { invalid } from '@writ/kernel';
import * as z from 'zod';
import { findFrontMatter } from '../markdown/prose.ts';
import { openSource, type Source } from '../source/source.ts';
import { parseYaml } from '../yaml/parse.ts';
import { isNull } from '../yaml/tree.ts';
import { validate } from '../yaml/validate.ts';
import { quoteLooseValues } from './loose-yaml.ts';

/** Markdown that is added to an agent's prompt: a persona or a skill. */
export interface Guidance {
  /** From the front matter; else the file's name, or the folder's for a `SKILL.md`. */
  readonly name: string;
  readonly description?: string;
  readonly text: string;
}

/** Other tools keep keys of their own here, such as `license`. */
const frontMatterSchema = z.looseObject({ name: z.string().min(1).optional(), description: z.string().optional() });

/** Reads Markdown with optional front matter. Throws `invalid`. */
export function parseGuidance(content: string | Uint8Array, { file }: { readonly file: string }): Guidance {
  const source = openLoosely(content, file);
  const front = findFrontMatter(source.text);
  const tree = front && parseYaml(source, front.yaml);
  const { name, description } = (tree && !isNull(tree) && validate(source, tree, frontMatterSchema)) || {};
  const text = source.text.slice(front?.end).trim();
  if (source.readable && text === '') source.report({ start: 0, end: 0 }, `${file} has no text for the agent`);
  const problems = source.problems();
  if (problems.length > 0) throw invalid(problems);
  const [base = '', folder] = file.split(/[/\\]/).reverse();
  const fallback = /^skill\.md$/i.test(base) && folder ? folder : base.replace(/\.(?:md|markdown)$/i, '');
  return { name: name ?? fallback, ...(description && { description: description.trim() }), text };
}

function openLoosely(content: string | Uint8Array, file: string): Source {
  const source = openSource(content, file);
  const { text } = source;
  const yaml = findFrontMatter(text)?.yaml;
  if (!yaml) return source;
  const quoted = quoteLooseValues(text.slice(yaml.start, yaml.end));
  return openSource(text.slice(0, yaml.start) + quoted + text.slice(yaml.end), file);
}
