// Addresses come from links and QR codes that anyone can make, and the guest app trusts its fragment.
import { SERVER } from '../config';

/** WeChat leaves a page's query encoded. */
export function decode(text = ''): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return '';
  }
}

/** A path of the guest app without any fragment, or else its home page. */
export function safePath(path: string): string {
  return /^\/(?!\/|(admin|work|demo|api)\b)[\w/-]*(\?[^#\s]*)?$/.test(path) ? path : '/';
}

/** The page that one of our own QR codes leads to. A shared door's key is the only fragment that passes. */
export function ownPath(url: string): string | undefined {
  if (!url.startsWith(`${SERVER}/`)) return undefined;
  const page = /^(\/(?:spaces|shops|cabinets|sales)\/\w+(?:\/goods)?)\/?(?:[?#]|$)|^(\/door#[\w.-]+)$/;
  const [, place, door] = page.exec(url.slice(SERVER.length)) ?? [];
  return place ?? door;
}
