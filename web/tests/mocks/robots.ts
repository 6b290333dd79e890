// One group robot each of WeCom, DingTalk and Feishu. Their paths differ, so one server stands in for all three.
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import type { TestContext } from 'node:test';
import { json, startMock, type MockRequest } from './http';

export type Robot = 'wecom' | 'dingtalk' | 'feishu';
export const ROBOTS: Robot[] = ['wecom', 'dingtalk', 'feishu'];

export const ROBOT_SECRET = 'SECtest';
/** The token of a robot that has been removed from its group. Any other token names a group. */
export const REMOVED = 'removed';

const ADDRESSES = {
  wecom: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=',
  dingtalk: 'https://oapi.dingtalk.com/robot/send?access_token=',
  feishu: 'https://open.feishu.cn/open-apis/bot/v2/hook/',
};
const MOST_BYTES = { wecom: 2048, dingtalk: 20_000, feishu: 20_000 };
const HOUR_MS = 3_600_000;

/** What an owner copies from the vendor's app. */
export function robotSetup(service: Robot, group: string) {
  return { service, url: ADDRESSES[service] + group, ...(service === 'wecom' ? {} : { secret: ROBOT_SECRET }) };
}

export const signDingtalk = (millis: string): string =>
  createHmac('sha256', ROBOT_SECRET).update(`${millis}\n${ROBOT_SECRET}`).digest('base64');

export const signFeishu = (seconds: string): string =>
  createHmac('sha256', `${seconds}\n${ROBOT_SECRET}`).digest('base64');

const isRecent = (millis: number) => Math.abs(millis - Date.now()) < HOUR_MS;

interface Body {
  msgtype?: string;
  text?: { content: string };
  msg_type?: string;
  content?: { text: string };
  timestamp?: string;
  sign?: string;
}

export async function startRobots(t: TestContext) {
  const posts: { robot: Robot; group: string; text: string }[] = [];

  /** Returns whether the text was short enough. */
  function post(robot: Robot, group: string, type?: string, text?: string): boolean {
    // Any other type would let a guest's words format the message, or link from it.
    assert.equal(type, 'text');
    assert.ok(group && text);
    return Buffer.byteLength(text) <= MOST_BYTES[robot] && posts.push({ robot, group, text }) > 0;
  }

  function wecom(group: string, { msgtype, text }: Body): object {
    if (group === REMOVED) return { errcode: 93000, errmsg: 'invalid webhook url' };
    if (!post('wecom', group, msgtype, text?.content)) return { errcode: 40058, errmsg: 'exceed max length' };
    return { errcode: 0, errmsg: 'ok' };
  }

  function dingtalk(query: URLSearchParams, { msgtype, text }: Body): object {
    const { access_token: group = '', timestamp = '', sign } = Object.fromEntries(query);
    if (group === REMOVED) return { errcode: 300001, errmsg: 'token is not exist' };
    if (!isRecent(Number(timestamp)) || sign !== signDingtalk(timestamp))
      return { errcode: 310000, errmsg: 'sign not match' };
    if (!post('dingtalk', group, msgtype, text?.content)) return { errcode: 460101, errmsg: 'message too long' };
    return { errcode: 0, errmsg: 'ok' };
  }

  function feishu(group: string, { msg_type, content, timestamp = '', sign }: Body): object {
    assert.equal(typeof timestamp, 'string');
    if (group === REMOVED) return { code: 19001, msg: 'param invalid: incoming webhook access token invalid' };
    if (!isRecent(Number(timestamp) * 1000) || sign !== signFeishu(timestamp))
      return { code: 19021, msg: 'sign match fail or timestamp is not within one hour from current time' };
    if (!post('feishu', group, msg_type, content?.text)) return { code: 9499, msg: 'Bad Request' };
    return { code: 0, msg: 'success', data: {} };
  }

  function answer({ method, path, query, headers, body }: MockRequest): object {
    assert.equal(method, 'POST');
    assert.match(headers['content-type'] ?? '', /^application\/json/);
    const message = JSON.parse(body) as Body;
    if (path === '/cgi-bin/webhook/send') return wecom(query.get('key') ?? '', message);
    if (path === '/robot/send') return dingtalk(query, message);
    const group = /^\/open-apis\/bot\/v2\/hook\/([\w-]+)$/.exec(path)?.[1];
    return feishu(group ?? assert.fail('No robot has this path.'), message);
  }

  return {
    ...(await startMock(t, (request) => json(answer(request)))),
    /** What a group has read, oldest first. */
    textsIn: (group: string) => posts.filter((each) => each.group === group).map(({ text }) => text),
  };
}
