import { ownPath } from './address';
import { Refusal } from './api';
import { backToGuestApp, openGuestApp } from './guestApp';
import { words } from './words';
import { callWx, unlessCancelled } from './wx';

/** The code itself, or on Douyin a short link, which only the server follows. */
const VOUCHER = /^([\w-]{4,64}|https:\/\/v\.douyin\.com\/\S{1,100})$/;

/** Opens the page of one of our own codes, or takes a voucher's code back to `path`. */
export async function scan(path: string): Promise<void> {
  const scanned = await unlessCancelled(callWx('scanCode', {}));
  if (!scanned) return backToGuestApp(path);
  const text = scanned.result.trim();
  const page = ownPath(text);
  if (page) return openGuestApp(page);
  if (VOUCHER.test(text)) return openGuestApp(path, { voucher: text });
  throw new Refusal(words().foreignCode);
}
