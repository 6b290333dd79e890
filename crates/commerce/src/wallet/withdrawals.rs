//! Taking a top-up back. It leaves the wallet when it is asked for, and the shop when staff approve.

use axum::http::StatusCode;
use base::{Found, Id, Moment, Money, OrderId, Reason, Refusal, Result, refusals};
use db::{Connection, params};
use platform::alerts::AlertKind;
use platform::http::{Answer, Json, Member, NoBody, Page, Paging, Path, Query};
use platform::journal::{Entry, Subject};
use platform::staff::{Because, Located, Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::{EntryKind, Funds, topups};
use crate::ledger::{Account, Occasion};
use crate::orders::{self, CommonLine, Line, Order, OrderView};
use crate::payments::WALLET;
use crate::prepayments;
use crate::refunds::RefundReason;
use crate::review::{self, Requester, ReviewFilter, ReviewState, Reviewed, Verdict};

base::id!(WithdrawalId, "wdr");

impl Subject for WithdrawalId {
    const TABLE: &'static str = "withdrawals";
}

impl Located for WithdrawalId {
    const SHOPS: &'static str =
        "select shop_id from orders where id = (select order_id from withdrawals where id = $1)";
}

impl Reviewed for WithdrawalId {
    const ALERT: AlertKind = AlertKind::new("withdrawal_requested", "A member wants a top-up back", "会员申请退回充值");
}

refusals! {
    enum WithdrawalRefusal {
        Spent = (409, "insufficient_balance", "This top-up has been spent, so there is nothing to withdraw.", "这笔充值已经用完，没有可退回的金额。"),
        InUse = (409, "wallet_in_use", "An order that was paid from the wallet is not over yet. Try again once it is.", "还有用余额支付的订单没有结束，请在订单结束后再申请。"),
    }
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Withdrawal from "withdrawals" {
        id: WithdrawalId,
        #[serde(skip)]
        pub order_id: OrderId,
        amount: Money,
        forfeited: Money,
        #[serde(skip)]
        bonus: Money,
        state: ReviewState,
        answer: Option<Reason>,
        created_at: Moment,
    }
}

#[derive(Clone, Copy, Serialize, ToSchema)]
struct WithdrawalQuote {
    /// What goes back to the member.
    amount: Money,
    /// The top-up's whole bonus. Any of it that has been spent comes off the cash.
    forfeited: Money,
    /// The part of that which the wallet still has.
    #[serde(skip)]
    bonus: Money,
}

impl WithdrawalQuote {
    async fn of(connection: &mut Connection, order: &Order, funds: Funds) -> Result<Self> {
        let forfeited = topups::bonus_of(connection, order).await?;
        let sql = "select 1 from withdrawals where order_id = $1 and state <> 'rejected'";
        if order.state != prepayments::State::Completed.into() || connection.exists(sql, params![order.id]).await? {
            return Err(Refusal::wrong_state().into());
        }
        let sql = "select 1 from orders join payments on order_id = orders.id
                   where member_id = $1 and standing = 'open' and provider = $2 and returned < amount limit 1";
        if connection.exists(sql, params![order.member_id, WALLET]).await? {
            return Err(WithdrawalRefusal::InUse.into());
        }
        // Older money is spent first, so a top-up that was spent cannot be taken out of what came later.
        let sql = "with credits as (
                select order_id, coalesce(order_id, -id) as credit, id, cash + bonus as amount,
                    kind in ('payout', 'transfer', 'transfer_returned') as is_earnings
                from wallet_entries where member_id = $1 and kind not in ('payment', 'refund'))
            select is_earnings, cast(sum(amount) as bigint) from credits group by credit, is_earnings
            having min(id) > (select min(id) from credits where order_id = $2)";
        let later: Vec<(bool, Money)> = connection.rows(sql, params![order.member_id, order.id]).await?;
        // A transfer can be of payouts from before the top-up, so it offsets only other payouts.
        let sum =
            |of_earnings| later.iter().filter(|credit| credit.0 == of_earnings).map(|credit| credit.1).sum::<Money>();
        let later = sum(true).max(Money::ZERO) + sum(false).max(Money::ZERO);
        let amount = funds.cash.min(funds.total() - later - forfeited).clamp(Money::ZERO, order.total);
        Ok(Self { amount, forfeited, bonus: forfeited.min(funds.bonus) })
    }

    /// Takes it out of the wallet, or puts it back.
    async fn post(self, tx: &mut Tx, order: &Order, kind: EntryKind) -> Result<()> {
        let taken = Funds { cash: self.amount + self.forfeited - self.bonus, bonus: self.bonus };
        let (change, granted) =
            if kind == EntryKind::Withdrawal { (-taken, -self.forfeited) } else { (taken, self.forfeited) };
        Occasion::of(order).post(tx, Account::Promotion, Account::InTransit, granted).await?;
        super::post(tx, order.member_id, kind, change, Occasion::of(order)).await
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(quote_withdrawal))
        .routes(routes!(withdraw_topup))
        .routes(routes!(list_withdrawals))
        .routes(routes!(approve_withdrawal))
        .routes(routes!(reject_withdrawal))
}

