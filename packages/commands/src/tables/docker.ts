import { type BuiltInTable, patterns } from './table.ts';

export const docker: BuiltInTable = {
  env: ['DOCKER_CONTEXT'],
  help: 'help',
  values: 'H|host context config log-level file p|project-name profile env-file project-directory o|output',
  switches: 'D debug tls tlsverify',
  read: patterns(`ps|images|inspect|logs|version|info|history|top|port|diff|search|help,
    container|image|volume|network|context|buildx|service|node|stack|manifest ls|list|inspect|logs|ps|history,
    compose ps|ls|logs|config|images|top|version, system df|info`),
  local:
    patterns(`build|run|exec|create|start|stop|restart|kill|pause|unpause|rm|rmi|pull|tag|cp|commit|save|load|export|import,
    attach|wait|stats|events|rename|update|login|logout|container|image|volume|network|context|buildx|builder|system|compose,
    compose config --output=*`),
  write:
    patterns(`push, image|compose|manifest|plugin push, build|buildx|compose --push, build|buildx --output=*push=true*|--output=*type=registry*,
    buildx imagetools create, stack deploy, service create|update|scale|rollback, secret|config create`),
  destroy: patterns(`volume rm|remove|prune, system prune --volumes, compose down -v|--volumes,
    stack|service|secret|config|node rm|remove, swarm leave`),
  refine(action, { line: { flags }, host: { env } }) {
    const daemon = flags.get('host') || flags.get('context') || env.DOCKER_HOST || env.DOCKER_CONTEXT || 'default';
    const isHere =
      /^(default$|desktop-|colima|orbstack$|rootless$|unix:|npipe:|tcp:\/\/(localhost|127\.0\.0\.1)\b)/.test(daemon);
    if (!isHere) return [{ ...action, local: false, resource: daemon }];
    const deletesVolume = action.effect === 'destroy' && /^(volume|system|compose) /.test(action.operation);
    return [deletesVolume ? { ...action, local: true, detail: 'it deletes volumes' } : action];
  },
};

/** The older program for `docker compose`. */
export const dockerCompose: BuiltInTable = {
  ...docker,
  read: patterns('ps|ls|logs|config|images|top|version'),
  local: patterns('up|down|build|run|exec|start|stop|restart|pull|rm|kill|create, config --output=*'),
  write: patterns('push'),
  destroy: patterns('down -v|--volumes'),
  refine: (action, where) => docker.refine?.({ ...action, operation: `compose ${action.operation}` }, where) ?? [],
};
