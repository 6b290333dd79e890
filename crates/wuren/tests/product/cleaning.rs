//! Dirty spaces, and the work that makes them clean.

use futures_util::future::join_all;

use crate::support::*;

fn task_path(task: &Value, action: &str) -> String {
    format!("/admin/cleaning-tasks/{}/{action}", id(task))
}

async fn unfinished(staff: &Caller) -> Value {
    staff.get("/admin/cleaning-tasks?unfinished=true").await["items"].clone()
}

/// Leaves the space dirty at 14:00, and returns its task.
async fn use_and_leave(sandbox: &Sandbox, space: &Value) -> Value {
    let (guest, order) = sandbox.inside(space).await;
    guest.sees(&order, json!({"entered_at": at("11-03 14:00")})).await;
    guest.act(&order, "finish").await;
    unfinished(&sandbox.owner).await[0].clone()
}

#[test]
fn a_cleaner_gets_door_and_power_while_working_and_is_paid_for_what_is_accepted() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.house_rules(&space["shop_id"], json!({})).await;
        let device = sandbox.device(&["door", "power"], &[&space]).await;
        let (cleaner, manager) =
            (sandbox.staff("wang", "cleaner", Value::Null).await, sandbox.staff("li", "manager", Value::Null).await);
        sandbox.paid_booking(&space, "09:00", "10:00").await;
        sandbox.clock("11-03 10:00").await;
        assert_eq!(unfinished(&cleaner).await, json!([]), "nobody went in");

        let (first, photo) = (use_and_leave(sandbox, &space).await, sandbox.photo().await);
        cleaner.refused(409, "not_your_task", &task_path(&first, "open"), json!({})).await;
        let clean = async |task: &Value| {
            cleaner.post(&task_path(task, "claim"), json!({})).await;
            device.relay_is(sandbox, 2, false).await;
            assert!(cleaner.post(&task_path(task, "open"), json!({})).await["unlock_id"].is_string());
            device.relay_is(sandbox, 2, true).await;
            cleaner.refused(422, "invalid_input", &task_path(task, "finish"), json!({"photos": []})).await;
            has(
                &cleaner.post(&task_path(task, "finish"), json!({"photos": [photo]})).await,
                json!({"state": "submitted"}),
            );
            device.relay_is(sandbox, 2, false).await;
            cleaner.refused(409, "not_your_task", &task_path(task, "open"), json!({})).await;
        };
        clean(&first).await;
        manager.post(&task_path(&first, "reject"), json!({"reason": "垃圾没倒"})).await;
        let again = unfinished(&cleaner).await[0].clone();
        has(&again, json!({"state": "open", "answer": "垃圾没倒"}));
        clean(&again).await;
        manager.post(&task_path(&again, "accept"), json!({})).await;
        device.receives(3, "open").await;

        let pay = "/admin/cleaning-pay?from=2026-11-03&to=2026-11-03";
        has(
            &cleaner.get(pay).await["items"],
            json!([{"cleaner_name": "wang", "accepted": 1, "rejected": 1, "pay": 800}]),
        );
        has(&manager.get("/admin/cleaning-pay?from=2026-11-04&to=2026-11-30").await, json!({"items": []}));
        let colleague = sandbox.staff("zhao", "cleaner", Value::Null).await;
        for path in [pay, "/admin/cleaning-tasks"] {
            has(&colleague.get(path).await, json!({"items": []}));
        }
    });
}

