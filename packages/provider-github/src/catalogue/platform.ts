import type { JsonObject } from '@writ/kernel';
import type { Platform } from '@writ/openapi';
import { classifyRoute, effectOf, resourceOf } from '../actions/route.ts';
import { splitRepo } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { performRoute } from './perform.ts';
import { SECRET_FIELDS } from './secrets.ts';

/** A PUT sets a state, and so can be repeated. These start something instead. */
const STARTS = /file-contents|merge|update-branch|dismiss|add-collaborator|start-import/;
/** Paths of files and refs keep their slashes. In any other value a slash could reach a neighbouring route. */
const KEEPS_SLASHES = /\/(contents|readme|git\/(ref|refs|matching-refs))\/\{\+(?<name>\w+)\}$/;

/** What makes a route of GitHub's description into an operation. */
export const platform: Platform = {
  why: "It is a route of GitHub's REST API.",
  repo: field.repo,
  verbatim: true,
  effectOf,
  keepsSlashes: ({ path }, name) => KEEPS_SLASHES.exec(path)?.groups?.name === name,
  send: performRoute,
  extend(route, targetOf) {
    const locate = (params: JsonObject) => {
      const { values, body } = targetOf(params);
      if (values.owner !== undefined && values.repo !== undefined) splitRepo(String(params.repo));
      return [{ route, values }, body] as const;
    };
    return {
      ...SECRET_FIELDS,
      ...(route.method === 'PUT' && !STARTS.test(route.name) && { recovery: 'idempotent' }),
      resource: (params) => resourceOf(...locate(params)),
      reach: (params) => ({ actions: classifyRoute(...locate(params)) }),
    };
  },
};
