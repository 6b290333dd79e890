// TTLock's cloud, with one gateway and the locks behind it.
import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { json, startMock, type MockRequest, type Reply } from '../../mocks/http';
import { conform, text, type Shape } from '../../mocks/shape';
import { Emulator, type Keypad, type KeypadCode } from './emulator';

/** A service account that the cloud accepts. */
export const TTLOCK_SETUP = {
  service: 'ttlock',
  client_id: 'mock-client-id',
  client_secret: 'mock-client-secret',
  username: '+8613800138000',
  password: 'mock app password',
};

export const RECORD = { passcode: 4, gateway: 12, doorClosed: 30, doorOpened: 31, autoLock: 45 };
export const ERROR = { gatewayOffline: -3002, gatewayBusy: -3003, remoteUnlockOff: -4043, storageFull: -3009 };

const HOUR = 3_600_000;
const ID = /^[1-9]\d*$/;
const MILLIS = /^\d{13}$/;
const PAGE = { pageNo: ID, pageSize: (size: unknown) => Number(size) >= 1 && Number(size) <= 200 };
const WINDOW = { 'keyboardPwdName?': text(100), startDate: MILLIS, endDate: MILLIS };

/** Types 1, the default, only tell the cloud of what a phone has done by Bluetooth. */
const ROUTES: Record<string, Record<string, Shape>> = {
  'lock/list': { pageNo: ID, pageSize: ID },
  'lock/unlock': { lockId: ID },
  'lock/queryOpenState': { lockId: ID },
  'lock/listKeyboardPwd': { lockId: ID, ...PAGE, orderBy: /^[012]$/, 'searchStr?': text(100) },
  // The code is documented as a number, so a leading zero could be lost.
  'keyboardPwd/add': { lockId: ID, keyboardPwd: /^[1-9]\d{5,8}$/, ...WINDOW, addType: '2', 'keyboardPwdType?': '3' },
  'keyboardPwd/delete': { lockId: ID, keyboardPwdId: ID, deleteType: '2' },
  'keyboardPwd/get': { lockId: ID, ...WINDOW, keyboardPwdType: '3', 'keyboardPwdVersion?': '4' },
};

type Form = Record<string, string | undefined>;

interface Passcode extends KeypadCode {
  id: number;
  name: string;
  /** Computed by the cloud, and so never written to the lock nor erased from it. */
  offline: boolean;
}

/** Failures come with HTTP 200. */
const failure = (errcode: number): Reply => json({ errcode, errmsg: `failed with ${errcode}`, description: '失败' });
const SUCCESS = json({ errcode: 0, errmsg: 'none error message or means yes', description: '表示成功或是' });

let lastId = 4_200_000;

export class TtLock extends Emulator implements Keypad {
  readonly lockId = ++lastId;
  battery = 90;
  /** What `refuse` answers with. */
  refusal = ERROR.remoteUnlockOff;
  passcodes: Passcode[] = [];
  /** Where its notices go. */
  callback = '';
  reachable = true;
  private notices = Promise.resolve();

  async plugIn(): Promise<void> {
    this.reachable = true;
  }

  async unplug(): Promise<void> {
    this.reachable = false;
  }

  override flush(): Promise<void> {
    return this.notices;
  }

  override report(_: number, open: boolean): void {
    this.notify({ recordType: open ? RECORD.doorOpened : RECORD.doorClosed });
  }

  codes(): KeypadCode[] {
    return this.passcodes.map(({ code, from, until }) => ({ code, from, until }));
  }

  async type(typed: string): Promise<boolean> {
    const now = this.now();
    const opens = this.passcodes.some(({ code, from, until }) => code === typed && from <= now && now < until);
    this.notify({ recordType: RECORD.passcode, success: Number(opens), keyboardPwd: typed });
    await this.flush();
    return opens;
  }

  /** The form of one notice. Its records are JSON inside a string. */
  notice(...changes: object[]): URLSearchParams {
    const records = changes.map((change) => {
      const [lockDate, lockId] = [this.stamp(), this.lockId];
      const usual = {
        lockId,
        success: 1,
        username: TTLOCK_SETUP.username,
        keyboardPwd: '',
        lockMac: 'C5:40:E0:9C:8C:C1',
      };
      return { ...usual, lockDate, serverDate: lockDate, electricQuantity: this.battery, ...change };
    });
    const lock = { lockId: String(this.lockId), lockMac: 'C5:40:E0:9C:8C:C1' };
    return new URLSearchParams({ notifyType: '1', ...lock, records: JSON.stringify(records) });
  }

  notify(...records: object[]): void {
    const body = this.notice(...records);
    this.say(() => {
      this.notices = this.notices.then(async () => {
        const response = await fetch(this.callback, { method: 'POST', body });
        assert.deepEqual([response.status, await response.text()], [200, 'success']);
      });
    }, 1);
  }

  /** A call that goes through the gateway. */
  async call(route: string, form: Form): Promise<Reply> {
    if (!this.reachable) return failure(ERROR.gatewayOffline);
    const outcome = route === 'lock/unlock' ? this.unlock(1) : this.outcome(1);
    // The cloud's own time-out stands for silence, which would take 8 real seconds.
    if (outcome === 'ignored') return { status: 504, body: 'Gateway Time-out' };
    const reply = outcome === 'refused' ? failure(this.refusal) : this.act(route, form);
    return new Promise((resolve) => this.say(() => resolve(reply), route === 'lock/unlock' ? 1 : undefined));
  }

