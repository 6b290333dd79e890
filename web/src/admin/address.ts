import { ref } from 'vue';
import { api, unwrap } from '../shared/api';
import { can } from './session';

/** Absent until the owner has entered it, and for a role that may not read the settings. */
export const publicAddress = ref<string>();

export async function loadPublicAddress(): Promise<void> {
  const brand = can('administer') ? await unwrap(api.GET('/admin/settings/brand')) : undefined;
  publicAddress.value = brand?.values.public_url?.replace(/\/$/, '');
}

/** A link to print or pass on. The console itself may be open at an address that only the shop's network knows. */
export const publicLink = (path: string): string => (publicAddress.value ?? location.origin) + path;

/** Whether no phone or device can reach this host. */
export function isOnlyThisComputer(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}
