import { readdirSync } from 'node:fs';

/** The programs that a project is built and tested with, by a file at its top. */
const TOOLCHAINS: readonly (readonly [file: RegExp, ...programs: string[]])[] = [
  [/^package\.json$/, 'node', 'npm'],
  [/^pnpm-lock\.yaml$/, 'pnpm'],
  [/^yarn\.lock$/, 'yarn'],
  [/^bun\.lockb?$/, 'bun'],
  [/^(pyproject\.toml|requirements.*\.txt)$/, 'python3', 'pip', 'pytest'],
  [/^uv\.lock$/, 'uv'],
  [/^poetry\.lock$/, 'poetry'],
  [/^go\.(mod|work)$/, 'go'],
  [/^Cargo\.toml$/, 'cargo'],
  [/^pom\.xml$/, 'mvn'],
  [/^mvnw$/, './mvnw'],
  [/^build\.gradle(\.kts)?$/, 'gradle'],
  [/^gradlew$/, './gradlew'],
  [/\.(slnx?|[cf]sproj)$/, 'dotnet'],
  [/^Gemfile$/, 'bundle'],
  [/^Makefile$/, 'make'],
];

export function toolchainOf(folder: string): string[] {
  const files = readdirSync(folder);
  return TOOLCHAINS.flatMap(([marker, ...programs]) => (files.some((file) => marker.test(file)) ? programs : []));
}
