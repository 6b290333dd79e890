import { defineMessages } from './i18n';

const t = defineMessages(
  { copied: '已复制', refused: '浏览器不允许复制，请手动选中后复制。' },
  { copied: 'Copied', refused: 'The browser would not copy. Select the text and copy it yourself.' },
);

/** `navigator.clipboard` is missing on plain HTTP, which a shop's own network often is. */
function copyWithoutClipboardApi(text: string): boolean {
  const supplyText = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supplyText);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supplyText);
  return copied;
}

/** Puts `text` on the clipboard. `message` tells the user how it went. */
export async function copyText(text: string): Promise<{ copied: boolean; message: string }> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyWithoutClipboardApi(text)) return { copied: false, message: t.refused };
  }
  return { copied: true, message: t.copied };
}
