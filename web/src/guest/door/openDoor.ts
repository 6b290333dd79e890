import { api, at, unwrap, type Schemas } from '../../shared/api';
import { isBooking, type Booking } from '../../shared/orders';

/** What a booking and a link shared with a friend both say about their doors. */
export type DoorAccess = Pick<
  Booking,
  'shop' | 'space_name' | 'start' | 'end' | 'opens_at' | 'has_lock' | 'has_street_door' | 'unlock' | 'keypad_doors'
> &
  Partial<Pick<Booking, 'entered_at' | 'finished_at' | 'street_door_until' | 'locked_out'>>;

export interface DoorProps {
  access: DoorAccess;
  /** Names the booking to the checks of a guarded door. */
  doorway: Schemas['Doorway'];
  request: (door: Schemas['Door']) => Promise<DoorAccess | undefined>;
  requestCode: (door: Schemas['Door']) => Promise<Schemas['KeypadCode']>;
  refresh: () => Promise<void>;
}

export async function openDoor(orderId: string, door: Schemas['Door']): Promise<DoorAccess | undefined> {
  const order = await unwrap(api.POST('/orders/{id}/open', { ...at(orderId), body: { door } }));
  return isBooking(order) ? order : undefined;
}

export function requestCode(orderId: string, door: Schemas['Door']): Promise<Schemas['KeypadCode']> {
  return unwrap(api.POST('/orders/{id}/keypad-code', { ...at(orderId), body: { door } }));
}
