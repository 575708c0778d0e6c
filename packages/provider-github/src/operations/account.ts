import { get, path, shape } from '@writ/forges';
import * as z from 'zod';
import { list } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';

export const accountOperations = [
  restOperation({
    name: 'user get',
    summary: 'Show a user, or null if there is none',
    effect: 'read',
    positionals: ['login'],
    params: () => z.strictObject({ login: field.text('Default: you') }),
    output: () => shape.account().nullable(),
    resource: ({ login }) => login,
    perform: ({ login }, { call }) => get(call, login === undefined ? '/user' : path('users', login)),
  }),
  restOperation({
    name: 'org list',
    summary: 'List your organizations',
    effect: 'read',
    params: () => z.strictObject({ limit: field.limit() }),
    output: () => z.array(shape.account()),
    perform: ({ limit }, { call }) => list(call, '/user/orgs', { limit }),
  }),
  restOperation({
    name: 'team list',
    summary: 'List the teams of an organization',
    effect: 'read',
    positionals: ['org'],
    params: () => z.strictObject({ org: field.account('The organization'), limit: field.limit() }),
    output: () => z.array(shape.named().extend({ slug: z.string() })),
    resource: ({ org }) => org,
    perform: ({ org, limit }, { call }) => list(call, path('orgs', org, 'teams'), { limit }),
  }),
  restOperation({
    name: 'notification list',
    summary: 'List your unread notifications',
    effect: 'read',
    params: () =>
      z.strictObject({
        all: field.flag('Include those that you have read'),
        participating: field.flag('Only those that involve or mention you'),
        since: field.text('Only those updated after this ISO 8601 time'),
        limit: field.limit(),
      }),
    output: () => z.array(z.looseObject({ id: z.string(), reason: z.string(), subject: field.object() })),
    perform: ({ limit, ...query }, { call }) => list(call, '/notifications', { query, limit }),
  }),
];
