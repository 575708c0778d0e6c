import { quoteValue } from '@writ/kernel';
import type { SemVer } from 'semver';
import { spend } from './cost.ts';
import loadLibraries from './load-libraries.cjs';
import { describe, type Fields, fault, Version } from './values.ts';

const PARTS = ['major', 'minor', 'patch', 'premajor', 'preminor', 'prepatch', 'prerelease'] as const;

/** Parsing a version takes as long as this many operations. */
const PARSE_COST = 10;

function parse(value: unknown): SemVer {
  spend(PARSE_COST);
  const text = value instanceof Version ? value.text : value;
  const parsed = typeof text === 'string' && loadLibraries().parseVersion(text);
  if (parsed) return parsed;
  throw fault(`${typeof text === 'string' ? quoteValue(text) : describe(text)} is not a version such as 1.4.0`);
}

export function semver(value: unknown): Version {
  const { version, build, major, minor, patch, prerelease } = parse(value);
  const fields = { major, minor, patch, prerelease: prerelease.join('.') };
  return new Version(build.length > 0 ? `${version}+${build.join('.')}` : version, fields);
}

export function bump(value: unknown, name: string): Version {
  const part = PARTS.find((each) => each === name);
  if (!part) throw fault(`bump takes one of ${PARTS.join(', ')}, not ${quoteValue(name)}`);
  return semver(parse(value).inc(part).version);
}

/** Either may be given as text. */
export const compareVersions = (a: unknown, b: unknown): number => parse(a).compare(parse(b));

/** The grammar of Conventional Commits 1.0, with none of the parser's search for issues and reverts. */
const GRAMMAR = {
  headerPattern: /^(\w+)(?:\(([^()]*)\))?!?: (.+)$/,
  breakingHeaderPattern: /^(\w+)(?:\(([^()]*)\))?!: (.+)$/,
  notesPattern: (keywords: string) => new RegExp(`^(${keywords}): (.*)`),
  issuePrefixes: undefined,
  referenceActions: undefined,
  revertPattern: undefined,
  fieldPattern: undefined,
};

export function conventional(message: string): Fields {
  spend(PARSE_COST + message.length / 4);
  const commit = message.trim() ? new (loadLibraries().CommitParser)(GRAMMAR).parse(message.trim()) : undefined;
  return {
    type: commit?.type?.toLowerCase() ?? null,
    scope: commit?.scope ?? null,
    breaking: Boolean(commit?.notes.length),
    subject: (commit?.subject ?? commit?.header ?? '').trim(),
  };
}
