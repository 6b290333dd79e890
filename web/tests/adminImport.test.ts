// Moving in from another system, with the files that Excel saves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../src/shared/api';
import {
  changeToChinese,
  book,
  cellsOf,
  download,
  goTo,
  openConsole,
  panel,
  pickFile,
  press,
  see,
  shoot,
} from './adminSupport';

/** Node reads GB18030 but cannot write it. */
const GB18030: Record<string, string> = {
  手机号: 'cad6bbfabac5',
  姓名: 'd0d5c3fb',
  余额: 'd3e0b6ee',
  备注: 'b1b8d7a2',
  王芳: 'cdf5b7bc',
  李䶮: 'c0eefe9f',
};

function savedByChineseExcel(...rows: string[]): Buffer {
  const parts = rows.join('\r\n').split(/(\p{Script=Han}+)/u);
  return Buffer.concat(parts.map((part) => (GB18030[part] ? Buffer.from(GB18030[part], 'hex') : Buffer.from(part))));
}

test('members come in from a GB18030 file once it is corrected, and only once', async (t) => {
  const { server, page, token } = await openConsole(t);
  const balances = async () => {
    const { items } = await server.call<{ items: Schemas['MemberRecord'][] }>('GET', '/admin/members', { token });
    return Object.fromEntries(items.map(({ name, balance }) => [name, balance]));
  };
  async function preview(secondBalance: string): Promise<void> {
    const rows = ['+86 138 0013 8000,王芳,"1,280.50",VIP', `13900139000,李䶮,${secondBalance},`];
    await pickFile(page, '会员.csv', savedByChineseExcel('手机号,姓名,余额,备注', ...rows));
    await see(page, '文件不是 UTF-8 编码');
    await shoot(page, 'import-encoding');
    await press(page, '按 GB18030 编码读取');
  }

  await goTo(page, 'Account');
  await changeToChinese(page);
  await goTo(page, '导入数据');
  await page.getByText('会员和余额').click();
  const template = await download(page, page, '下载 CSV 模板');
  assert.equal(template.name, '会员和余额导入模板.csv');
  assert.match(String(template.content), /手机号,姓名,余额/);

  await preview('lots');
  await see(page, '有 1 行需要修改');
  await see(page, '这些列认不出来，不会导入：备注');
  assert.deepEqual(
    (await cellsOf(panel(page, '需要修改的地方'))).map((cells) => cells.slice(0, 2)),
    [['3', '余额']],
  );
  assert.equal(await page.getByRole('button', { name: /^导入/ }).count(), 0);
  await shoot(page, 'import-errors');

  await preview('19.9');
  await see(panel(page, '读到的内容'), '李䶮');
  await shoot(page, 'import-preview');
  assert.deepEqual(await balances(), {});
  await press(page, '导入 2 行');
  await see(page, '已导入 2 行');
  await shoot(page, 'import-done');
  assert.deepEqual(await balances(), { 王芳: 128050, 李䶮: 1990 });

  await preview('19.9');
  await see(page, '这 2 行以前都导入过了');
});

test('imported spaces show at once, and a booking whose time went after the preview is explained', async (t) => {
  const { server, page, spaceId } = await openConsole(t);
  await goTo(page, 'Import');
  const kinds = page.getByRole('main').locator('label');

  await kinds.getByText('Spaces').click();
  await see(page, 'Capacity');
  await pickFile(page, 'huge.csv', 'x'.repeat(21 * 2 ** 20));
  await see(page, 'larger than 20 MiB');
  await pickFile(page, 'spaces.csv', 'Shop,Name,Kind,Capacity,Rate plan\nRiverside,Pine Room,tea,6,Standard');
  await press(page, 'Import 1 row');
  await see(page, 'Imported 1 row');

  await kinds.getByText(/bookings/i).click();
  await see(page, 'Paid');
  const row = 'Riverside,Bamboo Room,13900139000,2026-11-03 11:00,2026-11-03 13:00,80';
  await pickFile(page, 'bookings.csv', `Shop,Space,Phone,Start,End,Paid\n${row}`);
  await see(page, '1 row ready to import');
  await book(server, spaceId);
  await press(page, 'Import 1 row');
  await see(page, '1 row to correct');
  await shoot(page, 'import-taken');

  await goTo(page, 'Spaces');
  await see(page, 'Pine Room');
});
