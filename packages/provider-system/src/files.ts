import { defineProvider, type Provider } from '@writ/engine-api';
import { edits } from './edits/table.ts';
import { append, read, write } from './files/content.ts';
import { copy, list, move, remove } from './files/tree.ts';

export const filesProvider: Provider = defineProvider({
  name: 'files',
  summary: 'Files in the project, and edits that keep their formatting',
  operations: [read, write, append, list, copy, move, remove, ...edits],
});
