// The sign-in page's three ways through. Each ends in the guest app, at `path`.
import { Refusal } from './api';
import { openGuestApp } from './guestApp';
import { signIn } from './member';
import { words } from './words';

/** False if the server does not know this WeChat user, who then has to give a phone number. */
export async function signInSilently(path: string): Promise<boolean> {
  const signedIn = await signIn();
  if ('token' in signedIn) await openGuestApp(path, signedIn);
  return 'token' in signedIn;
}

/** There is no `phoneCode` if the guest declined, or the mini-program's quota of numbers is spent. */
export async function signInWithPhone(path: string, phoneCode?: string): Promise<void> {
  if (!phoneCode) throw new Refusal(words().noPhone);
  await openGuestApp(path, await signIn(phoneCode));
}

/** The guest app asks for the number and its code, and the ticket joins WeChat to it. */
export async function signInByText(path: string): Promise<void> {
  await openGuestApp(path, await signIn());
}
