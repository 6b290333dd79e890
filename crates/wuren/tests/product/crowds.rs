//! Bookings that wait for the database together, which PostgreSQL writes in batches.

use futures_util::future::join_all;
use platform::batches::BATCHES_AT_ONCE;

use crate::support::*;

/// A guest, their `Idempotency-Key` and what they ask for.
type Wish<'a> = (&'a Caller, &'a str, Value);

/// More than there are batches at once, so that those between them share one.
const BYSTANDERS: usize = 2 * BATCHES_AT_ONCE;

/// Has all the wishes wait in the middle of a crowd, and then lets them at the database.
async fn at_once(sandbox: &Sandbox, wishes: &[Wish<'_>]) -> Vec<(u16, Value)> {
    let (space, bystander) = (sandbox.space(json!({})).await, sandbox.member().await);
    let bystanders = |from, to| vec![(&bystander, "", stay(&space, from, to)); BYSTANDERS];
    let crowd = [&bystanders("14:00", "15:00"), wishes, &bystanders("16:00", "17:00")].concat();
    let (db, mut answers) = (&sandbox.server().app.db, Vec::new());
    // A request that had to read its space first would seem to be waiting already.
    join_all(crowd.iter().map(|(guest, _, wish)| guest.post("/quotes", wish.clone()))).await;
    let (writers, batches) = if db.has_many_writers() { (16, BATCHES_AT_ONCE) } else { (1, 0) };
    let every_writer = join_all((0..writers).map(|_| db.begin())).await;
    for (index, (guest, key, wish)) in crowd.into_iter().enumerate() {
        let (guest, key) = (guest.clone(), if key.is_empty() { index.to_string() } else { key.into() });
        answers.push(tokio::spawn(async move { guest.post_with_key(&key, "/bookings", &wish).await }));
        // The first waits alone, and each of the next few begins a batch, which waits too.
        eventually(json!(true), async || json!(db.backlog() > index + index.min(batches))).await;
    }
    drop(every_writer);
    join_all(answers).await.into_iter().skip(BYSTANDERS).take(wishes.len()).map(Result::unwrap).collect()
}

/// The code of each refusal, and null for each booking.
fn codes(answers: &[(u16, Value)]) -> Value {
    answers
        .iter()
        .map(|(status, answer)| if *status == 201 { Value::Null } else { json!(answer["code"].as_str().unwrap()) })
        .collect()
}

/// A batch that fails is made good one by one, which no answer would show.
async fn assert_one_batch(sandbox: &Sandbox, answers: &[(u16, Value)]) {
    if sandbox.server().app.db.has_many_writers() {
        let key = |(_, order): &(u16, Value)| base::Id::key(id(order).parse::<base::OrderId>().unwrap()).to_string();
        let keys = Vec::from_iter(answers.iter().map(key)).join(", ");
        let transactions =
            sandbox.texts(&format!("select distinct cast(xmin as text) from orders where id in ({keys})")).await;
        assert_eq!(transactions.len(), 1);
    }
}

async fn spaces(sandbox: &Sandbox, count: usize) -> Vec<Value> {
    let space = sandbox
        .space_in(&sandbox.shop(json!({})).await, json!({"deposit": 5000}), json!({"cleaning_minutes": 15}))
        .await;
    join_all((0..count).map(|_| sandbox.twin(&space, json!({})))).await
}

#[test]
fn a_booking_in_a_crowd_is_the_same_as_one_made_alone() {
    scenario(async |sandbox| {
        let (spaces, guests) = (spaces(sandbox, 21).await, join_all((0..21).map(|_| sandbox.member())).await);
        let wishes = Vec::from_iter(
            guests.iter().zip(&spaces).map(|(guest, space)| (guest, "key", stay(space, "14:00", "16:00"))),
        );
        for ((guest, _, wish), space) in wishes.iter().zip(&spaces) {
            let (before, during) = (sandbox.member().await, sandbox.member().await);
            // It ends late enough to put off the early entry.
            before.book(space, "12:00", "13:40").await;
            let in_the_way = during.book(space, "14:00", "16:00").await;
            guest.post("/waits", wish.clone()).await;
            during.act(&in_the_way, "cancel").await;
        }
        let (_, alone) = guests[0].post_with_key("key", "/bookings", &wishes[0].2).await;
        let answers = at_once(sandbox, &wishes[1..]).await;

        let mut traces = Vec::new();
        for ((guest, key, wish), (status, order)) in wishes[1..].iter().zip(&answers) {
            let own = json!({"id": order["id"], "number": order["number"], "space_id": wish["space_id"]});
            assert_eq!((*status, order), (201, &merge(alone.clone(), own)));
            assert_eq!(&guest.get(&format!("/orders/{}", id(order))).await, order);
            assert_eq!(&guest.post_with_key(key, "/bookings", wish).await.1, order);
            assert_eq!(guest.get("/waits").await["items"], json!([]));
            let (journal, member) = (sandbox.journal(order).await, guest.get("/me").await);
            has(
                &journal,
                json!({"items": [{"event": "created", "amount": 8000, "actor": format!("member:{}", id(&member))}]}),
            );
            traces.push(journal["items"][0]["trace_id"].to_string());
        }
        assert_eq!(std::collections::HashSet::<String>::from_iter(traces).len(), 20);
        assert_one_batch(sandbox, &answers).await;

        guests[1].pay(&answers[0].1).await;
        sandbox.clock("11-03 09:05").await;
        let states = "select state from orders where state <> 'cancelled' group by state order by count(*)";
        assert_eq!(sandbox.texts(states).await, ["paid", "expired"]);
    });
}

#[test]
fn a_crowd_is_held_to_every_rule() {
    scenario(async |sandbox| {
        let (spaces, guests) = (spaces(sandbox, 9).await, join_all((0..10).map(|_| sandbox.member())).await);
        let wish = |guest: usize, space: &Value, from, to| (&guests[guest], from, stay(space, from, to));
        let (guarded, nameless) = (sandbox.space(json!({})).await, sandbox.newcomer("13700000001").await);
        sandbox.safeguards(&guarded, json!({"usual": {"real_name": true}})).await;
        sandbox
            .owner
            .post(&format!("/admin/members/{}/ban", id(&guests[0].get("/me").await)), because(json!({})))
            .await;
        guests[1].book(&spaces[0], "14:00", "16:00").await;
        guests[1].book(&spaces[0], "18:00", "19:00").await;
        for (from, to) in [("14:00", "15:00"), ("16:00", "17:00"), ("18:00", "19:00")] {
            guests[2].book(&spaces[1], from, to).await;
        }

        // Its booking reads between two of its writes.
        let strict = sandbox.space(json!({})).await;
        sandbox.house_rules(&strict["shop_id"], json!({"enter_dirty_early": false})).await;

        let mut answers = at_once(
            sandbox,
            &[
                wish(0, &spaces[2], "14:00", "15:00"),
                wish(1, &spaces[3], "14:00", "15:00"),
                wish(1, &spaces[4], "15:00", "16:00"),
                wish(2, &spaces[5], "14:00", "15:00"),
                (&nameless, "key", stay(&guarded, "14:00", "15:00")),
                wish(4, &spaces[0], "17:00", "17:46"),
                wish(5, &spaces[6], "14:00", "15:00"),
                wish(6, &spaces[6], "15:14", "16:00"),
                wish(7, &spaces[6], "17:00", "18:00"),
                wish(8, &spaces[7], "14:00", "15:00"),
                wish(8, &spaces[7], "14:00", "15:00"),
                wish(9, &strict, "14:00", "15:00"),
                wish(3, &spaces[8], "14:00", "15:00"),
            ],
        )
        .await;
        // Of two rivals, either may win.
        [1..3, 6..8].into_iter().for_each(|rivals| answers[rivals].sort_by_key(|(status, _)| *status));
        let expected = json!([
            "banned",
            null,
            "too_many_unpaid",
            "too_many_unpaid",
            "real_name_required",
            "slot_taken",
            null,
            "slot_taken",
            null,
            null,
            null,
            null,
            null
        ]);
        assert_eq!(codes(&answers), expected);
        assert_eq!(answers[9], answers[10]);
        assert_one_batch(sandbox, &[1, 9, 11, 12].map(|index| answers[index].clone())).await;
    });
}

#[test]
fn a_key_that_is_misused_in_a_crowd_fails_only_its_own_request() {
    scenario(async |sandbox| {
        let (spaces, guests) = (spaces(sandbox, 4).await, join_all((0..3).map(|_| sandbox.member())).await);
        guests[1].post_with_key("key", "/bookings", &stay(&spaces[3], "14:00", "15:00")).await;
        let wishes = Vec::from_iter(
            guests.iter().zip(&spaces).map(|(guest, space)| (guest, "key", stay(space, "14:00", "15:00"))),
        );
        assert_eq!(codes(&at_once(sandbox, &wishes).await), json!([null, "idempotency_mismatch", null]));
        guests[1].book(&spaces[1], "14:00", "15:00").await;
    });
}

#[test]
fn a_space_that_is_locked_holds_up_only_its_own_booking() {
    scenario(async |sandbox| {
        let db = db::Db::open(&sandbox.options.storage.location()).await.unwrap();
        if !db.has_many_writers() {
            return;
        }
        let (spaces, guests) = (spaces(sandbox, 3).await, join_all((0..3).map(|_| sandbox.member())).await);
        let wishes = Vec::from_iter(
            guests.iter().zip(&spaces).map(|(guest, space)| (guest, "key", stay(space, "14:00", "15:00"))),
        );
        let (mut other, locked) = (db.begin().await.unwrap(), id(&spaces[1]).parse::<base::SpaceId>().unwrap());
        other.lock("select 1 from spaces where id = $1", db::params![locked]).await.unwrap();
        other.flush().await.unwrap();
        let release = async {
            for guest in [&guests[0], &guests[2]] {
                eventually(json!({"items": [{"state": "pending_payment"}]}), async || guest.get("/orders").await).await;
            }
            assert_eq!(guests[1].get("/orders").await["items"], json!([]));
            other.roll_back().await.unwrap();
        };
        assert_eq!(codes(&tokio::join!(at_once(sandbox, &wishes), release).0), json!([null, null, null]));
    });
}
