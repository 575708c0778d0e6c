export { CommitParser } from 'conventional-commits-parser';
export { default as parseVersion } from 'semver/functions/parse.js';
export { parseDocument } from 'yaml';
