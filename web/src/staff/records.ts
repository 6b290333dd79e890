// The API's records, under the names that the staff screens use.
import type { Schemas } from '../shared/api';
import type { Loan, Pickup, Purchase } from '../shared/orders';

export type StaffOrder = Schemas['StaffOrder'];
export type StaffBooking = StaffOrder & Schemas['BookingDetails'];
export type StaffLoan = Loan<StaffOrder>;
export type StaffPurchase = Purchase<StaffOrder>;
export type StaffPickup = Pickup<StaffOrder>;
export type Collector = Schemas['Collector'];
export type Stock = Schemas['Stock'];
export type Sale = Schemas['StaffSale'];
export type Cabinet = Schemas['CabinetSummary'];
export type Grid = Schemas['CabinetGrid'];
export type Cell = Schemas['GridCell'];
export type Copy = Schemas['BookCopy'];
export type Member = Schemas['MemberRecord'];
export type Holding = Schemas['Coupon'] | Schemas['Card'];
export type Block = Schemas['Block'];
export type Task = Schemas['CleaningTask'];
export type RefundRequest = Schemas['StaffRefundRequest'];
export type Withdrawal = Schemas['StaffWithdrawal'];
