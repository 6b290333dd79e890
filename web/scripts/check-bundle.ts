// Fails if the committed bundle is older than its sources, or too heavy for a guest on a weak signal.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { dist, hashFile, hashSources } from './bundle';

const FIRST_LOAD_LIMIT_BYTES = 200_000;

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

/** The guest app loads no route lazily, so its page names everything that it needs. */
function guestFirstLoadBytes(): number {
  const page = gunzipSync(readFileSync(join(dist, 'index.html.gz'))).toString();
  const assets = new Set(page.match(/\/assets\/[^"]+/g));
  return ['index.html', ...assets].reduce((sum, name) => sum + statSync(join(dist, `${name}.gz`)).size, 0);
}

if (!existsSync(hashFile) || readFileSync(hashFile, 'utf8').trim() !== hashSources()) {
  fail('web/dist is older than its sources. Run `npm run build` and commit the result.');
}
const bytes = guestFirstLoadBytes();
const summary = `The guest app's first load is ${(bytes / 1000).toFixed(1)} kB compressed`;
if (bytes > FIRST_LOAD_LIMIT_BYTES) fail(`${summary}, over the limit of ${FIRST_LOAD_LIMIT_BYTES / 1000} kB.`);
console.log(`web/dist is up to date. ${summary}.`);
