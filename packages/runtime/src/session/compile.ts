import { type Compiled, compileWith } from '../compile/compile.ts';
import type { Compiler, Source } from '../compile/context.ts';
import { outputOf, RULES } from '../workers/table.ts';
/** Text to plan. Throws `invalid`, with every problem of the file and of those that it calls. */
export function compile(compiler: Compiler, source: Source): Promise<Compiled> {
  return compileWith(RULES, outputOf, compiler, source);
}
