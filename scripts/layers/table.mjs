// The one statement of who may import whom. `npm run lint` holds every file to it.

/**
 * The folders of `lib/`, top first. A folder may import those in the rows below it, and none in its own row.
 * A name that ends in `/*` stands for each of its subfolders, which may not import each other.
 */
export const LAYERS = [
  ['cli'],
  ['harness'],
  ['runtime'],
  ['drivers'],
  ['control', 'store'],
  ['runs', 'explore'],
  ['draws', 'grading'],
  ['registry', 'scenarios'],
  ['duffel'],
  ['protocols', 'services/*', 'faults', 'traffic', 'trust', 'models'],
  ['travel'],
  ['payments'],
  ['authority'],
  ['kernel'],
  ['sandbox'],
  ['ledger'],
  ['db', 'crypto'],
  ['base'],
];

/** Folders that import nothing else of ours, and the folders that may import them. */
export const STANDALONE = { audit: ['cli', 'runtime'] };

/** Packages and generated code that only these folders may import. A name covers the paths below it. */
export const CONFINED = {
  '@prisma': ['lib/db'],
  'better-sqlite3': ['lib/db'],
  pg: ['lib/db'],
  '@/lib/generated/sqlite': ['lib/db'],
  '@/lib/generated/postgresql': ['lib/db'],
  ai: ['lib/models'],
  '@ai-sdk': ['lib/models'],
  next: ['app', 'components', 'lib/runtime'],
  react: ['app', 'components'],
};

/** All of `lib/` that the pages may import. What components import runs in the browser. */
export const OPEN_TO = {
  app: ['base', 'runtime/next', 'runtime/page-types'],
  components: [
    'base',
    'crypto/browser-suite',
    'crypto/canonical',
    'crypto/compact-jws',
    'crypto/suite',
    'ledger/entry',
    'ledger/verify',
    'runtime/page-types',
  ],
};
