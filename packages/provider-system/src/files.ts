import { defineProvider, type Provider } from '@writ/engine-api';
import { edits } from './edits/table.ts';
import { append, read, write } from './files/content.ts';
import { copy, list, move, remove, stat } from './files/tree.ts';

export const filesProvider: Provider = defineProvider({
  name: 'files',
  summary: 'Files in the project, and edits that keep their formatting',
  operations: [read, write, append, list, stat, copy, move, remove, ...edits],
});
