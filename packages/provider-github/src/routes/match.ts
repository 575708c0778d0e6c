import { routeMatcher } from '@writ/openapi';
import { ROUTES } from '../generated/routes.ts';

export const matchRoute = routeMatcher(ROUTES);
