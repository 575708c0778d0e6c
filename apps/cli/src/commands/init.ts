import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Writ, WritError } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';
import { offerGuard } from '../guard/offer.ts';
import { renderHooks } from '../guard/render.ts';
import { type Draft, offerHosts, registration } from '../hosts/register.ts';
import { toolchainOf } from '../hosts/toolchain.ts';
import { lines, paragraphs, section, table } from '../terminal/layout.ts';
import { cyan, dim, green } from '../terminal/style.ts';

const SCHEMAS = { capability: '.writ/capability.schema.json', charter: '.writ/charter.schema.json' } as const;

const filesFor = (programs: readonly string[]) => ({
  'writ.yaml': `# yaml-language-server: $schema=${SCHEMAS.charter}
# The charter: what this project's capabilities may do. To check it: writ config validate
edition: 2
policy:
  # The programs that steps may start, and the hosts that the http provider may reach.
  programs: [${programs.join(', ')}]
  hosts: []
  # Among the rules that match, deny beats ask, and ask beats allow.
  # With no match, reads and writes go ahead, and whatever destroys something asks first.
  rules:
    - {deny: github repo delete, reason: Archive it instead}
    # A forced push is left to that default, which the guard turns into a refusal.
    - {ask: git push, resource: ['*/main', '*/master', '*/HEAD'], if: effect == 'write'}
`,
  'capabilities/hello.yaml': `# yaml-language-server: $schema=../${SCHEMAS.capability}
description: Write a greeting to hello.txt and read it back.
inputs:
  name: {description: Who to greet, default: world}
steps:
  - provider: files
    args: write hello.txt
    with:
      content: |
        Hello, \${inputs.name}!
  - id: greeting
    provider: files
    args: read hello.txt
    expect: output.content.contains(inputs.name)
outputs:
  greeting: \${steps.greeting.output.content.trim()}
`,
});

const NEXT = [
  ['writ plan hello', 'see what it would do'],
  ['writ run hello name=you', 'do it'],
  ['writ audit tail', 'see the record'],
  ['writ guard install', "judge your coding agent's own commands too"],
] as const;

export default defineCommand({
  flags: {
    register: {
      value: 'AGENT',
      choices: ['claude', 'codex'],
      many: true,
      help: "Add Writ's MCP server and skill to this agent's settings for the project",
    },
    editor: { help: "Only write the editor's schemas, as after a clone or a change to the providers" },
  },
  examples: ['writ init', 'writ init --register claude --register codex'],
  async run({ flags: { register, editor } }, session) {
    if (editor) {
      const schemas = await writeSchemas(session.writ);
      return reply(success({ files: [], schemas }), () => lines(...schemas.map(schemaLine)));
    }
    const hosts = register.length === 0 && session.interactive ? await offerHosts(session) : register;
    const own = Object.entries(filesFor(['git', ...toolchainOf('.')])).map(
      ([file, content]): Draft => ({ file, content }),
    );
    const files = [...own, ...(await registration(hosts))].map((draft) => ({ file: draft.file, ...write(draft) }));
    const schemas = await writeSchemas(session.writ);
    const guarded = session.interactive ? await offerGuard(session) : [];
    return reply(success({ files, schemas }), () =>
      paragraphs(
        lines(
          ...files.map(({ file, created, extended }) => {
            if (extended) return `${green('~')} ${file} now has what Writ needs`;
            return created ? `${green('+')} ${file}` : dim(`= ${file} is kept as it is`);
          }),
          ...schemas.map(schemaLine),
        ),
        renderHooks(guarded),
        section('Next', table(NEXT.map(([command, meaning]) => [cyan(command), dim(`# ${meaning}`)]))),
      ),
    );
  },
});

const schemaLine = (file: string) => `${green('+')} ${file} ${dim('for your editor')}`;

/** These are generated and large, so each `init` brings them up to date, and git ignores them. */
async function writeSchemas(writ: Writ): Promise<string[]> {
  for (const kind of ['capability', 'charter'] as const) {
    const schema = await writ.schema({ of: kind });
    if (!schema.ok) throw WritError.from(schema.error);
    write({ file: SCHEMAS[kind], content: `${JSON.stringify(schema.data)}\n`, extends: true });
  }
  write({ file: '.writ/.gitignore', content: '.gitignore\n*.schema.json\n' });
  return Object.values(SCHEMAS);
}

/** A file that exists is only ever added to. */
function write({ file, content, extends: extended = false }: Draft): { created: boolean; extended: boolean } {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: extended ? 'w' : 'wx' });
    return { created: !extended, extended };
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return { created: false, extended: false };
    throw new WritError('request_failed', `cannot write ${file}: ${message}`);
  }
}
