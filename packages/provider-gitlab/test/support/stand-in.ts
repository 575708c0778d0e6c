// A model-written stand-in for GitLab's REST API. It is no proof of how GitLab behaves.
import { hash } from 'node:crypto';
import { blobSha } from '@writ/forges';
import { loopback } from '@writ/testbed';

export const TOKEN = 'dummy-gitlab-token';
export const repo = 'acme/tools/widgets';

const DEV = { id: 1, username: 'dev', name: 'Dev' };
const LARGEST_PAGE = 2;
const MISSING = { status: 404, body: { message: '404 Not found' } };
const refuse = (status, message) => ({ status, body: { message } });
const split = (text) => (Array.isArray(text) ? text : (text ?? '').split(',')).filter(Boolean);

/** One project in a nested group. Its pages are short, and it obeys `/close` in a comment, as GitLab does. */
export async function gitlabStandIn() {
  let clock = 0;
  const stamp = () => ({ id: ++clock, created_at: new Date(Date.UTC(2026, 0, 1, 0, clock)).toISOString() });
  const kept = { issues: [], merge_requests: [], labels: [], releases: [], notes: [] };
  const commits = new Map();
  const branches = new Map();
  const tags = new Map();
  const web = (path) => `${server.url}/${repo}${path}`;
  const commitAt = (ref = 'HEAD') => commits.get(branches.get(ref === 'HEAD' ? 'main' : ref) ?? tags.get(ref) ?? ref);
  const logOf = (tip) => (tip ? [tip, ...logOf(commits.get(tip.parent_ids[0]))] : []);

  function commit(branch, message, changes) {
    const parent = commitAt(branch);
    const id = hash('sha1', String(++clock));
    const people = {
      author_name: 'Dev',
      author_email: 'dev@example.com',
      committer_name: 'Dev',
      committer_email: 'dev@example.com',
    };
    const made = {
      id,
      message,
      ...people,
      web_url: web(`/-/commit/${id}`),
      parent_ids: parent ? [parent.id] : [],
      changes,
    };
    commits.set(id, made);
    branches.set(branch, id);
    return made;
  }

  function file(path, ref) {
    const last = logOf(commitAt(ref)).find(({ changes }) => path in changes);
    const content = last?.changes[path];
    if (typeof content !== 'string') return undefined;
    const bytes = Buffer.from(content, 'base64');
    return {
      file_name: path.split('/').pop(),
      file_path: path,
      content,
      size: bytes.length,
      blob_id: blobSha(bytes),
      last_commit_id: last.id,
    };
  }

  function edit(
    item,
    {
      title = item.title,
      description = item.description,
      state_event,
      labels,
      add_labels,
      remove_labels,
      assignee_ids,
    },
  ) {
    const names = [...(labels === undefined ? item.labels : split(labels)), ...split(add_labels)].filter(
      (name) => name !== remove_labels,
    );
    for (const name of names)
      if (!label(name)) kept.labels.push({ ...stamp(), name, color: '#6699cc', description: null });
    Object.assign(item, {
      title,
      description: description?.trim() ?? null,
      labels: [...new Set(names)],
      draft: title.startsWith('Draft:'),
    });
    if (assignee_ids) item.assignees = assignee_ids.map(() => DEV);
    if (state_event)
      Object.assign(
        item,
        state_event === 'close'
          ? { state: 'closed', closed_at: stamp().created_at }
          : { state: 'opened', closed_at: null },
      );
    return item;
  }

  function open(kind, fields) {
    const iid = kept[kind].length + 1;
    const item = {
      ...stamp(),
      iid,
      project_id: 7,
      state: 'opened',
      closed_at: null,
      author: DEV,
      assignees: [],
      labels: [],
      web_url: web(`/-/${kind}/${iid}`),
    };
    if (kind === 'merge_requests') {
      const { source_branch, target_branch } = fields;
      if (kept[kind].some((each) => each.state === 'opened' && each.source_branch === source_branch))
        return refuse(409, ['Another open merge request already exists for this source branch']);
      const base = branches.get(target_branch);
      Object.assign(item, {
        source_branch,
        target_branch,
        base,
        source_project_id: 7,
        target_project_id: 7,
        sha: branches.get(source_branch),
      });
      Object.assign(item, {
        merged_at: null,
        has_conflicts: false,
        detailed_merge_status: 'mergeable',
        user: { can_merge: true },
      });
    }
    kept[kind].unshift(edit(item, fields));
    return item;
  }

  function merge(request, { sha }) {
    if (request.state !== 'opened' || request.detailed_merge_status !== 'mergeable')
      return refuse(405, '405 Method Not Allowed');
    if (sha && sha !== request.sha) return refuse(409, 'SHA does not match HEAD of source branch');
    const { id } = commit(request.target_branch, 'Merge', changesOf(request));
    return Object.assign(request, { state: 'merged', merged_at: stamp().created_at, merge_commit_sha: id });
  }

  function change({ branch, commit_message, actions: [{ action, file_path, content, last_commit_id }] }) {
    const now = file(file_path, branch);
    if (action === 'create' ? now : now?.last_commit_id !== last_commit_id) return refuse(400, 'The file has changed');
    return commit(branch, commit_message, { [file_path]: content ?? null });
  }

  function note(item, body) {
    if (/^\/close$/m.test(body)) edit(item, { state_event: 'close' });
    kept.notes.push({ ...stamp(), on: item.id, body: body.trim(), author: DEV, system: false });
    return kept.notes.at(-1);
  }

  function release({ tag_name, ref, name = tag_name, description }) {
    if (released(tag_name)) return refuse(409, 'Release already exists');
    if (!tags.has(tag_name)) tags.set(tag_name, commitAt(ref).id);
    kept.releases.unshift({
      created_at: stamp().created_at,
      tag_name,
      name,
      description,
      _links: { self: web(`/-/releases/${tag_name}`) },
    });
    return kept.releases[0];
  }

  const label = (key) => kept.labels.find(({ id, name }) => name === key || String(id) === key);
  const one = (kind, iid) => kept[kind].find((each) => each.iid === Number(iid));
  const noteWith = (id) => kept.notes.find((each) => each.id === Number(id));
  const released = (tag) => kept.releases.find(({ tag_name }) => tag_name === tag);
  const drop = (kind, item) => item && kept[kind].splice(kept[kind].indexOf(item), 1)[0];
  const commitsOf = ({ sha, base }) =>
    logOf(commits.get(sha)).filter((each) => !logOf(commits.get(base)).includes(each));
  const changesOf = (request) =>
    Object.assign(
      {},
      ...commitsOf(request)
        .map(({ changes }) => changes)
        .reverse(),
    );
  const diffOf = ([path, content]) => ({
    old_path: path,
    new_path: path,
    new_file: true,
    diff: `@@ -0,0 +1 @@\n+${atob(content)}`,
  });
  const project = () => ({
    id: 7,
    name: 'Widgets',
    path: 'widgets',
    path_with_namespace: repo,
    namespace: { full_path: 'acme/tools' },
    description: null,
    visibility: 'private',
    default_branch: 'main',
    web_url: web(''),
    http_url_to_repo: web('.git'),
    merge_requests_enabled: true,
    merge_requests_access_level: 'enabled',
    issues_enabled: true,
  });
  const listed = (kind, { state = 'all', labels, source_branch, target_branch, with_labels_details }) =>
    kept[kind]
      .filter(
        (each) => ['all', each.state].includes(state) && split(labels).every((name) => each.labels.includes(name)),
      )
      .filter(
        (each) =>
          (source_branch ?? each.source_branch) === each.source_branch &&
          (target_branch ?? each.target_branch) === each.target_branch,
      )
      .map((each) => (with_labels_details ? { ...each, labels: each.labels.map(label) } : each));

  const routes = {
    'GET /user': () => DEV,
    'GET /users': ({ username }) => (username === 'dev' ? [DEV] : []),
    'GET /groups/acme/projects': ({ include_subgroups }) => (include_subgroups ? [project()] : []),
    'GET ~': project,
    'GET ~/labels': () => kept.labels,
    'POST ~/labels': (fields) =>
      label(fields.name)
        ? refuse(409, 'Label already exists')
        : kept.labels[kept.labels.push({ ...stamp(), ...fields }) - 1],
    'GET ~/labels/*': (_, key) => label(key),
    'PUT ~/labels/*': ({ new_name: name, ...fields }, key) => Object.assign(label(key), { name, ...fields }),
    'DELETE ~/labels/*': (_, key) => drop('labels', label(key)),
    'GET ~/KIND': (query, kind) => listed(kind, query),
    'POST ~/KIND': (fields, kind) => open(kind, fields),
    'GET ~/KIND/*': (_, kind, iid) => one(kind, iid),
    'PUT ~/KIND/*': (fields, kind, iid) => one(kind, iid) && edit(one(kind, iid), fields),
    'GET ~/KIND/*/notes': (_, kind, iid) => [
      { id: 0, body: 'changed the description', author: DEV, system: true },
      ...kept.notes.filter(({ on }) => on === one(kind, iid).id),
    ],
    'POST ~/KIND/*/notes': ({ body }, kind, iid) => note(one(kind, iid), body),
    'GET ~/KIND/*/notes/*': (_, __, ___, id) => noteWith(id),
    'PUT ~/KIND/*/notes/*': ({ body }, _, __, id) => Object.assign(noteWith(id), { body }),
    'DELETE ~/KIND/*/notes/*': (_, __, ___, id) => drop('notes', noteWith(id)),
    'PUT ~/KIND/*/merge': (fields, kind, iid) => merge(one(kind, iid), fields),
    'GET ~/KIND/*/commits': (_, kind, iid) => commitsOf(one(kind, iid)),
    'GET ~/KIND/*/diffs': (_, kind, iid) => Object.entries(changesOf(one(kind, iid))).map(diffOf),
    'GET ~/repository/files/*': ({ ref }, path) => file(path, ref),
    'GET ~/repository/blobs/*': (_, sha) =>
      [...commits.values()]
        .flatMap(({ id, changes }) => Object.keys(changes).map((path) => file(path, id)))
        .find((each) => each?.blob_id === sha),
    'GET ~/repository/commits': ({ ref_name, path }) =>
      logOf(commitAt(ref_name)).filter(({ changes }) => !path || path in changes),
    'POST ~/repository/commits': change,
    'GET ~/repository/commits/*': (_, ref) => commitAt(ref),
    'GET ~/repository/branches/*': (_, name) =>
      branches.has(name) && { name, protected: false, commit: commitAt(name) },
    'GET ~/repository/tags/*': (_, name) => tags.has(name) && { name, commit: commitAt(name) },
    'DELETE ~/repository/tags/*': (_, name) => tags.delete(name) && {},
    'GET ~/releases': () => kept.releases,
    'POST ~/releases': release,
    'GET ~/releases/permalink/latest': () => kept.releases[0],
    'GET ~/releases/*': (_, tag) => released(tag),
    'DELETE ~/releases/*': (_, tag) => drop('releases', released(tag)),
  };

  const server = await loopback(({ method, path, query, body, headers }) => {
    if (headers.authorization !== `Bearer ${TOKEN}` && headers['private-token'] !== TOKEN)
      return refuse(401, '401 Unauthorized');
    const asked = `${method} ${path.replace('/api/v4', '').replace(new RegExp(`^/projects/(7|${encodeURIComponent(repo)})`), '~')}`;
    for (const [route, answer] of Object.entries(routes)) {
      const [whole, ...values] =
        new RegExp(`^${route.replaceAll('*', '([^/]+)').replace('KIND', '(issues|merge_requests)')}$`).exec(asked) ??
        [];
      const found = whole && answer({ ...query, ...body }, ...values.map(decodeURIComponent));
      if (found) return Array.isArray(found) ? pageOf(found, query) : found.status ? found : { body: found };
    }
    return MISSING;
  });
  commit('main', 'Start', { 'README.md': btoa('Hello\n') });

  return {
    ...server,
    env: { GITLAB_HOST: server.url, GITLAB_TOKEN: TOKEN },
    branch: (name) => branches.set(name, branches.get('main')),
    request: (iid) => one('merge_requests', iid),
  };
}

function pageOf(all, { page = 1 }) {
  const end = page * LARGEST_PAGE;
  return {
    headers: { 'x-next-page': end < all.length ? String(Number(page) + 1) : '' },
    body: all.slice(end - LARGEST_PAGE, end),
  };
}
