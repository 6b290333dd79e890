import { useLoad } from '../../shared/useLoad';
import { loadDevices } from '../catalog';
import { useLive } from '../useLive';

/** Short, because someone who is wiring a device watches the page for it to answer. */
export const DEVICE_POLL_MS = 5000;

/** Keeps the catalog's devices current while the page is open. */
export function useLiveDevices(): void {
  useLive('board', useLoad(loadDevices).reload, DEVICE_POLL_MS);
}
