import type { ResourceForm } from '@writ/engine-api';

const IN_REPOSITORY = /^(issue|pr|pulls|release|label|file|run|workflow) /;
const REPOSITORY = { name: 'owner/repo in lower case', fewestParts: 2, mostParts: 2, never: /[^a-z\d_.*/-]/ };

export function resourceForm(action: string): ResourceForm {
  if (IN_REPOSITORY.test(action)) return REPOSITORY;
  return { ...REPOSITORY, name: 'owner/repo or an account, in lower case', fewestParts: 1 };
}