  /** Both ends are cut to the hour, and the same window gives the same code. */
  compute(form: Form): Passcode {
    const [from = 0, until = 0] = [form.startDate, form.endDate].map((time) => Math.floor(Number(time) / HOUR) * HOUR);
    assert.ok(from < until, 'The code would never work.');
    const digest = createHash('sha1').update(`${this.lockId} ${from} ${until}`).digest().readUInt32BE();
    const code = `0${String(digest % 1e7).padStart(7, '0')}`;
    const passcode = { id: ++lastId, code, from, until, name: form.keyboardPwdName ?? '', offline: true };
    this.passcodes.push(passcode);
    return passcode;
  }

  private act(route: string, form: Form): Reply {
    if (route === 'lock/queryOpenState') return json({ state: Number(this.on.has(1)) });
    if (route === 'keyboardPwd/add') {
      const { keyboardPwd: code = '', keyboardPwdName: name = '' } = form;
      const [from, until] = [Number(form.startDate), Number(form.endDate)];
      assert.ok(from < until, 'The code would never work.');
      if (this.passcodes.some((passcode) => passcode.code === code)) return failure(-3007);
      this.passcodes.push({ id: ++lastId, code, from, until, name, offline: false });
      return json({ keyboardPwdId: lastId });
    }
    if (route === 'keyboardPwd/delete') {
      const passcode = this.passcodes.find(({ id }) => id === Number(form.keyboardPwdId));
      if (!passcode) return failure(-3);
      if (passcode.offline) return failure(-3008);
      this.passcodes = this.passcodes.filter((each) => each !== passcode);
    }
    return SUCCESS;
  }
}

export async function startTtLockCloud(t: TestContext, now: () => number) {
  const locks = new Map<number, TtLock>();
  /** What each access token is answered with. */
  const tokens = new Map<string, number>();
  const refreshTokens = new Set<string>();
  let busy = false;

  function grant(form: Form): Reply {
    const client = { client_id: text(64), client_secret: text(64) };
    const isRefresh = form.grant_type === 'refresh_token';
    if (isRefresh) conform(form, { ...client, grant_type: 'refresh_token', refresh_token: text(64) });
    else conform(form, { ...client, username: text(64), password: /^[0-9a-f]{32}$/, 'grant_type?': 'password' });
    if (form.client_id !== TTLOCK_SETUP.client_id) return failure(10_000);
    if (form.client_secret !== TTLOCK_SETUP.client_secret) return failure(10_001);
    if (isRefresh && !refreshTokens.has(form.refresh_token ?? '')) return failure(10_011);
    const password = createHash('md5').update(TTLOCK_SETUP.password).digest('hex');
    if (!isRefresh && (form.username !== TTLOCK_SETUP.username || form.password !== password)) return failure(10_007);
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    tokens.set(access_token, 0);
    refreshTokens.add(refresh_token);
    return json({ access_token, refresh_token, uid: 2340, expires_in: 7_776_000, scope: 'user,key,room' });
  }

  function page(form: Form, all: object[]): Reply {
    const [pageNo, pageSize] = [Number(form.pageNo), Number(form.pageSize)];
    const list = all.slice((pageNo - 1) * pageSize, pageNo * pageSize);
    return json({ list, pageNo, pageSize, pages: Math.ceil(all.length / pageSize), total: all.length });
  }

  async function answer({ method, path, query, headers, body }: MockRequest): Promise<Reply> {
    const route = path.replace(/^\/v3\//, '');
    if (method === 'GET') assert.match(route, /^lock\/(list|query)/);
    else assert.match(headers['content-type'] ?? '', /^application\/x-www-form-urlencoded/);
    const form: Form = Object.fromEntries(method === 'GET' ? query : new URLSearchParams(body));
    if (path === '/oauth2/token') return grant(form);

    const shape = ROUTES[route];
    assert.ok(shape, 'TTLock has no such route.');
    conform(form, { clientId: text(64), accessToken: text(64), date: MILLIS, ...shape });
    assert.ok(Math.abs(Number(form.date) - Date.now()) < 300_000, `${form.date} is not now`);
    if (form.clientId !== TTLOCK_SETUP.client_id) return failure(10_000);
    const verdict = tokens.get(form.accessToken ?? '') ?? 10_003;
    if (verdict) return failure(verdict);
    if (route === 'lock/list')
      return page(
        form,
        [...locks.keys()].map((lockId) => ({
          lockId,
          lockAlias: '门锁',
          hasGateway: 1,
          electricQuantity: locks.get(lockId)?.battery,
        })),
      );

    const lock = locks.get(Number(form.lockId));
    if (!lock) return failure(20_002);
    if (route === 'lock/listKeyboardPwd') {
      const list = lock.passcodes.map(({ id, code, name, from, until }) => ({
        ...{ keyboardPwdId: id, lockId: lock.lockId, keyboardPwd: code, keyboardPwdName: name },
        ...{ keyboardPwdType: 3, startDate: from, endDate: until },
      }));
      return page(form, form.orderBy === '1' ? list.reverse() : list);
    }
    if (route === 'keyboardPwd/get') {
      const { id, code } = lock.compute(form);
      return json({ keyboardPwd: code, keyboardPwdId: id });
    }
    assert.ok(!busy, 'A gateway takes one call at a time.');
    busy = true;
    return lock.call(route, form).finally(() => (busy = false));
  }

  return {
    ...(await startMock(t, answer)),
    addLock(callback: string): TtLock {
      const lock = Object.assign(new TtLock({ wiring: { doors: [1], relays: [] }, now }), { callback });
      locks.set(lock.lockId, lock);
      return lock;
    },
    /** As a change of password in the lock's app does. */
    revokeTokens(): void {
      for (const token of tokens.keys()) tokens.set(token, 10_004);
      refreshTokens.clear();
    },
  };
}
