import { shallowRef } from 'vue';

/** The secret that the server has just issued. It is never stored, and is forgotten on leaving the device's page. */
export const issuedSecret = shallowRef<{ deviceId: string; secret: string }>();

export function showSecretOf(device: { id: string; secret?: string | null }): void {
  issuedSecret.value = device.secret ? { deviceId: device.id, secret: device.secret } : undefined;
}
