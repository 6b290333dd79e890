import { can } from '../../admin/session';
import type { Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { zonedInstant } from '../../shared/time';
import { present, type FormAction } from '../action';
import { sendCleaner } from '../cleaning/taskActions';
import { blockTime } from './blocks';
import { bookForGuest } from './bookForGuest';
import { openDoor, switchPower } from './deviceActions';

/** Where a form starts on the day that is being looked at: now, or at noon on a day to come. */
export function firstMoment(date: string, zone: string): number {
  const isAhead = zonedInstant(date, '00:00', zone) > thisMinute.value;
  return isAhead ? zonedInstant(date, '12:00', zone) : thisMinute.value;
}

/** What the signed-in role can do with a space, while looking at `date`. */
export function spaceActions(space: Schemas['TimelineSpace'], shop: Schemas['Shop'], date: string): FormAction[] {
  if (!can('operate')) return [];
  const start = firstMoment(date, shop.timezone);
  const opposite = space.power_on ? 'off' : 'on';
  return present([
    { ...bookForGuest({ shopId: shop.id, spaceId: space.id, start }), main: true },
    openDoor(space.id),
    switchPower(space.id, space.power_mode === 'auto' ? opposite : 'auto'),
    blockTime(space.id, shop.timezone, start),
    !space.dirty && sendCleaner(space),
  ]);
}
