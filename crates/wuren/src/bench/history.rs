//! A chain's past, written with SQL, because a million visits would take an hour to play through the API.
//!
//! Each space is booked three times a day. One booking in 19 expires unpaid, and the others are paid, visited and
//! settled, with a deposit refunded to every other one. The five promises are checked afterwards.

use anyhow::Result;
use base::{Found, Moment, Zone};
use db::Db;
use serde_json::json;
use sim::{Client, Created, load};

use crate::progress;

const SHOPS: i64 = 50;
const SPACES: i64 = 1000;
const ORDERS_A_DAY: i64 = 3 * SPACES;
const ORDERS_PER_MEMBER: i64 = 10;
const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// Fills data that has no members or shops yet. The last day is yesterday.
pub async fn fill(db: &Db, owner: &Client, orders: i64) -> Result<()> {
    let plan: Created = owner.post("/admin/rate-plans", &load::rate_plan()).await?;
    for number in 1..=SHOPS {
        let hours = json!([{"from": "08:00", "to": "02:00"}]);
        let shop = json!({"name": format!("Shop {number}"), "timezone": "Asia/Shanghai", "hours": hours});
        let shop: Created = owner.post("/admin/shops", &shop).await?;
        for number in 1..=SPACES / SHOPS {
            let name = format!("Room {number}");
            let space =
                json!({"shop_id": shop.id, "name": name, "kind": "tea", "capacity": 4, "rate_plan_id": plan.id});
            owner.post::<Created>("/admin/spaces", &space).await?;
        }
    }

    let (days, members) = ((orders - 1) / ORDERS_A_DAY + 1, (orders - 1) / ORDERS_PER_MEMBER + 1);
    let china = Zone::mainland_china();
    let began = china.day(china.local(Moment::real()).date()).found()?.0.millis() - days * DAY;
    // `Chain::members` signs in with these phones.
    let sign_up = format!(
        "{} insert into members (phone, name, created_at)
         select '+86138' || (10000000 + n), 'Guest ' || n, {began} from numbers order by n",
        numbers(1, members)
    );
    run(db, &sign_up).await?;
    for day in progress::bar("Filling the history", days as u64).wrap_iter(0..days) {
        let before = day * ORDERS_A_DAY;
        run(db, &one_day(began + day * DAY, before, orders.min(before + ORDERS_A_DAY), members)).await?;
    }
    db.tidy("shops, spaces, members, orders, first_orders, bookings, claims, payments, refunds, ledger, journal")
        .await?;
    Ok(())
}

async fn run(db: &Db, script: &str) -> Result<()> {
    let mut write = db.begin().await?;
    write.script(script).await?;
    Ok(write.commit().await?)
}

fn numbers(first: i64, last: i64) -> String {
    format!(
        "with recursive numbers (n) as (select cast({first} as bigint) union all select n + 1 from numbers where n < {last})"
    )
}

