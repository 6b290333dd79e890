// Who the WeChat user is to the server. Nothing is stored: WeChat can always say it again.
import { callApi, Refusal } from './api';
import { callWx } from './wx';

/** A ticket stands for a WeChat user whose phone number the server does not know yet. */
export type SignIn = { token: string } | { ticket: string };

/** The guest has to go through the sign-in page first. */
export class SignInNeeded extends Error {}

let token: string | undefined;

/** Without `phoneCode`, which comes from the one-tap button, it asks the guest nothing. */
export async function signIn(phoneCode?: string): Promise<SignIn> {
  token = undefined;
  // Each code is good for one call.
  const { code } = await callWx('login', {});
  const body = { app: 'mini_program', code, phone_code: phoneCode };
  const answer = await callApi<{ credential?: { token: string } | null; ticket: string }>('POST', '/auth/wechat', {
    body,
  });
  token = answer.credential?.token;
  return token ? { token } : { ticket: answer.ticket };
}

export async function callAsMember<T>(method: 'GET' | 'POST', path: string, body?: object): Promise<T> {
  if (token) {
    try {
      return await callApi<T>(method, path, { body, token });
    } catch (error) {
      // The guest app may have signed out, or unlinked WeChat.
      if (!(error instanceof Refusal && (error.status === 401 || error.code === 'wechat_required'))) throw error;
    }
  }
  const signedIn = await signIn();
  if (!('token' in signedIn)) throw new SignInNeeded();
  return callApi<T>(method, path, { body, token: signedIn.token });
}
