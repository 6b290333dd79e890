// What the web-view shows, and the ways back to it from a native page.
import { SERVER } from '../config';
import { decode, ownPath, safePath } from './address';
import { signIn } from './member';
import type { SignIn } from './member';
import { callWx } from './wx';

/** In memory, because a page's own address shows in WeChat's statistics and in what is shared. */
let next: string | undefined;

function addressOf(path: string, handover: object = {}): string {
  const pairs = Object.entries(handover).map(([name, value]) => `#${name}=${encodeURIComponent(String(value))}`);
  return SERVER + path + (pairs[0] ?? '');
}

/** Loads the guest app afresh, since a web-view does not reload for a change of fragment. */
export async function openGuestApp(path: string, handover?: SignIn | { voucher: string }): Promise<void> {
  next = addressOf(path, handover);
  await callWx('reLaunch', { url: '/pages/index/index' });
}

/** Uncovers the web-view as it was. `path` serves if there is none underneath. */
export async function backToGuestApp(path: string): Promise<void> {
  await callWx('navigateBack', {}).catch(() => openGuestApp(path));
}

/** `path` comes from a subscription message, and `q` is a door's QR code that WeChat itself scanned. */
export async function startAddress(query: { path?: string; q?: string }): Promise<string> {
  const handed = next;
  next = undefined;
  if (handed) return handed;
  const path = ownPath(decode(query.q)) ?? safePath(decode(query.path));
  if (!path.startsWith('/orders/')) return addressOf(path);
  // Only its member can see an order. If this fails, the page has a sign-in button.
  const signedIn = await signIn().catch(() => undefined);
  return addressOf(path, signedIn && 'token' in signedIn ? signedIn : undefined);
}
