// CompreFace's verification service. Its forms are parsed by Node's own reader.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { faceIn, type Face } from '../support/faces';
import { json, startMock, type MockRequest, type Reply } from './http';

const API_KEY = '00000000-0000-4000-8000-000000000001';
const LONGEST_IMAGE = 5 << 20;

const ADULT = { probability: 0.9, low: 25, high: 32 };
const CHILD = { probability: 0.9, low: 8, high: 12 };

async function faceOf(form: FormData, name: string): Promise<Face> {
  const file = form.get(name);
  assert.ok(
    file instanceof File && /\.jpe?g$/.test(file.name) && file.size <= LONGEST_IMAGE,
    `${name} is no JPEG file.`,
  );
  return faceIn(Buffer.from(await file.arrayBuffer()));
}

async function handle({ method, path, query, headers, bytes }: MockRequest): Promise<Reply> {
  assert.deepEqual([method, path], ['POST', '/api/v1/verification/verify']);
  if (headers['x-api-key'] !== API_KEY) return json({ code: 10, message: 'Verification service not found' }, 404);
  const form = await new Response(new Uint8Array(bytes), {
    headers: { 'Content-Type': headers['content-type'] ?? '' },
  }).formData();
  const [source, target] = [await faceOf(form, 'source_image'), await faceOf(form, 'target_image')];
  if (source === 'wall' || target === 'wall') return json({ code: 28, message: 'No face is found' }, 400);
  if (source === 'guestWithChild') return json({ code: 31, message: 'Found more than one face' }, 400);

  const people = target === 'guestWithChild' ? (['child', 'guest'] as const) : [target];
  const hasAge = query.get('face_plugins')?.split(',').includes('age');
  const face_matches = people.map((person) => ({
    similarity: person === source ? 0.99 : 0.31,
    age: hasAge ? (person === 'child' ? CHILD : ADULT) : undefined,
  }));
  return json({ result: [{ source_image_face: {}, face_matches }] });
}

export async function startCompreface(t: TestContext) {
  const mock = await startMock(t, handle);
  return { ...mock, setup: { service: 'compreface', url: mock.url, api_key: API_KEY } };
}
