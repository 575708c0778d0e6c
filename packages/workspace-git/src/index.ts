export { createWorkspaces, type WorkspacesOptions } from './workspaces.ts';
