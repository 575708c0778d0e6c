import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { moduleResolve } from 'import-meta-resolve';

const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(\/|$)/;

/** The URL of a plugin's module, found as an `import` in the project's folder would find it. */
export function locatePlugin(project: string, name: string): string {
  const refusal = (fault: string, hint: string) => new WritError('invalid', `the plugin ${name} ${fault}`, { hint });
  if (name.startsWith('.') || isAbsolute(name)) {
    const path = resolve(project, name);
    if (!existsSync(path)) throw refusal('is not there', `It was looked for at ${path}.`);
    if (!statSync(path).isFile()) throw refusal('is not a file', 'Name the module itself, as in ./plugin/index.js.');
    return pathToFileURL(path).href;
  }
  if (!PACKAGE.test(name)) throw refusal('is neither a package nor a path', 'A path starts with ./ or /.');
  try {
    return moduleResolve(name, pathToFileURL(join(project, 'writ.yaml')), new Set(['node', 'import'])).href;
  } catch (error) {
    const { message } = toErrorData(error);
    if (
      !hasCode(error, 'ERR_MODULE_NOT_FOUND') ||
      !message.includes(`package '${PACKAGE.exec(name)?.[0].replace(/\/$/, '')}'`)
    ) {
      throw refusal(`cannot be imported: ${message}`, 'Check "exports" in its package.json, and that it is built.');
    }
    const hint = existsSync(join(project, name)) ? `For the file, write ./${name}.` : 'Install it in this project.';
    throw refusal('is not an installed package', hint);
  }
}
