// Names for screen readers, where Naive UI has no way to be given one.
import type { Directive } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { loadWords } from '../../shared/loadWording';

const t = defineMessages({ close: '关掉' }, { close: 'Dismiss' });

/** Names the inputs inside a date or time picker. */
export const vNamed: Directive<HTMLElement, string | string[]> = (picker, { value }) => {
  picker
    .querySelectorAll('input')
    .forEach((input, index) => input.setAttribute('aria-label', [value].flat()[index] ?? ''));
};

function setOnEach(selector: string, attribute: string, valueFor: (part: Element) => string): void {
  for (const part of document.querySelectorAll(selector)) part.setAttribute(attribute, valueFor(part));
}

/** Naive UI leaves its dialogs and drawings unnamed, and names its spinners and close buttons in English only. */
export function nameLibraryParts(): void {
  new MutationObserver(() => {
    setOnEach('.n-base-close', 'aria-label', () => t.close);
    setOnEach('.n-base-loading', 'aria-label', () => loadWords.loading);
    setOnEach('.n-dialog', 'aria-label', (dialog) => dialog.querySelector('.n-dialog__title')?.textContent ?? '');
    // `QrCode` has the name.
    setOnEach('.n-qr-code svg', 'aria-hidden', () => 'true');
  }).observe(document.body, { childList: true, subtree: true });
}
