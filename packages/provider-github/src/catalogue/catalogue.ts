import { catalogueOf } from '@writ/openapi';
import { ROUTES } from '../generated/routes.ts';
import { SHAPES } from '../generated/shapes.ts';
import { platform } from './platform.ts';
import { SUMMARIES } from './summaries.ts';

const routes = ROUTES.map((route) => (SUMMARIES[route.name] ? { ...route, summary: SUMMARIES[route.name] } : route));

export const catalogue = catalogueOf({ routes, shapes: SHAPES }, platform);
