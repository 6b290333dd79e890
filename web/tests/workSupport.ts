// What the tests of the staff's daily work share. The console and the phone app have the same paths and words.
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import { field, press, see, signIn } from './adminSupport';
import { screenshot, type Language } from './support/browser';
import type { openTeaHouse } from './support/teaHouse';

export type TeaHouse = Awaited<ReturnType<typeof openTeaHouse>>;
export type App = 'admin' | 'work';
export type Worker = ReturnType<typeof worker>;

export const NAMES = { owner: '林慧', manager: '周敏', finance: '钱芳', cleaner: '王阿姨' };
const PASSWORD = 'osmanthus in autumn';

/** Creates an account, which is limited to the tea house unless it is for `everywhere`. */
export async function hire(house: TeaHouse, role: Schemas['StaffRole'], { everywhere = role === 'owner' } = {}) {
  const account = { username: role, password: PASSWORD };
  const shop_ids = everywhere ? undefined : [house.shopId];
  await house.create('staff', { ...account, name: NAMES[role], role, shop_ids });
  return account;
}

/** Someone at a screen. Words are given in both languages, as "退款|Refund", unless they are the same in both. */
export function worker(page: Page, app: App, language: Language) {
  const say = (words: string) => words.split('|').at(language === 'zh' ? 0 : -1) ?? '';
  // A toast is a dialog too.
  const form = page.getByRole('dialog').filter({ has: page.locator('form') });
  const refusals: string[] = [];
  page.on('response', (response) => {
    if (response.status() >= 400) refusals.push(`${response.status()} ${new URL(response.url()).pathname}`);
  });

  const shoot = (name: string, fullPage = true) => screenshot(page, `staff-${app}-${name}-${language}`, { fullPage });

  /** Types a value, or picks it, whichever the field takes. */
  async function set(label: string, value: string): Promise<void> {
    const group = field(form, say(label));
    await group.waitFor();
    const has = async (selector: string) => (await group.locator(selector).count()) > 0;
    if (await has('select')) await group.locator('select').selectOption({ label: value });
    else if (await has('[aria-pressed], [type=radio]')) await group.getByText(value, { exact: true }).click();
    else if (await has('.n-base-selection')) {
      await group.locator('.n-base-selection').click();
      await page.locator('.n-base-select-option:visible', { hasText: value }).click();
    } else await group.locator('input').fill(value);
    // A click beside the inputs closes any picker.
    await form.locator('form p').first().click();
  }

  async function fill(values: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(values)) await set(label, say(value));
  }

  const submit = () => form.locator('[type=submit]').click();

  /** Fills in the form that is open, gives a reason and sends it. `name` is for its screenshot. */
  async function complete(name: string, values: Record<string, string>, reason: string): Promise<void> {
    await fill({ ...values, '原因|Reason': reason });
    await shoot(`${name}-form`, false);
    await submit();
    await form.waitFor({ state: 'hidden' });
  }

  return {
    page,
    app,
    form,
    say,
    shoot,
    fill,
    submit,
    complete,
    visit: (path: string) => page.goto(`/${app}${path}`),
    see: (words: string) => see(page, say(words)),
    press: (words: string) => press(page, say(words)),
    button: (words: string) => page.getByRole('button', { name: say(words), exact: true }),
    async signIn(account: { username: string; password: string }) {
      await page.goto(`/${app}`);
      await signIn(page, account);
      await page.getByRole('navigation').waitFor();
    },
    /** The requests that the server has refused since the last call must be exactly these. */
    expectRefusals: (...expected: string[]) => assert.deepEqual(refusals.splice(0), expected),
  };
}
