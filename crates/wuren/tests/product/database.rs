//! What the database refuses by itself, and what `check` finds when it has been damaged.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::Error;
use db::{Db, Migration};
use futures_util::future::join_all;
use platform::{Actor, Cause};

use crate::support::*;

const HOUR: i64 = 3_600_000;

#[test]
fn the_database_itself_refuses_an_overlap() {
    scenario(async |sandbox| {
        let (space, _other) = (sandbox.space(json!({})).await, sandbox.space(json!({})).await);
        sandbox.paid_booking(&space, "14:00", "16:00").await;
        let start = at("11-03 14:00").parse::<base::Moment>().unwrap().millis();
        let claim = |space: u8, from: i64, until: i64| {
            format!(
                "insert into claims (space_id, starts_at, ends_at) values ({space}, {}, {})",
                start + from,
                start + until
            )
        };
        for allowed in
            [claim(1, -HOUR, 0), claim(1, 2 * HOUR, 3 * HOUR), claim(1, 5 * HOUR, 6 * HOUR), claim(2, 0, HOUR)]
        {
            sandbox.sql(&allowed).await.unwrap();
        }
        for overlap in [
            claim(1, HOUR, HOUR + 1),
            claim(1, 3 * HOUR - 1, 4 * HOUR),
            claim(1, 4 * HOUR, 5 * HOUR + 1),
            claim(1, 4 * HOUR, 7 * HOUR),
            "update claims set ends_at = ends_at + 1 where order_id is not null".into(),
            "update claims set starts_at = starts_at - 1 where order_id is not null".into(),
            "update claims set space_id = 1, starts_at = starts_at + 1 where space_id = 2".into(),
        ] {
            let refusal = sandbox.sql(&overlap).await;
            assert!(
                matches!(&refusal, Err(Error::Constraint(why)) if why.contains("claims_never_overlap")),
                "{overlap}: {refusal:?}"
            );
        }
    });
}

#[test]
fn the_database_itself_guards_the_books() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.paid_booking(&space, "14:00", "15:00").await;
        sandbox.paid_booking(&space, "15:00", "16:00").await;
        for forbidden in [
            "update ledger set amount = 1",
            "delete from ledger",
            "update journal set actor_kind = 'system'",
            "update journal set note = 'Rewritten' where actor_kind = 'member'",
            "update journal set note = null where actor_kind <> 'member'",
            "delete from journal",
            "update payments set returned = amount + 1",
            "update payments set transaction_id = 'the same'",
            "update orders set refunded = paid + 1",
        ] {
            assert!(matches!(sandbox.sql(forbidden).await, Err(Error::Constraint(_))), "{forbidden}");
        }
    });
}

#[test]
fn check_names_the_records_in_a_database_that_was_damaged_on_purpose() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let lock = sandbox.unplugged_device(&["door", "power"], &[&space]).await;
        let (guest, order) = sandbox.paid_booking(&space, "09:00", "16:00").await;
        guest.act(&order, "open").await;
        sandbox.clock("11-03 09:01").await;
        let unlock = sandbox.owner.get(&lock.path("/commands")).await["items"][0].clone();
        let (storage, is_postgres) = (&sandbox.options.storage, sandbox.options.storage.database.is_some());
        let unguard = if is_postgres {
            "alter table claims drop constraint claims_never_overlap"
        } else {
            "drop trigger new_claims_never_overlap"
        };
        sandbox.sql(unguard).await.unwrap();

        let overlap =
            "insert into claims (space_id, starts_at, ends_at) select space_id, starts_at + 1, ends_at from claims";
        let posting = |debit, credit| {
            format!(
                "insert into ledger (at, shop_id, order_id, debit, credit, amount, channel)
                 values (0, 1, 1, '{debit}', '{credit}', 1, 'app')"
            )
        };
        for (promise, record, damage, repair) in [
            (1, &space, overlap, "delete from claims where order_id is null"),
            (1, &order, "update claims set ends_at = ends_at - 1", "update claims set ends_at = ends_at + 1"),
            (2, &order, "update orders set paid = paid + 1", "update orders set paid = paid - 1"),
            (2, &order, &posting("held", "revenue"), &posting("revenue", "held")),
            (3, &order, "update jobs set subject_id = -subject_id", "update jobs set subject_id = -subject_id"),
            (4, &unlock, "update alerts set kind = 'other'", "update alerts set kind = 'unlock_failed'"),
            (4, &json!({"id": lock.id}), "update outputs set wanted_on = true", "update outputs set wanted_on = false"),
            (5, &order, "update orders set state = 'paid'", "update orders set state = 'in_progress'"),
        ] {
            sandbox.sql(damage).await.unwrap();
            let (code, printed) = wuren(storage, "check").await;
            let names_it = printed.starts_with(&format!("promise {promise} ")) && printed.contains(id(record));
            assert!(code == 1 && names_it, "{damage}: {code} {printed}");
            sandbox.sql(repair).await.unwrap();
            assert_eq!(wuren(storage, "check").await, (0, "All five promises hold.\n".into()), "{repair}");
        }
    });
}

#[test]
fn migrations_apply_once_and_whole_and_refuse_data_that_they_did_not_make() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        let db = Db::open(&storage.location()).await.unwrap();
        let first = Migration { name: "one", sql: "create table one (id {key})" };
        let second = Migration { name: "two", sql: "create table two (id {key})" };
        db.migrate(&[first]).await.unwrap();
        assert!(db.migrate(&[first, second, Migration { name: "three", sql: "nonsense" }]).await.is_err());
        assert!(db.verify(&[first, second]).await.is_err());
        for _ in 0..2 {
            db.migrate(&[first, second]).await.unwrap();
        }
        assert!(db.migrate(&[first]).await.unwrap_err().to_string().contains("newer version"));
        let edited = Migration { sql: "create table two (id {key}, more text)", ..second };
        assert!(db.migrate(&[first, edited]).await.unwrap_err().to_string().contains("differs"));
    });
}

