import { useLoad } from '../../shared/useLoad';
import { catalog, refreshDevices } from '../catalog';
import { useLive } from '../useLive';

/** Short, because someone who is wiring a device watches the page for it to answer. */
export const DEVICE_POLL_MS = 5000;

/** A chain's whole list is nearly a megabyte for a thousand devices, and news of them never stops. */
const LONG_LIST = 200;
const LONG_LIST_PAUSE_MS = 60_000;

/** Keeps the devices of a shop, or of every shop for "", current while the page is open. */
export function useLiveDevices(shopId: () => string): void {
  let readAt = 0;
  const { reload } = useLoad(async () => {
    readAt = performance.now();
    await refreshDevices(shopId());
  }, [shopId]);

  async function refresh(): Promise<void> {
    const isLong = !shopId() && catalog.devices.length > LONG_LIST;
    if (!isLong || performance.now() - readAt >= LONG_LIST_PAUSE_MS) await reload();
  }
  useLive('board', refresh, DEVICE_POLL_MS);
}
