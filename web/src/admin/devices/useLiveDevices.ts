import { useLoad } from '../../shared/useLoad';
import { refreshDevices } from '../catalog';
import { useLive } from '../useLive';

/** Short, because someone who is wiring a device watches the page for it to answer. */
export const DEVICE_POLL_MS = 5000;

/** Keeps the devices of a shop, or of every shop for "", current while the page is open. */
export function useLiveDevices(shopId: () => string): void {
  useLive('board', useLoad(() => refreshDevices(shopId()), [shopId]).reload, DEVICE_POLL_MS);
}
