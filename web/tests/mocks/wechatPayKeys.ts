// WeChat Pay's signatures and ciphers, all of them by wechatpay-axios-plugin.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import type * as Plugin from 'wechatpay-axios-plugin';
import { MERCHANTS, type Merchant } from './books';
import type { MockRequest } from './http';
import { certify, keysOf, type Certificate } from './keys';

export const { Aes, Formatter, Hash, Rsa } = createRequire(import.meta.url)('wechatpay-axios-plugin') as typeof Plugin;

export const PUBLIC_KEY_ID = 'PUB_KEY_ID_0119000001092026110300000000000001';
export const API_V2_KEY = 'TheApiV2KeyOfTheMerchant00000002';
export const IDENTITIES = {
  main: {
    merchant_id: '1900000109',
    certificate_serial: '3775B6A45ACD588826D15E583A95F5DD00000001',
    api_v3_key: 'TheApiV3KeyOfTheMainMerchant0003',
  },
  branch: {
    merchant_id: '1900000110',
    certificate_serial: '3775B6A45ACD588826D15E583A95F5DD00000002',
    api_v3_key: 'TheApiV3KeyOfTheBranch0000000003',
  },
};

export type Signer = Pick<Certificate, 'serial' | 'privateKey'>;

export const platformCertificate = (keyName: string): Certificate =>
  certify(keysOf(keyName), '/C=CN/O=Tenpay.com/CN=Tenpay.com sign');

export const isNow = (seconds: string): boolean =>
  /^\d{10}$/.test(seconds) && Math.abs(Number(seconds) - Formatter.timestamp()) <= 300;

/** Who signed the request, or else WeChat Pay's words for what is wrong. */
export function authenticate({ method, target, headers, body }: MockRequest): Merchant | { message: string } {
  const [, list = ''] = /^WECHATPAY2-SHA256-RSA2048 (.+)$/.exec(headers.authorization ?? '') ?? [];
  const fields = Object.fromEntries(list.split(',').map((pair) => /^(\w+)="([^"]+)"$/.exec(pair)?.slice(1) ?? []));
  assert.deepEqual(Object.keys(fields).sort(), ['mchid', 'nonce_str', 'serial_no', 'signature', 'timestamp']);
  assert.ok(isNow(fields.timestamp), `${fields.timestamp} is not now`);
  assert.match(fields.nonce_str, /^\w{1,32}$/);
  const merchant = MERCHANTS.find((name) => IDENTITIES[name].merchant_id === fields.mchid);
  if (!merchant) return { message: '商户号不存在' };
  if (fields.serial_no !== IDENTITIES[merchant].certificate_serial)
    return { message: '商户证书序列号有误。请使用签名私钥匹配的证书序列号' };
  const signed = Formatter.request(method, target, fields.timestamp, fields.nonce_str, body);
  return Rsa.verify(signed, fields.signature, keysOf(merchant).publicKey)
    ? merchant
    : { message: '错误的签名，验签失败' };
}

export function signedHeaders(body: string, signer: Signer, timestamp = Formatter.timestamp()) {
  const nonce = Formatter.nonce();
  return {
    'Content-Type': 'application/json',
    'Wechatpay-Timestamp': String(timestamp),
    'Wechatpay-Nonce': nonce,
    'Wechatpay-Serial': signer.serial,
    'Wechatpay-Signature': Rsa.sign(Formatter.response(timestamp, nonce, body), signer.privateKey),
    'Wechatpay-Signature-Type': 'WECHATPAY2-SHA256-RSA2048',
  };
}

export function encrypt(merchant: Merchant, plaintext: string, associated_data: string) {
  const nonce = Formatter.nonce(12);
  const ciphertext = Aes.AesGcm.encrypt(plaintext, IDENTITIES[merchant].api_v3_key, nonce, associated_data);
  return { algorithm: 'AEAD_AES_256_GCM', nonce, associated_data, ciphertext };
}
