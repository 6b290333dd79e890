import type { Tone } from '../../admin/ui/tone';
import { api, unwrap } from '../../shared/api';
import { formatPrice } from '../../shared/money';
import { formatMoment, toMillis } from '../../shared/time';
import { dotted, present } from '../action';
import { useItems, type Item, type Items } from '../item';
import type { Task } from '../records';
import { t } from './cleaningWording';
import { isMine, isUnfinished, reviewActions } from './taskActions';

const TONES: Record<Task['state'], Tone> = {
  open: 'warning',
  claimed: 'coming',
  working: 'coming',
  submitted: 'warning',
  accepted: 'good',
  rejected: 'bad',
  cancelled: 'quiet',
};

export function taskItem(task: Task): Item {
  const when = (instant: string) => formatMoment(instant, task.timezone);
  const ahead = task.occupied ? t.occupied : task.next_start && t.nextGuest(when(task.next_start));
  return {
    id: task.id,
    icon: 'broom',
    tone: TONES[task.state],
    title: task.space_name,
    status: { label: t.states[task.state], tone: TONES[task.state] },
    place: dotted(task.shop_name, task.cleaner_name),
    remarks: present([
      task.note && { by: t.cleaner, text: task.note },
      task.answer && { by: t.reviewer, text: task.answer },
    ]),
    advice: (isUnfinished(task) && ahead) || undefined,
    photos: task.photos,
    history: dotted(
      task.finished_at ? t.finishedAt(when(task.finished_at)) : t.since(when(task.created_at)),
      task.pay && t.pays(formatPrice(task.pay)),
    ),
    actions: reviewActions(task),
  };
}

/** One's own tasks first, then those whose next guest comes soonest. */
function byUrgency(a: Task, b: Task): number {
  const due = ({ next_start }: Task) => (next_start ? toMillis(next_start) : Number.MAX_SAFE_INTEGER);
  return Number(isMine(b)) - Number(isMine(a)) || due(a) - due(b);
}

/** The tasks of a view: "" for those that are still to do, "submitted" or "all". */
export function useTasks(view: () => string, shopId: () => string, describe = taskItem): Items {
  return useItems({
    news: 'cleaning',
    filters: [view, shopId],
    async page(cursor) {
      const state = view() === 'submitted' ? ('submitted' as const) : undefined;
      const query = { cursor, shop_id: shopId() || undefined, state, unfinished: !view() || undefined };
      const page = await unwrap(api.GET('/admin/cleaning-tasks', { params: { query } }));
      return view() ? page : { ...page, items: page.items.sort(byUrgency) };
    },
    describe,
    empty() {
      if (!view()) return { icon: 'check', title: t.allClean, hint: t.allCleanHint };
      return { icon: 'broom', title: view() === 'submitted' ? t.noneToReview : t.none };
    },
  });
}
