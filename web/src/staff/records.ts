// The API's records, under the names that the staff screens use.
import type { Schemas } from '../shared/api';
import type { Loan } from '../shared/orders';

export type StaffOrder = Schemas['StaffOrder'];
export type StaffBooking = StaffOrder & Schemas['BookingDetails'];
export type StaffLoan = Loan<StaffOrder>;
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
