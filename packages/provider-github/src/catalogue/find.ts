import { parametersOf, schemaOf } from '@writ/openapi';
import { matchRoute } from '../routes/match.ts';
import { platform } from './platform.ts';

/** The operation that these decoded segments reach, with its parameters, and the values of those in the path. */
export function findOperation(method: string, segments: readonly string[]) {
  const match = matchRoute(method, segments);
  if (!match) return undefined;
  const { route, values } = match;
  const repo = `${values.owner ?? values.template_owner}/${values.repo ?? values.template_repo}`;
  const parameters = parametersOf(route, platform).map((parameter) => ({
    ...parameter,
    schema: schemaOf(parameter, {}, platform),
    value: parameter.place !== 'path' ? undefined : parameter.type === 'repo' ? repo : values[parameter.wire],
  }));
  return { route, parameters };
}
