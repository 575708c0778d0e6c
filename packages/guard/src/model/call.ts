/** What an agent is about to do with one of its tools. */
export type Call =
  | { readonly line: string }
  | { readonly tool: string; readonly files: readonly { readonly path: string; readonly access: Access }[] };

export type Access = 'read' | 'edit' | 'delete';

export function describeCall(call: Call): string {
  return 'line' in call ? call.line : [call.tool, ...call.files.map(({ path }) => path)].join(' ');
}
