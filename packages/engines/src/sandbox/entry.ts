import type { Sandbox, SpawnRequest } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { mavenOption, WRITE_MAVEN_SETTINGS } from './maven.ts';

/** Inside, these point to the sandbox's own proxy, which uses the user's. */
const PROXY = /^(HTTPS?|ALL|NO|FTP|GRPC)_PROXY$/i;
const LOCAL_HOST = /^(localhost|[\d.]+|\[.*\])(:\d+)?$/;

/**
 * The shell text that starts a program inside the sandbox, and the variables that it reads.
 * Arguments travel as variables, so no shell parses them. The program's variables travel under other names,
 * so that one such as BASH_ENV or LD_PRELOAD acts only once it is inside.
 */
export function toEntry({ argv, env }: SpawnRequest, { hosts }: Sandbox, scratch: string) {
  const { JAVA_TOOL_OPTIONS: javaOptions = '', ...rest } = env;
  // Claude Code on macOS, Java, and zsh for its here-documents each ignore TMPDIR.
  const temporary = { TMPDIR: scratch, CLAUDE_CODE_TMPDIR: scratch, TMPPREFIX: `${scratch}/zsh` };
  const java = { WRIT_JAVA_OPTIONS: `-Djava.io.tmpdir="${scratch}" ${mavenOption(scratch)} ${javaOptions}`.trim() };
  const own = Object.entries({ NODE_USE_ENV_PROXY: '1', ...rest, ...temporary }).filter(([name]) => !PROXY.test(name));
  const [badName] = own.find(([name]) => !/^[A-Za-z_]\w*$/.test(name)) ?? [];
  if (badName) throw new WritError('invalid', `${JSON.stringify(badName)} cannot name a variable in the sandbox`);
  // The sandbox has a loopback of its own, so a local host outside is reached only through the proxy.
  const direct = hosts.some((host) => LOCAL_HOST.test(host)) ? ['NO_PROXY=', 'no_proxy='] : [];

  const variables = carry('WRIT_VARIABLE', [...own.map(([name, value]) => `${name}=${value}`), ...direct]);
  const words = carry('WRIT_WORD', argv);
  const carried = { ...variables, ...words, ...java };
  const expand = (values: object) => Object.keys(values).map((name) => `"$${name}"`);
  const command = [
    ['set --', ...expand(words)],
    ['export', ...expand(variables)],
    // The library's own options lead Java to the proxy.
    ['export JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS $WRIT_JAVA_OPTIONS"'],
    [WRITE_MAVEN_SETTINGS],
    ['unset', ...Object.keys(carried)],
    ['exec -- "$@"'],
  ];
  return { command: command.map((line) => line.join(' ')).join('; '), carried };
}

function carry(prefix: string, values: readonly string[]): Record<string, string> {
  return Object.fromEntries(values.map((value, index) => [`${prefix}_${index}`, value]));
}
