// A booking form can start from choices made elsewhere: a search, a wait, or the booking being changed.
import type { LocationQuery, RouteLocationRaw } from 'vue-router';
import type { Schemas } from '../../shared/api';

export type Preset = Omit<Schemas['BookingRequest'], 'space_id'>;

export function bookingLink(spaceId: string, { start, end, persons }: Preset): RouteLocationRaw {
  return { path: `/spaces/${spaceId}`, query: { start, end, persons: persons ?? undefined } };
}

/** What `bookingLink` put in the address. A link that was cut short leads to the ordinary form. */
export function presetFrom(query: LocationQuery): Preset | undefined {
  const [start, end] = [String(query.start), String(query.end)];
  const persons = Math.max(1, Math.floor(Number(query.persons)) || 1);
  return Date.parse(start) < Date.parse(end) ? { start, end, persons } : undefined;
}
