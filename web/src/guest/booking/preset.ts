// A booking form can start from choices made elsewhere: a search, a wait, or the booking being changed.
import type { LocationQuery, RouteLocationRaw } from 'vue-router';
import type { Schemas } from '../../shared/api';

export type Preset = Omit<Schemas['BookingRequest'], 'space_id'>;

export function bookingLink(spaceId: string, preset: Preset): RouteLocationRaw {
  const { start, end, persons, extras } = preset;
  const query = { start, end, persons: persons ?? undefined, package: preset.package ?? undefined, extras };
  return { path: `/spaces/${spaceId}`, query };
}

/** What `bookingLink` put in the address. A link that was cut short leads to the ordinary form. */
export function presetFrom(query: LocationQuery): Preset | undefined {
  const [start, end] = [String(query.start), String(query.end)];
  const persons = Math.max(1, Math.floor(Number(query.persons)) || 1);
  const offer = typeof query.package === 'string' ? query.package : undefined;
  const extras = [query.extras].flat().filter((code) => typeof code === 'string');
  return Date.parse(start) < Date.parse(end) ? { start, end, persons, package: offer, extras } : undefined;
}
