import { field } from '@writ/forges';
import { names } from '../rest/path.ts';

export const { id, limit, required, text, texts, flag, object, choice, method } = field;
export const repo = () => field.repo({ names });
export const account = (about: string) => field.account({ names }, about);
