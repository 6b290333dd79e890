// An owner who has only book cabinets sets them up, and one who has only rooms hardly meets them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../src/shared/api';
import {
  cellsOf,
  field,
  fill,
  follow,
  goTo,
  openConsole,
  OWNER,
  panel,
  pickFile,
  press,
  see,
  setupLink,
  shoot,
} from './adminSupport';
import { openPage } from './support/browser';
import { connectDevice } from './support/device';
import { startServer } from './support/server';
import { cell, startShift } from './workLendingDay';
import { worker } from './workSupport';

const LENDING_PAGES = /Cabinets|Titles|Loans/;

async function pagesLike(page: Page, names: RegExp): Promise<string[]> {
  const links = await page.getByRole('navigation').getByRole('link').allInnerTexts();
  return links.filter((name) => names.test(name));
}

test('an owner goes from nothing to a stocked cabinet with its QR code', async (t) => {
  const server = await startServer(t);
  await server.call('POST', '/auth/owner', {
    body: { ...OWNER, link_token: new URL(await setupLink(server)).hash.slice(1) },
  });
  const page = await openPage(t, server, { screen: 'desk', language: 'en' });
  const owner = worker(page, 'admin', 'en');
  await owner.signIn(OWNER);
  await page.getByText('Book cabinets').click();
  await see(page, 'Start lending in four steps');
  await shoot(page, 'lending-checklist');
  await follow(page, 'Add a shop');
  await fill(page, { Name: 'Riverside' });
  await press(page, 'Save');

  await follow(page, 'Add a cabinet');
  await fill(page, { Name: 'Lobby', 'Number of cells': '8' });
  await page.getByRole('radio', { name: 'Which book is inside' }).check();
  await shoot(page, 'cabinet-editor');
  await press(page, 'Save');
  const setting = (name: string) => page.locator(`dt:text-is("${name}") + dd code`).innerText();
  const device = await connectDevice(t, server, { id: await setting('Client ID'), secret: await setting('Password') });
  await press(page, 'I have saved them');

  await follow(page, 'Go to the cabinet');
  await press(page, 'Stock a book');
  await owner.fill({ 'ISBN or title': '978-7-5366-9293-1' });
  await see(field(owner.form, 'ISBN or title'), /digit/);
  await owner.fill({ 'ISBN or title': '978-7-5366-9293-0', Title: '三体', Price: '23', Tag: 'A1' });
  await owner.shoot('stock-form', false);
  await owner.submit();
  await see(owner.form, 'Cell 1 is open. Put “三体” in and shut the door.');
  assert.deepEqual(device.actionsOn(1), ['open']);
  await press(owner.form, 'Close');
  await device.report('door_closed', { channel: 1, occupied: true, tag: 'A1' });
  await cell(owner, 1, 'Stocked', '三体').waitFor();

  await press(page, 'Make a keypad link');
  await see(page.getByRole('dialog'), /\/keypad#\S+/);
  await owner.shoot('keypad-link', false);
  await page.keyboard.press('Escape');
  await follow(page, 'Lobby controller');
  await see(page, 'This device runs a cabinet');
  await see(panel(page, 'Recent messages'), 'The door closed · a book inside · tag A1');
  await shoot(page, 'cabinet-device');

  await goTo(page, 'Overview');
  await follow(page, 'Print QR cards');
  await see(page.getByRole('article', { name: 'Lobby' }), 'Scan to borrow or return');
  await shoot(page, 'cabinet-card');
  await goTo(page, 'Overview');
  await see(page, 'Waiting for you');
  assert.equal(await page.getByText('Start lending in four steps').count(), 0);
  assert.deepEqual(await pagesLike(page, LENDING_PAGES), ['Cabinets', 'Titles', 'Loans']);
  assert.deepEqual(await pagesLike(page, /Timeline|Cleaning|Rate plans|Holidays/), []);
  await server.run('check');
});

test('an owner keeps the catalogue and the rules', async (t) => {
  const { server, staff, member, borrow, asMember } = await startShift(t, 'admin', 'owner', 'en');
  const { page } = staff;
  await borrow(member, 0);

  await goTo(page, 'Titles');
  await follow(page, 'Add a title');
  await fill(page, { ISBN: '7-02-000220-x' });
  await press(page, 'Look it up');
  await see(page, '“红楼梦” is already in the catalogue');
  await fill(page, { ISBN: '', Title: '城南旧事', Author: '林海音', Price: '18.5' });
  await pickFile(page, 'cover.jpg', await page.screenshot({ type: 'jpeg' }));
  await page.getByRole('img', { name: 'Cover' }).waitFor();
  await shoot(page, 'title-editor');
  await press(page, 'Save');
  await see(page, 'No copies yet');
  await goTo(page, 'Titles');
  await see(page.getByRole('row', { name: /城南旧事/ }), '¥18.50');
  await shoot(page, 'titles');
  await page.getByRole('textbox', { name: 'Title, author or ISBN' }).fill('雪芹');
  await page.getByText('城南旧事').waitFor({ state: 'detached' });
  await follow(page, '红楼梦');
  await page.getByText('This copy’s journal').click();
  await see(page.getByRole('article', { name: 'On loan' }), /^\s*Lent\s*$/);
  await shoot(page, 'title');

  await follow(page, 'Edit');
  await press(page, 'Retire');
  await see(page.getByRole('dialog'), 'This affects 1 open loan');
  await staff.shoot('retire-title', false);
  await press(page.getByRole('dialog'), 'Retire');
  await staff.button('Reinstate').waitFor();

  await goTo(page, 'Cabinets');
  await shoot(page, 'cabinets');
  await follow(page, '东门书柜');
  await follow(page, 'Edit');
  await press(page, 'Retire');
  await see(page.getByRole('dialog'), '红楼梦');
  await press(page.getByRole('dialog'), 'Cancel');

  await goTo(page, 'Settings');
  await fill(panel(page, 'Your own books'), { 'Loan period': '400', 'Daily fine': '0.2' });
  await press(page, 'Save');
  await field(panel(page, 'Your own books'), 'Loan period').getByRole('alert').waitFor();
  await fill(panel(page, 'Your own books'), { 'Loan period': '14' });
  await page.getByRole('switch', { name: 'Members can share books' }).click();
  await shoot(page, 'lending-settings');
  await Promise.all([page.waitForResponse('**/admin/settings/lending'), press(page, 'Save')]);
  const { own, shared, sharing } = await asMember<Schemas['LendingRules']>('GET', '/lending-rules');
  assert.deepEqual([own.loan_days, own.daily_fine, shared.loan_days, sharing], [14, 20, 7, false]);

  await staff.visit('/imports?kind=titles');
  await see(page, '1. Prepare the table');
  await pickFile(page, 'titles.csv', 'Title,ISBN\n围城,9.78702E+12\n边城,\n');
  assert.deepEqual((await cellsOf(panel(page, 'What to correct')))[0]?.slice(0, 2), ['2', 'ISBN']);
  await shoot(page, 'import-titles');

  await staff.visit('/staff/log');
  await see(page, 'Retired a title');
  await see(page, 'Changed the lending settings');
  assert.equal(await page.getByText('Made a change').count(), 0);
  await server.run('check');
});

test('an owner who has only rooms sees one way into lending, and nothing else of it', async (t) => {
  const { page } = await openConsole(t);
  assert.deepEqual(await pagesLike(page, LENDING_PAGES), ['Cabinets']);
  await goTo(page, 'Dashboard');
  await field(page, 'Occupancy').waitFor();
  assert.equal(await panel(page, 'Lending').count(), 0);
  await goTo(page, 'Cabinets');
  await see(page, 'No cabinets yet');
});
