// What a manager can do about cleaning.
import { can, me } from '../../admin/session';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { dotted, present, type Action, type FormAction } from '../action';
import type { Task } from '../records';

const t = defineMessages(
  {
    send: {
      label: '安排保洁',
      effect: '这个空间会标为待打扫，保洁员能看到新任务。',
      done: '已安排保洁',
      reasons: ['顾客反映不干净', '定期清洁'],
    },
    release: { label: '改派他人', done: '其他保洁员可以接单了' },
    accept: { label: '通过', done: '已通过' },
    reject: {
      label: '不通过',
      effect: '这次不计工钱，并生成一个新任务。保洁员会看到你填写的原因。',
      done: '已退回重做',
      reasons: ['桌面没擦干净', '垃圾没倒', '照片看不清'],
    },
    cancel: {
      label: '无需打扫',
      effect: '任务会取消，这个空间算作干净。',
      done: '任务已取消',
      reasons: ['本来就干净', '我已经打扫了'],
    },
  },
  {
    send: {
      label: 'Send a cleaner',
      effect: 'The space is marked as dirty, and cleaners see a new task.',
      done: 'A cleaning task was made',
      reasons: ['A guest complained', 'Routine cleaning'],
    },
    release: { label: 'Offer it to others', done: 'Another cleaner can take it now' },
    accept: { label: 'Accept', done: 'Accepted' },
    reject: {
      label: 'Reject',
      effect: 'This one is not paid, and a new task is made. The cleaner reads your reason.',
      done: 'Sent back to be done again',
      reasons: ['The table is not clean', 'The bin was not emptied', 'The photos are unclear'],
    },
    cancel: {
      label: 'No cleaning needed',
      effect: 'The task is cancelled, and the space counts as clean.',
      done: 'The task is cancelled',
      reasons: ['It was left clean', 'I cleaned it myself'],
    },
  },
);

export function isUnfinished({ state }: Task): boolean {
  return state === 'open' || state === 'claimed' || state === 'working';
}

export function isMine(task: Task): boolean {
  return task.cleaner_id === me.value?.id;
}

export function releaseTask({ id }: Task) {
  return unwrap(api.POST('/admin/cleaning-tasks/{id}/release', at(id)));
}

export function sendCleaner(space: { id: string; name: string }): FormAction {
  const send = (reason: string) => unwrap(api.POST('/admin/cleaning-tasks', { body: { space_id: space.id, reason } }));
  return { ...t.send, subject: space.name, form: () => ({ send }) };
}

export function reviewActions(task: Task): Action[] {
  if (!can('operate')) return [];
  const dismiss = (verb: 'reject' | 'cancel'): FormAction => ({
    ...t[verb],
    subject: dotted(task.space_name, task.cleaner_name),
    form: () => ({
      send: (reason) => unwrap(api.POST(`/admin/cleaning-tasks/{id}/${verb}`, { ...at(task.id), body: { reason } })),
    }),
  });
  if (isUnfinished(task)) {
    const isWithAnother = task.state !== 'open' && !isMine(task);
    return present<Action>([isWithAnother && { ...t.release, run: () => releaseTask(task) }, dismiss('cancel')]);
  }
  if (task.state !== 'submitted') return [];
  const accept = () => unwrap(api.POST('/admin/cleaning-tasks/{id}/accept', at(task.id)));
  const mayAccept = !isMine(task) || can('administer');
  return present<Action>([mayAccept && { ...t.accept, main: true, run: accept }, dismiss('reject')]);
}
