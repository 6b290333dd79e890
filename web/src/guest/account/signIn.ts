import { computed, ref, shallowRef } from 'vue';
import { token } from '../../shared/api';
import { MINUTE } from '../../shared/time';

/** A little less than the server allows. */
const TICKET_LIFE_MS = 9 * MINUTE;

const waiting = shallowRef<(signedIn: boolean) => void>();

export const signInShown = computed(() => waiting.value !== undefined);

/** Stands for a WeChat user whose phone number is not known yet. Signing in with it joins the two. */
export const wechatTicket = ref<string>();

/** Signs the guest in over the current page, if need be. False means that they closed the sheet instead. */
export async function requireSignIn(): Promise<boolean> {
  return token.value !== null || new Promise((resolve) => (waiting.value = resolve));
}

export function signInWithTicket(ticket: string): void {
  wechatTicket.value = ticket;
  setTimeout(() => (wechatTicket.value = undefined), TICKET_LIFE_MS);
  waiting.value ??= () => undefined;
}

export function closeSignIn(): void {
  waiting.value?.(token.value !== null);
  waiting.value = undefined;
  if (token.value) wechatTicket.value = undefined;
}
