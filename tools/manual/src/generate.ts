// `npm run generate`: writes what is derived from the source and kept in the repository.
import { apiReports } from './api/reports.ts';
import { writeFolder } from './files.ts';
import { referencePages } from './reference/pages.ts';

writeFolder('docs/reference', await referencePages());
writeFolder('api', apiReports());
