import { parse as parseToml } from 'smol-toml';

const LINE_WIDTH = 100;
/** From the header of Writ's table to the start of its list of variables, with no other table between. */
const LIST_START = /^[ \t]*\[mcp_servers\.writ\].*\r?\n(?:(?![ \t]*\[).*\r?\n)*?[ \t]*env_vars[ \t]*=[ \t]*\[/m;

/** Codex starts a server with almost no environment, so its entry names each variable to pass on. */
export function serverEntry(variables: readonly string[]): string {
  return `[mcp_servers.writ]\ncommand = "writ"\nargs = ["mcp"]\nenv_vars = [${listLines(variables)}\n]\n`;
}

/** Adds what the list of an existing entry lacks. An entry with no list was written by hand, and is kept. */
export function withVariables(text: string, listed: unknown, variables: readonly string[]): string {
  if (!Array.isArray(listed)) return text;
  // An item may also be a table that says where the value comes from.
  const names = listed.map((item) => item?.name ?? item);
  const missing = variables.filter((name) => !names.includes(name));
  if (missing.length === 0) return text;
  const lines = listLines(missing).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
  const updated = text.replace(LIST_START, (start) => start + lines);
  parseToml(updated);
  return updated;
}

function listLines(names: readonly string[]): string {
  const lines: string[] = [];
  for (const item of names.map((name) => ` ${JSON.stringify(name)},`)) {
    const last = lines.at(-1);
    if (last && last.length + item.length <= LINE_WIDTH) lines[lines.length - 1] += item;
    else lines.push(`\n ${item}`);
  }
  return lines.join('');
}
