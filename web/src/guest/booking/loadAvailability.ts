import { api, unwrap, type Schemas } from '../../shared/api';
import { addDays } from '../../shared/time';
import { toAvailability, type Availability } from './availability';

export async function loadAvailability(space: Schemas['Space'], date: string): Promise<Availability> {
  const schedule = (day: string) =>
    unwrap(api.GET('/spaces/{id}/schedule', { params: { path: { id: space.id }, query: { date: day } } }));
  const days = await Promise.all([schedule(date), schedule(addDays(date, 1))]);
  return toAvailability(date, days, space.cleaning_minutes);
}
