import { catalogueOf } from '@writ/openapi';
import { ROUTES } from '../generated/routes.ts';
import { SHAPES } from '../generated/shapes.ts';
import { platform } from './platform.ts';

export const catalogue = catalogueOf({ routes: ROUTES, shapes: SHAPES }, platform);
