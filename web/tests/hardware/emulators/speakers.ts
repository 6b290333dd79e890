// Speakers that take text, over MQTT or HTTP.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { startMock } from '../../mocks/http';
import { MqttLink, type Login } from './mqtt';

/** It answers nothing, and says nothing of itself. */
export async function connectMqttSpeaker(t: TestContext, login: Login) {
  const messages: string[] = [];
  const link = new MqttLink(t, login, {
    qos: 1,
    filters: [`${login.topic ?? login.id}/speak`],
    receive: (_, payload) => void messages.push(payload),
  });
  await link.connect();
  return { link, messages };
}

export async function startHttpSpeaker(t: TestContext, contentType: string) {
  const messages: string[] = [];
  const speaker = { status: 204, messages };
  const mock = await startMock(t, ({ method, target, headers, body }) => {
    assert.deepEqual([method, target, headers['content-type']?.split(';')[0]], ['POST', '/tts?volume=5', contentType]);
    messages.push(body);
    return { status: speaker.status };
  });
  return Object.assign(speaker, { url: `${mock.url}/tts?volume=5` });
}
