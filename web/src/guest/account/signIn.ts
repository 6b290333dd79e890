import { computed, shallowRef } from 'vue';
import { token } from '../../shared/api';

const waiting = shallowRef<(signedIn: boolean) => void>();

export const signInShown = computed(() => waiting.value !== undefined);

/** Signs the guest in over the current page, if need be. False means that they closed the sheet instead. */
export async function requireSignIn(): Promise<boolean> {
  return token.value !== null || new Promise((resolve) => (waiting.value = resolve));
}

export function closeSignIn(): void {
  waiting.value?.(token.value !== null);
  waiting.value = undefined;
}
