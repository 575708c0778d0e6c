import type { CapabilityListing } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { Link, useParam } from '../parts/navigation.tsx';
import { Empty, Loading } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';

export function CataloguePage() {
  const [search, setSearch] = useParam('search');
  const { data, error } = useData<{ capabilities: CapabilityListing[] }>(address(['capabilities']));
  const found = data?.capabilities
    .filter(({ name, description }) => `${name} ${description ?? ''}`.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => Number(a.origin === 'built-in') - Number(b.origin === 'built-in'));
  return (
    <>
      <Heading title="Capabilities">
        <input
          className="end"
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </Heading>
      {!found && <Loading error={error} />}
      {found?.length === 0 && (
        <Empty title="No capability matches">The project's own are in its capabilities folder.</Empty>
      )}
      <ul className="tiles">
        {found?.map(({ name, description, origin, valid }) => (
          <li key={name}>
            <Link className="card stack" href={`/capabilities/${encodeURIComponent(name)}`}>
              <span className="row">
                <strong className="grow">{name}</strong>
                <Badge>{valid ? origin : 'invalid'}</Badge>
              </span>
              <span className="quiet">{description}</span>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
