// What Writ's own packages share. It is no part of the API, and may change in any release.

export { isWithin, realPath } from './paths.ts';
export { homeOf, userFolderOf, userOf } from './user.ts';
