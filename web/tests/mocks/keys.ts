// Keys and certificates for the mocks, made when a test first asks for them.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Both in PEM. */
export interface KeyPair {
  privateKey: string;
  publicKey: string;
}

export interface Certificate extends KeyPair {
  pem: string;
  /** In uppercase hex. */
  serial: string;
}

const made = new Map<string, KeyPair>();

/** The same name gives the same keys, since making them is slow. */
export function keysOf(name: string, type: 'rsa' | 'ec' = 'rsa'): KeyPair {
  const known = made.get(name);
  if (known) return known;
  const { privateKey, publicKey } =
    type === 'rsa'
      ? generateKeyPairSync('rsa', { modulusLength: 2048 })
      : generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const pair = {
    privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    publicKey: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
  };
  made.set(name, pair);
  return pair;
}

/** The Base64 alone, as Alipay's key tool shows a key. */
export const bare = (pem: string): string => pem.replace(/-----[^-]+-----|\s/g, '');

/** Without an issuer it is self-signed. Its serial has 20 bytes, like the vendors'. */
export function certify(keys: KeyPair, subject: string, issuer?: Certificate): Certificate {
  const folder = mkdtempSync(join(tmpdir(), 'wuren-keys-'));
  const serial = `5${randomBytes(20).toString('hex').slice(1)}`.toUpperCase();
  const files = { key: keys.privateKey, 'issuer.key': issuer?.privateKey, 'issuer.pem': issuer?.pem };
  try {
    for (const [name, content = ''] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const request = ['req', '-x509', '-utf8', '-key', 'key', '-subj', subject, '-set_serial', `0x${serial}`];
    const signer = issuer ? ['-CA', 'issuer.pem', '-CAkey', 'issuer.key'] : [];
    const pem = execFileSync('openssl', [...request, '-days', '1825', ...signer], { cwd: folder, stdio: 'pipe' });
    return { ...keys, pem: pem.toString(), serial };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
