import { api, unwrap, type Schemas } from '../../shared/api';
import { addDays } from '../../shared/time';
import { toAvailability, type Availability } from './availability';

/** The time that `ownOrderId` claims counts as free. */
export async function loadAvailability(
  space: Schemas['Space'],
  date: string,
  ownOrderId?: string,
): Promise<Availability> {
  const schedule = (day: string) =>
    unwrap(
      api.GET('/spaces/{id}/schedule', {
        params: { path: { id: space.id }, query: { date: day, ignore_order_id: ownOrderId } },
      }),
    );
  const days = await Promise.all([schedule(date), schedule(addDays(date, 1))]);
  return toAvailability(date, days, space.cleaning_minutes);
}

/** Refused while nobody can walk in. */
export function loadWalkIn(id: string, persons?: number) {
  return unwrap(api.GET('/spaces/{id}/walk-in', { params: { path: { id }, query: { persons } } }));
}