/// The orders after the id `before`, up to `last`. Multiplying by primes scatters spaces, members and times.
fn one_day(midnight: i64, before: i64, last: i64, members: i64) -> String {
    let (numbers, spaces_per_shop) = (numbers(before + 1, last), SPACES / SHOPS);
    format!(
        r#"create temporary table visits as {numbers}, drafts as (
            select n as id, n * 7919 % {SPACES} + 1 as space_id, n * n % 1000003 % {members} + 1 as member_id,
                   {midnight} + (10 + (n - {before} - 1) / {SPACES} * 4) * {HOUR} + n % 3 * 30 * {MINUTE} as starts_at,
                   60 + n % 7 % 4 * 30 as minutes, n % 2 * 5000 as deposit, n % 19 > 0 as is_paid,
                   case when n % 11 = 0 then 'staff' else 'app' end as channel
            from numbers)
        select *, (space_id - 1) / {spaces_per_shop} + 1 as shop_id, starts_at + minutes * {MINUTE} as ends_at,
               {midnight} + 8 * {HOUR} + (id - {before}) * 1000 as at, minutes * 4000 / 60 as total
        from drafts;

        insert into orders (kind, channel, member_id, shop_id, state, standing, lines, total, deposit, paid, refunded, due,
                            created_at, paid_at, ended_at)
        select 'booking', channel, member_id, shop_id,
               case when is_paid then 'completed' else 'expired' end, case when is_paid then 'ended' else 'lapsed' end,
               '[{{"kind":"time","amount":' || total || ',"minutes":' || minutes || '}}]',
               case when is_paid then total else 0 end, deposit, case when is_paid then total + deposit else 0 end,
               case when is_paid then deposit else 0 end, 0, at, case when is_paid then at end,
               case when is_paid then ends_at else at + 5 * {MINUTE} end
        from visits order by id;
        insert into bookings (order_id, space_id, plan_version_id, starts_at, claimed_from, ends_at, persons, extras,
                              cleaning_minutes, entered_at, finished_at, in_use_until)
        select id, space_id, 1, starts_at, starts_at, ends_at, 2, '[]', 0, case when is_paid then starts_at end,
               case when is_paid then ends_at end, case when is_paid then ends_at end
        from visits order by id;
        insert into claims (space_id, starts_at, ends_at, order_id)
        select space_id, starts_at, ends_at, id from visits where is_paid;
        insert into payments (order_id, provider, salt, amount, state, transaction_id, returned, created_at)
        select id, 'sandbox', 'bench', total + deposit, 'succeeded', 'bench' || id, deposit, at
        from visits where is_paid order by id;

        create temporary table paid_visits as
        select visits.*, (select payments.id from payments where order_id = visits.id) as payment_id from visits where is_paid;
        insert into first_orders (member_id, shop_id, paid_at)
        select member_id, shop_id, at from paid_visits where true order by id on conflict do nothing;
        insert into refunds (order_id, payment_id, amount, reason, state, created_at)
        select id, payment_id, deposit, 'settlement', 'succeeded', ends_at from paid_visits where deposit > 0 order by ends_at;
        insert into ledger (at, shop_id, order_id, payment_id, debit, credit, amount, channel, provider)
        select * from (
            select at, shop_id, id, payment_id, 'provider', 'held', total + deposit as amount, null, 'sandbox' from paid_visits
            union all select ends_at, shop_id, id, null, 'held', 'revenue', total, channel, null from paid_visits
            union all select ends_at, shop_id, id, payment_id, 'held', 'refunding', deposit, null, null from paid_visits
            union all select ends_at, shop_id, id, payment_id, 'refunding', 'provider', deposit, null, 'sandbox' from paid_visits) as postings
        where amount > 0 order by at, id;

        insert into journal (subject_table, subject_id, at, event, from_state, to_state, actor_kind, trace_id)
        select subject_table, id, at, event, from_state, to_state, 'system', 'bench' from (
            select 'orders' as subject_table, id, at, 'created' as event, null as from_state, 'pending_payment' as to_state,
                   1 as step from visits
            union all select 'orders', id, at + 5 * {MINUTE}, 'expire', 'pending_payment', 'expired', 2 from visits where not is_paid
            union all select 'orders', id, at, 'pay', 'pending_payment', 'paid', 2 from paid_visits
            union all select 'orders', id, starts_at, 'start', 'paid', 'in_progress', 3 from paid_visits
            union all select 'orders', id, ends_at, 'finish', 'in_progress', 'settling', 4 from paid_visits
            union all select 'orders', id, ends_at, 'settle', 'settling', 'completed', 5 from paid_visits
            union all select 'payments', payment_id, at, 'created', null, 'pending', 1 from paid_visits
            union all select 'payments', payment_id, at, 'succeed', 'pending', 'succeeded', 2 from paid_visits
            union all select 'refunds', id, created_at, 'created', null, 'pending', 1 from refunds where order_id > {before}
            union all select 'refunds', id, created_at, 'confirm', 'pending', 'succeeded', 2 from refunds where order_id > {before}
        ) as entries order by at, step;
        drop table visits;
        drop table paid_visits;"#
    )
}
