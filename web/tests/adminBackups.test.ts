// An owner looks after their backups without the command line.
import assert from 'node:assert/strict';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import {
  cellsOf,
  changeToChinese,
  download,
  fill,
  follow,
  goTo,
  openConsole,
  OWNER,
  panel,
  press,
  see,
  shoot,
} from './adminSupport';

test('an owner saves the key, backs up, downloads, and hears of a backup that failed', async (t) => {
  const { server, page, token } = await openConsole(t);
  const { key_path } = await server.call<{ key_path: string }>('GET', '/admin/upkeep', { token });
  await goTo(page, 'Backups');
  await see(page, 'No safe copy yet');
  await see(page, 'No backups yet');
  await shoot(page, 'backups-first');

  await press(page, 'Download the key');
  const dialog = page.getByRole('dialog');
  await fill(dialog, { Password: OWNER.password });
  const key = await download(page, dialog, 'Download');
  assert.deepEqual(key, { name: 'secret.key', content: await readFile(key_path) });
  await press(page, 'I have put it somewhere safe');
  await see(page, 'You have a copy');

  const list = panel(page, 'Your backups');
  await press(page, 'Back up now');
  assert.equal((await cellsOf(list))[0]?.[1], 'By hand');
  const backup = await download(page, list, 'Download');
  assert.match(backup.name, /-manual\.wuren$/);
  assert.match(gunzipSync(backup.content).toString(), /Bamboo Room/);

  await press(page, 'Check now');
  await see(page, 'All is well');
  await fill(page, { 'Start at': '2', 'Keep the latest': '14' });
  await press(page, 'Save');
  await see(list, 'The next is at 02:00 tomorrow.');
  await shoot(page, 'backups');

  const shelf = join(dirname(key_path), 'backups');
  await rename(shelf, `${shelf}-aside`);
  await writeFile(shelf, 'in the way');
  await press(page, 'Back up now');
  await see(page, 'The last backup failed');
  await rm(shelf);
  await rename(`${shelf}-aside`, shelf);
  await goTo(page, 'Alerts');
  await see(page, 'A backup failed');
  await shoot(page, 'backups-alert');
  await follow(page, 'See the backups');
  await see(page, 'The last backup failed');
  await goTo(page, 'Account');
  await changeToChinese(page);
  await goTo(page, '备份');
  await see(page, '上一次备份没有成功');
  await shoot(page, 'backups-failed-zh');
  await press(page, '立即备份');
  await page.getByText('上一次备份没有成功').waitFor({ state: 'hidden' });
});
