// Finds text on a screen that is in the wrong language, or was meant for a program.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { isNotChinese, isNotEnglish } from '../../scripts/wording-rule.js';

/** JSON, a code such as `in_progress`, a raw time, or a value that went missing. */
const FOR_PROGRAMS = /[{}]|\b[a-z]+_[a-z0-9]+\b|\d{4}-\d\d-\d\dT|undefined|null|NaN|Invalid Date|\[object/;
const ADDRESS = /(https?|mqtts?|otpauth):\/\/\S*/g;
/** The keys under which the server sends sentences of its own. */
const SERVER_WORDING = ['advice', 'detail', 'message'];

/** Every word that the API uses as a code. */
const CODES = new Set<string>();
JSON.parse(readFileSync(join(import.meta.dirname, '../../openapi.json'), 'utf8'), (key, value: unknown) => {
  if (key === 'enum' && Array.isArray(value)) for (const code of value) CODES.add(String(code));
  return value;
});

/** Everything that is read or spoken, but for code, which is to be copied, and what is marked as another language. */
function readScreen(page: Page) {
  return page.evaluate(() => {
    const texts: string[] = [];
    const typed: string[] = [];
    for (const element of document.body.querySelectorAll('*')) {
      if (!element.checkVisibility() || element.closest('code, pre, body [lang], [translate=no]')) continue;
      if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) typed.push(element.value);
      for (const name of ['aria-label', 'placeholder', 'title', 'alt']) texts.push(element.getAttribute(name) ?? '');
      for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    }
    return {
      title: document.title,
      language: document.documentElement.lang,
      texts: [...new Set(texts)].filter(Boolean),
      typed,
    };
  });
}

/**
 * Returns the way to check the page as it then is. What people wrote, such as a shop's name, may be in any language.
 * It is known by having come from the server as data, or by standing in an input.
 */
export function watchWording(page: Page): () => Promise<string[]> {
  const written = new Set<string>();
  const reading = new Set<Promise<unknown>>();

  function note(key: string, value: unknown): unknown {
    const isCode = typeof value === 'string' && (CODES.has(value) || /^([a-z]+[_.])+[a-z]+$|^\d{4}-.+T/.test(value));
    if (typeof value === 'string' && !isCode && !SERVER_WORDING.includes(key))
      for (const line of value.split('\n')) if (/\p{L}/u.test(line)) written.add(line.trim());
    return value;
  }

  page.on('requestfinished', (request) => {
    if (request.resourceType() !== 'fetch') return;
    const read = request
      .response()
      .then(async (response) => response?.ok() && JSON.parse(await response.text(), note))
      // It was a file, or the page has moved on.
      .catch(() => undefined)
      .finally(() => reading.delete(read));
    reading.add(read);
  });

  return async () => {
    const { title, language, texts, typed } = await readScreen(page);
    await Promise.all(reading);
    for (const value of typed) note('', value);
    const longestFirst = [...written].sort((a, b) => b.length - a.length);
    const isWrong = (text: string) =>
      FOR_PROGRAMS.test(text) || (language.startsWith('zh') ? isNotChinese : isNotEnglish)(text);
    const ownWords = (text: string) =>
      longestFirst.reduce((rest, data) => rest.replaceAll(data, ' '), text.replace(ADDRESS, ' '));
    // A picture's stand-in shows the first letter of a name.
    const isInitial = (text: string) => text.length === 1 && longestFirst.some((data) => data.startsWith(text));
    return [title, ...texts]
      .filter((text) => isWrong(text) && isWrong(ownWords(text)) && !isInitial(text.trim()))
      .map((text) => `wording in ${language}: ${text.trim()}`);
  };
}
