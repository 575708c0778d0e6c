/** Whether a rule's pattern names an operation. A last word `*` may also stand for no word: `git push *`. */
export function matchesName(pattern: string, name: string): boolean {
  return matchesStars(pattern, name) || (pattern.endsWith(' *') && matchesStars(pattern.slice(0, -2), name));
}

/** `*` spans slashes too, and two stars before a slash may also stand for no folder. */
export function matchesResource(pattern: string, resource: string): boolean {
  if (!pattern.includes('**/')) return matchesStars(pattern, resource);
  return ['', '*/'].some((folders) => matchesResource(pattern.replace('**/', folders), resource));
}

/** `*.` stands for any subdomain and `:*` for any port. With no port, an entry means the web's default ones. */
export function matchesHost(entry: string, host: string): boolean {
  const [listed, asked] = [splitHost(entry), splitHost(host)];
  const named = listed.name.startsWith('*.') ? asked.name.endsWith(listed.name.slice(1)) : asked.name === listed.name;
  return named && (listed.port === '*' || listed.port === asked.port);
}

function splitHost(host: string): { name: string; port: string } {
  const [, name = '', port = ''] = /^(.*?)\.?(?::(\d+|\*))?$/s.exec(host.toLowerCase()) ?? [];
  return { name, port: port === '80' || port === '443' ? '' : port };
}

/** Never backtracks, since the text may come from anyone. */
function matchesStars(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return at <= text.length - last.length && text.endsWith(last);
}