#[test]
fn a_queued_statement_that_fails_takes_its_step_or_its_transaction_with_it() {
    scenario(async |sandbox| {
        sandbox.sql("create table notes (text text not null unique)").await.unwrap();
        let (app, cause, note) = (&sandbox.server().app, Cause::new(Actor::System), "insert into notes values ($1)");
        // The database refuses the first, and the driver the second before it is sent.
        for faulty in [&db::params![None::<String>][..], db::params!["one", "too many"]] {
            let work = async |tx: &mut platform::Tx| {
                tx.queue(note, db::params!["lost"]).await?;
                tx.queue(note, faulty).await?;
                tx.queue(note, db::params!["lost too"]).await
            };
            assert!(app.write(&cause, work).await.is_err());
        }
        let work = async |tx: &mut platform::Tx| {
            tx.queue(note, db::params!["before"]).await?;
            let repeated = tx.step(async |tx| tx.queue(note, db::params!["before"]).await).await?;
            assert!(matches!(repeated, Err(Error::Constraint(_))), "{repeated:?}");
            let refused = tx.step(async |tx| {
                tx.queue(note, db::params!["undone around an inner step"]).await?;
                tx.step(async |tx| tx.queue(note, db::params!["undone inside"]).await).await??;
                tx.queue(note, db::params!["undone"]).await.and(Err::<(), _>(base::Refusal::not_found().into()))
            });
            assert!(refused.await?.is_err());
            tx.queue(note, db::params!["after"]).await
        };
        app.write(&cause, work).await.unwrap();
        assert_eq!(sandbox.texts("select text from notes order by text").await, ["after", "before"]);
    });
}

#[test]
fn in_a_crowd_each_write_counts_once_though_others_are_refused_half_written() {
    scenario(async |sandbox| {
        sandbox.sql("create table notes (text text not null)").await.unwrap();
        let (app, cause, followed) = (&sandbox.server().app, Cause::new(Actor::System), Arc::new(AtomicUsize::new(0)));
        let write = async |number: i64| {
            let work = async |tx: &mut platform::Tx| {
                tx.execute("insert into notes values ($1)", db::params![format!("{number:02}")]).await?;
                let followed = followed.clone();
                tx.after_commit(move |_| {
                    followed.fetch_add(1, Ordering::SeqCst);
                });
                if number % 10 == 9 { Err(base::Refusal::wrong_state().into()) } else { Ok(()) }
            };
            app.write(&cause, work).await.map_err(|error| error.refusal().code)
        };
        let expected = (0..100).map(|number| if number % 10 == 9 { Err("wrong_state") } else { Ok(()) });
        assert_eq!(join_all((0..100).map(write)).await, Vec::from_iter(expected));
        let kept = (0..100).filter(|number| number % 10 != 9).map(|number| format!("{number:02}"));
        assert_eq!(sandbox.texts("select text from notes order by text").await, Vec::from_iter(kept));
        assert_eq!(followed.load(Ordering::SeqCst), 90);
    });
}

#[test]
#[ignore = "needs PostgreSQL: run scripts/test-services"]
fn on_postgres_a_deadlock_is_retried() {
    cross_two_writes(false);
}

#[test]
#[ignore = "needs PostgreSQL: run scripts/test-services"]
fn on_postgres_a_deadlock_that_shows_only_at_the_commit_is_retried() {
    cross_two_writes(true);
}

fn cross_two_writes(is_queued: bool) {
    scenario(async |sandbox| {
        assert!(sandbox.options.storage.database.is_some(), "WUREN_TEST_DATABASE is not set");
        sandbox.member().await;
        sandbox.member().await;
        let (both_hold_one, tries) = (tokio::sync::Barrier::new(2), std::cell::Cell::new(0));
        let one_is_done = tokio::sync::Notify::new();
        let cross = async |first: i64, second: i64| {
            let mark = "update members set name = name || '+' where id = $1";
            let work = async |tx: &mut platform::Tx| {
                let is_retry = tries.replace(tries.get() + 1) >= 2;
                // Otherwise the loser could take its first row back, and cause a second deadlock.
                if is_retry {
                    one_is_done.notified().await;
                }
                tx.execute(mark, db::params![first]).await?;
                if !is_retry {
                    both_hold_one.wait().await;
                }
                tx.queue(mark, db::params![second]).await?;
                if is_queued { Ok(()) } else { tx.flush().await }
            };
            sandbox.server().app.write(&Cause::new(Actor::System), work).await.unwrap();
            one_is_done.notify_one();
        };
        tokio::join!(cross(1, 2), cross(2, 1));
        assert_eq!(tries.get(), 3);
        assert_eq!(sandbox.texts("select name from members").await, ["测试用户++"; 2]);
    });
}

#[test]
#[ignore = "needs PostgreSQL: run scripts/test-services"]
fn on_postgres_processes_that_start_together_migrate_once() {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        assert!(storage.database.is_some(), "WUREN_TEST_DATABASE is not set");
        let migration = [Migration { name: "one", sql: "create table one (id {key}); select pg_sleep(0.1)" }];
        let start = async |_| Db::open(&storage.location()).await?.migrate(&migration).await;
        assert!(join_all((0..4).map(start)).await.iter().all(Result::is_ok));
    });
}
