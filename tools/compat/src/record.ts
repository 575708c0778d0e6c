// `node record.ts CHECKOUT NAME` writes fixtures/NAME from a built checkout of a release. It needs GNU tar, PostgreSQL
// and `temporal`.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { namesIn } from './names.ts';
import { leavesOf, runScript } from './script.ts';
import { FIXTURES } from './site.ts';
import { recordPostgres, recordSqlite } from './stores.ts';

const [checkout = '', name = ''] = process.argv.slice(2);
assert.match(name, /^\w[\w.-]*$/, 'usage: node record.ts CHECKOUT NAME');
const bundle = resolve(checkout, 'apps/cli/dist/main.js');
assert(existsSync(bundle), `there is no ${bundle}: run npm run build in that checkout`);
const folder = join(FIXTURES, name);
assert(!existsSync(folder), `${folder} is there already, and what a release wrote is never replaced`);
const writeLines = (file: string, lines: string[]) => writeFileSync(join(folder, file), `${lines.join('\n')}\n`);

mkdirSync(folder, { recursive: true });
cpSync(resolve(checkout, 'examples'), join(folder, 'examples'), { recursive: true });
writeLines('names.txt', namesIn(resolve(checkout, 'api')));
writeLines('replies.txt', leavesOf(runScript(resolve(checkout, 'tools/manual/node_modules'))));
await recordSqlite(bundle, join(folder, 'sqlite.tar.gz'));
await recordPostgres(bundle, join(folder, 'postgres.tar.gz'));