/// Shows what withdrawing a top-up would return.
#[utoipa::path(get, path = "/orders/{id}/withdrawal-quote", tag = "wallet", security(("bearer" = [])), responses((status = 200, body = WithdrawalQuote)))]
async fn quote_withdrawal(member: Member, Path(id): Path<OrderId>) -> Result<Json<WithdrawalQuote>> {
    let mut snapshot = member.app.db.snapshot().await?;
    let (order, funds) =
        (orders::load_own(&mut snapshot, member.id, id).await?, Funds::of(&mut snapshot, member.id).await?);
    WithdrawalQuote::of(&mut snapshot, &order, funds).await.map(Json)
}

/// Asks for what is left of a top-up, and forfeits its bonus.
#[utoipa::path(post, path = "/orders/{id}/withdraw", tag = "wallet", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn withdraw_topup(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| {
        let (funds, state, now) = (Funds::lock(tx, order.member_id).await?, ReviewState::Pending, tx.now);
        let quote @ WithdrawalQuote { amount, forfeited, bonus } = WithdrawalQuote::of(tx, order, funds).await?;
        if !amount.is_positive() {
            return Err(WithdrawalRefusal::Spent.into());
        }
        quote.post(tx, order, EntryKind::Withdrawal).await?;
        let sql = "insert into withdrawals (order_id, amount, forfeited, bonus, state, created_at)
                   values ($1, $2, $3, $4, $5, $6)";
        let withdrawal: WithdrawalId = tx.insert(sql, params![id, amount, forfeited, bonus, state, now]).await?;
        tx.journal(withdrawal, Entry::created(state).amount(amount)).await?;
        tx.journal(id, order.note("asked_to_withdraw").amount(amount)).await?;
        WithdrawalId::ALERT.raise(tx, &withdrawal.to_string(), order.whereabouts()).await?;
        order.announce(tx)
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct StaffWithdrawal {
    #[serde(flatten)]
    withdrawal: Withdrawal,
    #[serde(flatten)]
    requester: Requester,
}

impl StaffWithdrawal {
    async fn of_all(connection: &mut Connection, withdrawals: Vec<Withdrawal>) -> Result<Vec<Self>> {
        let order_ids = Vec::from_iter(withdrawals.iter().map(|withdrawal| withdrawal.order_id));
        let requesters = Requester::of(connection, order_ids).await?;
        let view = |withdrawal: Withdrawal| {
            Ok(Self { requester: requesters.get(&withdrawal.order_id).found()?.clone(), withdrawal })
        };
        withdrawals.into_iter().map(view).collect()
    }
}

/// Lists members' requests to withdraw a top-up.
#[utoipa::path(get, path = "/admin/withdrawals", tag = "wallet", params(ReviewFilter, Paging), responses((status = 200, body = Page<StaffWithdrawal>)))]
async fn list_withdrawals(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<ReviewFilter>,
) -> Result<Json<Page<StaffWithdrawal>>> {
    let (mut snapshot, filter) = (staff.app.db.snapshot().await?, only.for_staff(&staff));
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "id", filter, |withdrawal: &Withdrawal| withdrawal.id.key()).await?;
    Ok(Json(Page { items: StaffWithdrawal::of_all(&mut snapshot, items).await?, next }))
}

async fn decide(tx: &mut Tx, id: WithdrawalId, verdict: Verdict) -> Result<StaffWithdrawal> {
    let mut order = review::lock_order(tx, id).await?;
    review::answer(tx, id, &order, verdict).await?;
    let withdrawal: Withdrawal = tx.find("where id = $1", params![id]).await?.found()?;
    let Withdrawal { amount, forfeited, bonus, .. } = withdrawal;
    match verdict {
        Verdict::Approve => {
            let lines = order.lines_and(Line::new(CommonLine::Refund, -amount));
            prepayments::refund_down_to(tx, &mut order, lines, RefundReason::Withdrawal).await?;
        }
        Verdict::Reject => {
            WithdrawalQuote { amount, forfeited, bonus }.post(tx, &order, EntryKind::WithdrawalReturned).await?
        }
    }
    StaffWithdrawal::of_all(tx, vec![withdrawal]).await?.pop().found()
}

/// Sends a withdrawal back the way that the top-up was paid.
#[utoipa::path(post, path = "/admin/withdrawals/{id}/approve", tag = "wallet", request_body = Because, responses((status = 200, body = StaffWithdrawal)))]
async fn approve_withdrawal(
    staff: Staff<can::Account>,
    Own(id): Own<WithdrawalId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff.because(&input.reason).ok(async |tx| decide(tx, id, Verdict::Approve).await).await
}

/// Puts a withdrawal back into the wallet, with its bonus.
#[utoipa::path(post, path = "/admin/withdrawals/{id}/reject", tag = "wallet", request_body = Because, responses((status = 200, body = StaffWithdrawal)))]
async fn reject_withdrawal(
    staff: Staff<can::Account>,
    Own(id): Own<WithdrawalId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff.because(&input.reason).ok(async |tx| decide(tx, id, Verdict::Reject).await).await
}
