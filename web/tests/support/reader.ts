// A guest with a phone in the small library.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import type { Loan } from '../../src/shared/orders';
import { openPage, screenshot, type Language } from './browser';
import { showCamera } from './camera';
import { tap } from './guest';
import { sayIn, WORDS } from './guestWords';
import { openLibrary } from './library';
import { GUEST_PHONE, signInMember } from './teaHouse';

const zh = {
  reserve: '预约借书',
  openCell: '我在书柜前，打开格口',
  openAnyCell: '我在书柜前，打开格口',
  cell: (cell: number) => `${cell} 号格口`,
  isOpen: (cell: number) => `${cell} 号格口已打开`,
  notOpened: '抱歉，格口没有打开',
  dueBack: '应还时间',
  giveBack: '还书',
  returned: '已归还，谢谢',
  fine: '逾期费',
};

const en: typeof zh = {
  reserve: 'Reserve',
  openCell: 'I am here, open the cell',
  openAnyCell: 'I am here, open a cell',
  cell: (cell) => `Cell ${cell}`,
  isOpen: (cell) => `Cell ${cell} is open`,
  notOpened: 'Sorry, the cell did not open',
  dueBack: 'Due back',
  giveBack: 'Return the book',
  returned: 'Returned, thank you',
  fine: 'Overdue fine',
};

export async function visitLibrary(t: TestContext, language: Language) {
  const library = await openLibrary(t);
  const { server, east, west, ownerToken } = library;
  const page = await openPage(t, server, { screen: 'phone', language });
  const words = { ...WORDS[language], ...{ zh, en }[language] };
  const admin = <T>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token: ownerToken });

  function titleId(index: number): string {
    const title = library.titles[index];
    assert.ok(title);
    return title.id;
  }

  /** Signs the guest in on the phone without the form, and returns their token. */
  async function signIn(): Promise<string> {
    const token = await signInMember(server, GUEST_PHONE);
    await page.addInitScript((value) => localStorage.setItem('wuren.member-token', value), token);
    return token;
  }

  /** Moves the clock, with both cabinets staying online. */
  async function moveClock(to: string): Promise<void> {
    await server.moveClock(to);
    await Promise.all([east, west].map(({ device }) => device.report('heartbeat')));
  }

  async function changeRules(change: (rules: Schemas['LendingRules']) => void): Promise<void> {
    const rules = await server.call<Schemas['LendingRules']>('GET', '/lending-rules');
    change(rules);
    await admin('PUT', 'settings/lending', rules);
  }

  /** On a loan's page, chooses a cabinet and confirms standing at it. */
  async function returnAt(cabinet: RegExp, button = words.giveBack): Promise<void> {
    await tap(page, button);
    await tap(page, cabinet);
    await tap(page, words.openAnyCell);
  }

  return {
    ...library,
    page,
    words,
    say: sayIn(language),
    admin,
    titleId,
    signIn,
    moveClock,
    changeRules,
    returnAt,
    showCamera: (codes: Record<string, string>) => showCamera(page, codes),
    reserve: (token: string, index: number, cabinet = east) =>
      server.call<Loan>('POST', '/loans', { body: { title_id: titleId(index), cabinet_id: cabinet.id }, token }),
    shoot: (name: string, fullPage = false) => screenshot(page, `guest-lending-${name}-${language}`, { fullPage }),
  };
}
