import { api, ApiError, at, unwrap } from '../shared/api';
import { defineMessages } from '../shared/i18n';

const POLL_MS = 400;
/** The server gives up on a lock well within this. */
const PATIENCE_MS = 45_000;

const t = defineMessages(
  { failed: '门没有打开。请检查门锁的电源和网络，再试一次。' },
  { failed: 'The door did not open. Check the lock’s power and network, then try again.' },
);

/** Waits for the lock's answer, and fails unless the door opened. */
export async function doorOpened(unlockId: string): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const { state } = await unwrap(api.GET('/admin/unlocks/{id}', at(unlockId)));
    if (state === 'opened') return;
    if (state === 'failed') break;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new ApiError(t.failed);
}
