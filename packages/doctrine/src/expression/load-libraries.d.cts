import type { CommitParser } from 'conventional-commits-parser' with { 'resolution-mode': 'import' };

declare function loadLibraries(): {
  CommitParser: typeof CommitParser;
  parseVersion: typeof import('semver').parse;
  parseDocument: typeof import('yaml').parseDocument;
};
export = loadLibraries;
