// Alipay's signatures. Its own SDK verifies the server's, vouches for the mock's, and numbers the certificates.
import assert from 'node:assert/strict';
import { sign } from 'node:crypto';
import { AlipaySdk } from 'alipay-sdk';
import type { Merchant } from './books';
import { bare, certify, keysOf } from './keys';

export const APP_IDS = { main: '2021000000000001', branch: '2021000000000002' };
export const SELLER_ID = '2088000000000001';

type Fields = Record<string, string>;

const sdk = (config: object) =>
  new AlipaySdk({ appId: APP_IDS.main, privateKey: keysOf('main').privateKey, keyType: 'PKCS8', ...config });
const trusting = (keyName: string) => sdk({ alipayPublicKey: keysOf(keyName).publicKey });
const rsa = (content: string, keyName: string) =>
  sign('sha256', Buffer.from(content), keysOf(keyName).privateKey).toString('base64');

/** The SDK's public check would also pass a signature that leaves `sign_type` out, which the gateway does not. */
export function isSignedBy(merchant: Merchant, { sign, ...fields }: Fields): boolean {
  return trusting(merchant)['notifyRSACheck'](fields, sign, 'RSA2', true);
}

export function signNotice(fields: Fields, keyName: string): Fields {
  const pairs = Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`);
  const notice = { ...fields, sign_type: 'RSA2', sign: rsa(pairs.join('&'), keyName) };
  assert.ok(trusting(keyName).checkNotifySignV2(notice));
  return notice;
}

/** Alipay escapes slashes, so JSON that is parsed and written again has another signature. */
export function signResponse(name: string, response: object, certificateSn?: string): string {
  const content = JSON.stringify(response).replaceAll('/', '\\/');
  const signature = rsa(content, 'provider');
  const body = `{"${name}":${content},${certificateSn ? `"alipay_cert_sn":"${certificateSn}",` : ''}"sign":"${signature}"}`;
  trusting('provider').checkResponseSign(body, name, signature, '');
  return body;
}

/** The three files that an app in certificate mode downloads, and their numbers. */
export function issueCertificates(merchant: Merchant) {
  const authority = '/C=CN/O=Ant Financial/OU=Certification Authority/CN=Ant Financial Certification Authority';
  const root = certify(keysOf('stranger'), `${authority} R1`);
  // Like Alipay's own file, this begins with a root that is not RSA and does not count.
  const roots = [
    certify(keysOf('curve', 'ec'), '/C=CN/O=NRCAC/CN=ROOTCA'),
    root,
    certify(root, '/C=CN/O=iTrusChina/CN=G3'),
  ];
  const issuer = certify(root, `${authority} Class 2 R1`, root);
  const files = {
    app_certificate: certify(keysOf(merchant), `/C=CN/O=半山茶舍/OU=Alipay/CN=${SELLER_ID}`, issuer).pem,
    alipay_certificate: certify(keysOf('provider'), '/C=CN/O=支付宝/OU=Alipay/CN=Alipay', issuer).pem + issuer.pem,
    root_certificate: roots.map(({ pem }) => pem).join('\n'),
  };
  const { appCertSn, alipayCertSn, alipayRootCertSn } = sdk({
    appCertContent: files.app_certificate,
    alipayPublicCertContent: files.alipay_certificate,
    alipayRootCertContent: files.root_certificate,
  }).config;
  return { files, appCertSn, alipayCertSn, alipayRootCertSn };
}

export const alipayPublicKey = (): string => bare(keysOf('provider').publicKey);
