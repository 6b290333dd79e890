import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { startChild } from './child';
import { temporaryFolder } from './folder';

export type Certificate = Awaited<ReturnType<typeof makeCertificate>>;

/** The paths of a self-signed certificate for 127.0.0.1, and of its key. */
export async function makeCertificate(t: TestContext) {
  const folder = temporaryFolder(t);
  const [certificate, key] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  const openssl = startChild(t, 'openssl', [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=wuren'.split(' '),
    ...['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=critical,CA:FALSE'],
    ...['-out', certificate, '-keyout', key],
  ]);
  assert.equal(await openssl.ended, 0, openssl.output());
  return { certificate, key };
}