#[test]
fn one_cleaner_gets_a_task_never_walks_in_on_a_guest_and_cannot_keep_it_for_ever() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let (relay, mut cleaners) = (sandbox.device(&["power"], &[&space]).await, Vec::new());
        for name in ["a", "b", "c", "d"] {
            cleaners.push(sandbox.staff(name, "cleaner", Value::Null).await);
        }
        let task = use_and_leave(sandbox, &space).await;
        let statuses = join_all(
            cleaners.iter().map(async |cleaner| cleaner.send("POST", &task_path(&task, "claim"), &json!({})).await.0),
        )
        .await;
        assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 3, "{statuses:?}");
        let cleaner = &cleaners[statuses.iter().position(|&status| status == 200).unwrap()];

        let (guest, order) = sandbox.paid_booking(&space, "14:00", "14:30").await;
        guest.act(&order, "open").await;
        cleaner.refused(409, "occupied", &task_path(&task, "open"), json!({})).await;
        sandbox.clock("11-03 14:30").await;
        cleaner.post(&task_path(&task, "open"), json!({})).await;
        relay.relay_is(sandbox, 1, true).await;
        sandbox.clock("11-03 15:30").await;
        relay.relay_is(sandbox, 1, false).await;
        has(&unfinished(cleaner).await, json!([{"id": task["id"], "state": "claimed"}]));
        sandbox.clock("11-03 18:30").await;
        has(&unfinished(cleaner).await, json!([{"state": "open", "cleaner_id": null}]));
    });
}

#[test]
fn a_shop_chooses_whether_a_dirty_space_is_entered_early_or_sold_for_now() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        sandbox.house_rules(&space["shop_id"], json!({"enter_dirty_early": false, "sell_dirty_now": false})).await;
        let task = use_and_leave(sandbox, &space).await;
        guest.refused(409, "being_cleaned", "/bookings", stay(&space, "14:29", "15:00")).await;
        guest.refused(409, "being_cleaned", "/walk-ins", json!({"space_id": space["id"], "minutes": 60})).await;
        has(&guest.get(&format!("/spaces/{}/schedule", id(&space))).await, json!({"bookable_from": at("11-03 14:30")}));
        let search = format!("/free-spaces?start={}&end={}", at("11-03 14:00"), at("11-03 14:20"));
        has(&guest.get(&search).await, json!({"items": []}));

        let order = guest.book(&space, "14:30", "15:00").await;
        has(&order, json!({"opens_at": at("11-03 14:30")}));
        guest.pay(&order).await;
        sandbox.clock("11-03 14:20").await;
        guest.cannot(&order, "open", "too_early").await;
        sandbox.owner.post(&task_path(&task, "cancel"), because(json!({}))).await;
        guest.act(&order, "open").await;
    });
}

#[test]
fn a_manager_cannot_accept_their_own_work() {
    scenario(async |sandbox| {
        let manager = sandbox.staff("li", "manager", Value::Null).await;
        let task = use_and_leave(sandbox, &sandbox.space(json!({})).await).await;
        for (action, body) in
            [("claim", json!({})), ("open", json!({})), ("finish", json!({"photos": [sandbox.photo().await]}))]
        {
            manager.post(&task_path(&task, action), body).await;
        }
        manager.refused(409, "own_task", &task_path(&task, "accept"), json!({})).await;
    });
}

#[test]
fn a_space_whose_visit_is_over_counts_as_dirty_even_if_its_timer_is_late() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.house_rules(&space["shop_id"], json!({"sell_dirty_now": false})).await;
        sandbox.inside(&space).await;
        sandbox.owner.post("/admin/job-kinds/wake_booking/pause", json!({})).await;
        sandbox.clock("11-03 16:05").await;
        sandbox.member().await.refused(409, "being_cleaned", "/bookings", stay(&space, "16:05", "17:00")).await;
    });
}

#[test]
fn work_from_before_a_visit_cannot_be_handed_in_after_it() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        let task = use_and_leave(sandbox, &space).await;
        for action in ["claim", "open"] {
            sandbox.owner.post(&task_path(&task, action), json!({})).await;
        }
        let (guest, order) = sandbox.paid_booking(&space, "14:05", "15:00").await;
        guest.act(&order, "open").await;
        guest.act(&order, "finish").await;
        let photos = json!({"photos": [sandbox.photo().await]});
        sandbox.owner.refused(409, "wrong_state", &task_path(&task, "finish"), photos).await;
        has(&unfinished(&sandbox.owner).await, json!([{"state": "claimed"}]));
    });
}
