// Tencent Cloud FaceID. Every signature is recomputed by Tencent's own SDK.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import type { TestContext } from 'node:test';
import type * as Signing from 'tencentcloud-sdk-nodejs-common/tencentcloud/common/sign';
import { ADULT, faceIn, MINOR } from '../support/faces';
import { json, startMock, type MockRequest, type Reply } from './http';

const { default: Sign } = createRequire(import.meta.url)(
  'tencentcloud-sdk-nodejs-common/tencentcloud/common/sign',
) as typeof Signing;

export const FACEID_SETUP = { service: 'tencent_faceid', secret_id: 'AKIDmockSecretId', secret_key: 'mock-secret-key' };

const REGISTER = new Map([ADULT, MINOR].map(({ name, number }) => [number, name]));
const LONGEST_IMAGE = 3 << 20;

const answer = (fields: object) => json({ Response: { RequestId: randomUUID(), ...fields } });
const refuse = (Code: string) => answer({ Error: { Code, Message: Code } });

function isSigned({ headers, bytes }: MockRequest): boolean {
  const expected = Sign.sign3({
    url: `http://${headers.host}/`,
    payload: bytes,
    timestamp: Number(headers['x-tc-timestamp']),
    service: 'faceid',
    secretId: FACEID_SETUP.secret_id,
    secretKey: FACEID_SETUP.secret_key,
    multipart: false,
    boundary: '',
    headers: { 'Content-Type': headers['content-type'] ?? '' },
  });
  return headers.authorization === expected;
}

function handle(request: MockRequest): Reply {
  const { method, target, headers } = request;
  assert.deepEqual([method, target, headers['x-tc-version']], ['POST', '/', '2018-03-01']);
  assert.match(headers['content-type'] ?? '', /^application\/json/);
  assert.ok(Math.abs(Number(headers['x-tc-timestamp']) * 1000 - Date.now()) < 300_000, 'The timestamp is not now.');
  if (!headers.authorization?.includes(`Credential=${FACEID_SETUP.secret_id}/`))
    return refuse('AuthFailure.SecretIdNotFound');
  if (!isSigned(request)) return refuse('AuthFailure.SignatureFailure');

  const { IdCard = '', Name, ImageBase64, ...unknown } = JSON.parse(request.body) as Record<string, string | undefined>;
  assert.deepEqual(unknown, {});
  if (headers['x-tc-action'] === 'IdCardVerification') {
    if (!/^\d{17}[\dX]$/.test(IdCard)) return answer({ Result: '-2' });
    return answer({ Result: !REGISTER.has(IdCard) ? '-5' : REGISTER.get(IdCard) === Name ? '0' : '-1' });
  }
  assert.equal(headers['x-tc-action'], 'ImageRecognitionV2');
  assert.ok(ImageBase64 && ImageBase64.length <= LONGEST_IMAGE);
  if (REGISTER.get(IdCard) !== Name) return refuse('FailedOperation.IdNameMisMatch');
  const face = faceIn(Buffer.from(ImageBase64, 'base64'));
  if (face === 'wall') return refuse('FailedOperation.LifePhotoDetectNoFaces');
  if (face === 'guestWithChild') return refuse('FailedOperation.LifePhotoDetectFaces');
  return answer(
    face === 'guest' ? { Result: 'Success', Sim: 91 } : { Result: 'FailedOperation.CompareLowSimilarity', Sim: 12 },
  );
}

export const startTencentFaceid = (t: TestContext) => startMock(t, handle);
