import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { openBusiness, refused } from '../support/business';

test('the brand', async (t) => {
  const { server, admin, check } = await openBusiness(t);
  const save = (brand: object) => admin('PUT', 'settings/brand', { verification_files: [], ...brand });
  const site = () => server.call<Schemas['Site']>('GET', '/site');

  await t.test('anybody can read the name, the ICP number, the terms and the privacy notice', async () => {
    assert.equal((await site()).brand.has_terms, false);
    const legal = { terms: '第一条\n<b>请勿吸烟</b>', privacy: '我们只保存手机号。' };
    await save({ name: '半山', icp_number: '浙ICP备00000000号', ...legal });
    const expected = { name: '半山', icp_number: '浙ICP备00000000号', has_terms: true, has_privacy: true };
    assert.deepEqual((await site()).brand, expected);
    assert.deepEqual(await server.call('GET', '/legal'), legal);
    await refused(save({ terms: '条'.repeat(20_001) }), 422, 'terms');
  });

  await t.test('the public address is an https origin', async () => {
    for (const public_url of ['https://tea.example', server.url]) await save({ public_url });
    for (const public_url of ['http://tea.example', 'tea.example', 'https://tea.example/app', 'javascript:alert(1)'])
      await refused(save({ public_url }), 422, 'public_url');
  });

  await t.test('a verification file is served as text at the root, until it is removed', async () => {
    const file = { name: 'MP_verify_aB3-x.txt', content: '<i>aB3x</i>' };
    await save({ verification_files: [file] });
    const response = await fetch(`${server.url}/${file.name}`);
    assert.equal(await response.text(), file.content);
    assert.match(response.headers.get('Content-Type') ?? '', /^text\/plain/);

    await save({});
    assert.equal((await fetch(`${server.url}/${file.name}`)).status, 404);
  });

  await t.test('a verification file cannot stand in for a page', async () => {
    for (const name of ['index.html', 'admin', 'assets/a.txt', '../a.txt', '.txt'])
      await refused(save({ verification_files: [{ name, content: 'x' }] }), 422);
    await refused(save({ verification_files: [{ name: 'a.txt', content: 'x'.repeat(201) }] }), 422);
  });

  await check();
});
