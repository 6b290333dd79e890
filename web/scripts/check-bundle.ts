// Fails if the committed bundle is older than its sources, or too heavy for a phone on a weak signal.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { dist, hashFile, hashSources } from './bundle';

const FIRST_LOAD_LIMIT_BYTES = 200_000;
const PHONE_APPS = { 'index.html': 'the guest app', 'work.html': 'the staff app' };

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

/** A page names everything that its first screen needs. Routes that load lazily are not counted. */
function firstLoadBytes(page: string): number {
  const html = gunzipSync(readFileSync(join(dist, `${page}.gz`))).toString();
  const assets = new Set(html.match(/\/assets\/[^"]+/g));
  return [page, ...assets].reduce((sum, name) => sum + statSync(join(dist, `${name}.gz`)).size, 0);
}

if (!existsSync(hashFile) || readFileSync(hashFile, 'utf8').trim() !== hashSources()) {
  fail('web/dist is older than its sources. Run `npm run build` and commit the result.');
}
console.log('web/dist is up to date.');
for (const [page, app] of Object.entries(PHONE_APPS)) {
  const bytes = firstLoadBytes(page);
  const summary = `The first load of ${app} is ${(bytes / 1000).toFixed(1)} kB compressed`;
  if (bytes > FIRST_LOAD_LIMIT_BYTES) fail(`${summary}, over the limit of ${FIRST_LOAD_LIMIT_BYTES / 1000} kB.`);
  console.log(`${summary}.`);
}
