import { test } from 'node:test';
import { lockBoard, modbus } from './support/models';
import { openSite } from './support/site';
import { driverSuite } from './support/suite';

test('boards on the server’s own network', async (t) => {
  const site = await openSite(t);
  for (const model of [modbus({ framing: 'tcp' }), modbus({ framing: 'rtu' }), lockBoard()])
    await driverSuite(t, site, model);
  await site.check();
});
