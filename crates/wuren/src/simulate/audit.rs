//! At the end, the server's account of the money is held against the provider's and the members' own.

use std::collections::BTreeMap;

use anyhow::Result;
use base::{OrderId, Value};
use db::params;

use super::Fen;
use super::member::{Bill, Me, Member};
use super::script::Shop;
use super::story::verify;
use super::views::Order;
use super::world::World;

/// Without the columns that hold the server's own randomness, such as salts, codes and traces.
const DIGESTED: &[&str] = &[
    "* from orders",
    "id, order_id, provider, amount, state, transaction_id, returned, created_at from payments",
    "* from refunds",
    "id, member_id, amount, round, state, created_at from transfers",
    "* from ledger",
    "* from wallet_entries",
    "order_id, space_id, starts_at, ends_at, entered_at, finished_at from bookings",
    "* from commands",
    "* from copies",
    "* from cells",
    "order_id, copy_id, cell_id, picked_up_at, due_at from loans",
    "* from stocks",
    "* from purchase_items",
    "* from pickups",
    "id, kind, cause, order_id, count, raised_at, resolved_at from alerts",
    "id, subject_table, subject_id, actor_kind, event, to_state, amount, at from journal where subject_table <> 'staff'",
];

pub async fn compare_money(Shop { world, owner, members, .. }: &Shop) -> Result<()> {
    let listed: Vec<Order> = owner.list("/admin/orders?").await?;
    let mut orders = BTreeMap::from_iter(listed.into_iter().map(|order| (order.id, order)));
    for member in members {
        let spent = compare_orders(member, &mut orders);
        let (flow, Me { balance, .. }) =
            (world.provider.flow(|payer| payer.member == member.id), member.get("/me").await?);
        let left = flow.taken - flow.refunded + member.earned.get() - world.provider.transferred(member.id) - spent;
        verify!(world.story, balance == left, "{} should have {left} in their wallet, and has {balance}", member.name);
    }
    for id in orders.keys() {
        world.story.mismatch(format_args!("{id} is an order that no member was told of"));
    }

    let sql = "select cast(sum(case debit when 'provider' then amount else -amount end) as bigint) from ledger
               where 'provider' in (debit, credit)";
    let recorded: Fen = world.server.app()?.db.read().await?.value(sql, params![]).await?.unwrap_or_default();
    let real = world.provider.balance();
    verify!(world.story, recorded == real, "the provider holds {real}, and the ledger says {recorded}");
    Ok(())
}

/// Takes the member's out of `orders`, and returns what they have spent on them.
fn compare_orders(member: &Member, orders: &mut BTreeMap<OrderId, Order>) -> Fen {
    let (story, mut spent) = (&member.world.story, 0);
    for (&id, Bill { worth, from_wallet }) in &*member.bills.borrow() {
        let Some(Order { kind, state, total, paid, refunded, refunding, due, ended_at, .. }) = orders.remove(&id)
        else {
            story.mismatch(format_args!("{id} was acknowledged, and is gone"));
            continue;
        };
        let (flow, order) = (member.world.provider.flow(|payer| payer.order == id), format!("{kind} {id} ({state})"));
        let given = flow.taken + from_wallet;
        verify!(story, paid == given, "{order} was really paid {given}, and shows {paid}");
        // What went back into the wallet shows in the member's balance.
        let to_wallet = (refunded - flow.refunded).clamp(0, *from_wallet);
        let (back, kept) = (flow.refunded + to_wallet, given - flow.refunded - to_wallet);
        verify!(story, refunded == back, "{order} was really refunded {back}, and shows {refunded}");
        verify!(story, refunding == 0, "{order} still has {refunding} on its way back");
        if ended_at.is_some() {
            verify!(story, kept + due == total, "{order} costs {total}, and the shop really kept {kept}");
        } else {
            verify!(story, state == "borrowed" || state == "overdue", "{order} never ended");
        }
        verify!(story, worth.contains(&total), "{order} costs {total}, and what its member got is worth {worth:?}");
        spent += if kind == "topup" { 0 } else { kept };
    }
    spent
}

pub async fn digest_tables(world: &World) -> Result<()> {
    let mut snapshot = world.server.app()?.db.snapshot().await?;
    for selection in DIGESTED {
        let rows: Vec<Vec<Value>> = snapshot.rows(&format!("select {selection} order by 1, 2"), params![]).await?;
        rows.iter().flatten().for_each(|value| world.story.digest(&format!("{value:?}")));
    }
    Ok(())
}
