import { unwrap, type Call } from '../../shared/api';

/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Saves the file that a call answers with. A plain link would not carry the token. */
export async function download(call: Call<Blob>, name: string): Promise<void> {
  saveFile(await unwrap(call), name);
}
