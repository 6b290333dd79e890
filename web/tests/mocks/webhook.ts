// Somebody's endpoint for webhooks. It verifies each with the Standard Webhooks project's own library.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import type { TestContext } from 'node:test';
import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { startMock, type Reply } from './http';

export interface WebhookEvent {
  id: string;
  type: string;
  timestamp: string;
  data: Record<string, unknown>;
}

export const newWebhookSecret = (bytes = 32): string => `whsec_${randomBytes(bytes).toString('base64')}`;

export async function startWebhookEndpoint(t: TestContext) {
  const secret = newWebhookSecret();
  /** Those that were properly signed, however they were answered. */
  const events: WebhookEvent[] = [];
  let reply: Reply = { status: 204 };

  const mock = await startMock(t, ({ method, headers, body }) => {
    assert.deepEqual([method, headers['content-type']], ['POST', 'application/json']);
    try {
      const payload = new Webhook(secret).verify(body, headers as Record<string, string>);
      events.push({ ...(payload as WebhookEvent), id: headers['webhook-id'] ?? '' });
      return reply;
    } catch (error) {
      if (error instanceof WebhookVerificationError) return { status: 401, body: error.message };
      throw error;
    }
  });
  return { ...mock, secret, events, answerWith: (next: Reply) => void (reply = next) };
}
