// An order carries the details of its kind beside the fields that all kinds share.
import type { Schemas } from './api';

type Order = Schemas['Order'];

export type Booking<T = Order> = Extract<T, Schemas['BookingDetails']>;
export type Topup<T = Order> = Extract<T, Schemas['TopupDetails']>;
export type CardOrder<T = Order> = Extract<T, Schemas['CardDetails']>;
export type Loan<T = Order> = Extract<T, Schemas['LoanDetails']>;
export type Purchase<T = Order> = Extract<T, Schemas['PurchaseDetails']>;
export type Pickup<T = Order> = Extract<T, Schemas['PickupDetails']>;

export const isBooking = <T extends Order>(order: T): order is Booking<T> => order.kind === 'booking';
export const isTopup = <T extends Order>(order: T): order is Topup<T> => order.kind === 'topup';
export const isCardOrder = <T extends Order>(order: T): order is CardOrder<T> => order.kind === 'card';
export const isLoan = <T extends Order>(order: T): order is Loan<T> => order.kind === 'loan';
export const isPurchase = <T extends Order>(order: T): order is Purchase<T> => order.kind === 'purchase';
export const isPickup = <T extends Order>(order: T): order is Pickup<T> => order.kind === 'pickup';
