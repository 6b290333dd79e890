// What the person who does the cleaning can do with a task.
import type { Router } from 'vue-router';
import { api, at, unwrap } from '../../shared/api';
import { present, type Action } from '../../staff/action';
import { isMine, isUnfinished, releaseTask } from '../../staff/cleaning/taskActions';
import type { Task } from '../../staff/records';
import { doorOpened } from '../../staff/unlock';
import { t } from './workWording';

export function isMineToDo(task: Task): boolean {
  return isMine(task) && isUnfinished(task);
}

/** The way to a task's own page: by taking it, or by coming back to it. */
export function takeUp(task: Task, router: Router): Action[] {
  const show = () => router.push(`/cleaning/${task.id}`);
  const claim = () => unwrap(api.POST('/admin/cleaning-tasks/{id}/claim', at(task.id))).then(show);
  return present([
    task.state === 'open' && { label: t.claim, main: true, run: claim },
    isMineToDo(task) && { label: t.resume, main: true, run: show },
  ]);
}

export function release(task: Task, router: Router): Action {
  async function run(): Promise<void> {
    await releaseTask(task);
    await router.replace('/cleaning');
  }
  return { label: t.release, done: t.released, run };
}

/** Opening the room is also what starts the work, so a space without a lock has that action too. */
export function doorActions({ id, state, has_lock, has_street_door, occupied }: Task): Action[] {
  const open = (door: 'room' | 'street') =>
    unwrap(api.POST('/admin/cleaning-tasks/{id}/open', { ...at(id), body: { door } }));
  const unlock = (door: 'room' | 'street', label: string): Action => ({
    label,
    done: t.opened,
    run: async () => doorOpened((await open(door)).unlock_id ?? ''),
  });
  const started = state === 'working';
  return present<Action>([
    has_street_door && unlock('street', t.openStreet),
    !occupied && has_lock && { ...unlock('room', started ? t.openRoom : t.openAndStart), main: !started },
    !occupied && !has_lock && !started && { label: t.start, main: true, run: () => open('room') },
  ]);
}
