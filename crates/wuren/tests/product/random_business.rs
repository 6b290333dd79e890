//! Seeded days of guests, staff and cleaners doing anything in any order, with the promises checked after each step.

use std::collections::BTreeSet;

use base::{Moment, minutes, seconds};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::support::*;

const SEEDS: u64 = 6;
/// More days are played while some action has yet to succeed.
const SPARE_SEEDS: u64 = 12;
const STEPS: usize = 220;

/// An action is drawn as often as it is listed.
const ACTIONS: &str = "book book book book walk-in walk-in top-up buy-card give-coupon late-money pay pay pay \
    open open open finish cancel pause pause resume extend extend extend change change change drop-change report move \
    request-refund withdraw wait desk-admit desk-book desk-move desk-extend desk-finish desk-damage desk-waive desk-refund \
    review review hand-back block lift power ban adjust clean clean clean clock clock clock clock clock clock clock";

struct Day<'a> {
    sandbox: &'a Sandbox,
    random: StdRng,
    spaces: Vec<Value>,
    guests: Vec<Caller>,
    orders: Vec<(usize, Value)>,
    slow_payments: Vec<Value>,
    photo: Value,
}

impl<'a> Day<'a> {
    async fn new(sandbox: &'a Sandbox, seed: u64) -> Self {
        let shop = sandbox.shop(json!({})).await;
        let strict = seed.is_multiple_of(2);
        sandbox
            .house_rules(&shop["id"], json!({"enter_dirty_early": !strict, "sell_dirty_now": !seed.is_multiple_of(3)}))
            .await;
        let plan =
            merge(overtime_plan(), json!({"early_finish": "charge_used", "extras": [{"code": "lamp", "hourly": 333}]}));
        let first = sandbox.space_in(&shop, plan, json!({"cleaning_minutes": 10})).await;
        let spaces = vec![
            sandbox.twin(&first, json!({"cleaning_minutes": 0})).await,
            sandbox.space_in(&shop, json!({"unit_minutes": 15, "minimum_minutes": 30}), json!({})).await,
            sandbox
                .space_in(&shop, json!({"hourly": 1999, "per": "person", "overtime_per_minute": 7}), json!({}))
                .await,
            first,
        ];
        sandbox.unplugged_device(&["power", "light"], &[&spaces[0], &spaces[3]]).await;
        sandbox.unplugged_device(&["power"], &[&spaces[1]]).await;
        sandbox.unplugged_device(&["door"], &[&spaces[2]]).await;
        let mut guests = Vec::new();
        for _ in 0..4 {
            guests.push(sandbox.member().await);
        }
        let (random, photo) = (StdRng::seed_from_u64(seed), sandbox.photo().await);
        Self { sandbox, random, spaces, guests, orders: Vec::new(), slow_payments: Vec::new(), photo }
    }

    fn now(&self) -> Moment {
        self.sandbox.server().app.clock.now()
    }

    fn pick(&mut self, values: &[Value]) -> Value {
        values.choose(&mut self.random).cloned().unwrap_or_default()
    }

    fn stay(&mut self) -> Value {
        let start = self.now().floor_minute() + minutes(*[0, 0, 5, 20, 45, 130].choose(&mut self.random).unwrap());
        let (space, end) = (self.pick(&self.spaces.clone()), start + minutes(self.random.random_range(10..60)));
        json!({"space_id": space["id"], "start": start, "end": end})
    }

    /// One of the latest orders that `suits`, or now and then any order, which is mostly refused.
    async fn order(&mut self, suits: impl Fn(&Value) -> bool) -> Option<(Caller, Value)> {
        let (page, is_careless) =
            (self.sandbox.owner.get("/admin/orders?limit=15").await, self.random.random_ratio(1, 6));
        let candidates = Vec::from_iter(items(&page).iter().filter(|order| is_careless || suits(order)).cloned());
        let order = self.pick(&candidates);
        let (guest, _) = self.orders.iter().find(|(_, known)| known["id"] == order["id"])?;
        Some((self.guests[*guest].clone(), order))
    }

    async fn listed(&mut self, caller: &Caller, path: &str) -> Value {
        self.pick(items(&caller.get(path).await))
    }

    /// Pays at once, slowly or from the wallet.
    async fn pay(&mut self, guest: &Caller, order: &Value) -> (u16, Value) {
        let provider = if self.random.random_ratio(1, 3) { "wallet" } else { "sandbox" };
        let (status, payment) =
            guest.send("POST", &order_path(order, "payments"), &json!({"provider": provider})).await;
        match (status, provider) {
            (201, "sandbox") if self.random.random_ratio(1, 6) => self.slow_payments.push(payment.clone()),
            (201, "sandbox") => guest.succeed(&payment).await,
            _ => {}
        }
        (status, payment)
    }

    async fn place_order(&mut self, action: &str) -> (u16, Value) {
        let index = self.random.random_range(0..self.guests.len());
        let (guest, owner, stay) = (self.guests[index].clone(), &self.sandbox.owner, self.stay());
        let (shop_id, options) =
            (self.spaces[0]["shop_id"].clone(), guest.post("/discount-options", stay.clone()).await);
        let (one, other) = (self.pick(items(&options)), self.pick(items(&options)));
        let extras = json!({"card_id": one["card_id"], "coupon_id": other["coupon_id"], "persons": self.random.random_range(1..4)});
        let (caller, path, body) = match action {
            "book" => (&guest, "/bookings", merge(stay, extras)),
            "walk-in" => (&guest, "/walk-ins", merge(json!({"space_id": stay["space_id"], "minutes": 40}), extras)),
            "top-up" => {
                let offer = owner.post("/admin/topup-offers", json!({"amount": 20000, "bonus": 3333})).await;
                (&guest, "/topups", json!({"shop_id": shop_id, "offer_id": offer["id"]}))
            }
            "buy-card" => {
                let offer = owner.post("/admin/card-offers", json!({"name": "卡", "minutes": 70, "price": 3000})).await;
                (&guest, "/card-orders", json!({"shop_id": shop_id, "offer_id": offer["id"]}))
            }
            _ => {
                let payment = self.pick(&[json!("guest"), json!("offline"), json!("free")]);
                (
                    owner,
                    "/admin/bookings",
                    because(merge(stay, json!({"phone": guest.get("/me").await["phone"], "payment": payment}))),
                )
            }
        };
        let (status, order) = caller.send("POST", path, &body).await;
        if status == 201 {
            self.orders.push((index, order.clone()));
            self.pay(&guest, &order).await;
        }
        (status, order)
    }

    async fn act_on_order(&mut self, action: &str) -> Option<(u16, Value)> {
        let in_state = |states: &'static str| {
            move |order: &Value| states.split(' ').any(|state| order["state"] == state) && order["kind"] == "booking"
        };
        let (guest, order) = match action {
            "pay" | "desk-waive" => self.order(|order| order["due"] != 0).await,
            "desk-admit" => self.order(|order| order["can_extend"] == true && order["entered_at"].is_null()).await,
            "change" | "cancel" => self.order(in_state("paid pending_payment")).await,
            "pause" => self.order(|order| order["metered"] == true && order["state"] == "in_progress").await,
            "resume" => self.order(in_state("paused")).await,

            "move" => self.order(|order| order["reported"].is_string()).await,
            "withdraw" => self.order(|order| order["kind"] == "topup").await,
            "request-refund" | "desk-refund" => self.order(|order| order["refundable"] != 0).await,
            "desk-finish" | "desk-damage" => {
                self.order(in_state("in_progress paused overtime settling completed")).await
            }
            _ => self.order(in_state("paid in_progress paused overtime")).await,
        }?;
        let (stay, amount) = (self.stay(), self.pick(&[json!(1), json!(777), json!(6000), Value::Null]));
        let body = match action {
            "pay" => return Some(self.pay(&guest, &order).await),
            "extend" => json!({"minutes": self.random.random_range(1..45)}),
            "drop-change" if order["pending_change"].is_null() => {
                guest.send("POST", &order_path(&order, "extend"), &json!({"minutes": 20})).await;
                json!({})
            }
            "change" => stay,
            "report" => json!({"problem": self.pick(&[json!("dirty"), json!("broken")])}),
            "move" => {
                let alternatives = guest.send("GET", &order_path(&order, "alternatives"), &Value::Null).await.1;
                json!({"space_id": alternatives["items"][0].get("id").unwrap_or(&stay["space_id"])})
            }
            "request-refund" | "desk-refund" | "desk-waive" => because(json!({"amount": amount})),
            "desk-move" => because(self.pick(&[json!({"space_id": stay["space_id"]}), stay])),
            "desk-extend" => {
                because(json!({"minutes": self.random.random_range(1..45), "charge": self.random.random_bool(0.5)}))
            }
            "desk-finish" => because(json!({"at": self.now() - seconds(self.random.random_range(0..1200))})),
            "desk-admit" => because(json!({})),
            "desk-damage" => because(json!({"amount": self.random.random_range(1..9000)})),
            _ => json!({}),
        };
        let answer = match action.strip_prefix("desk-") {
            Some(action) => {
                self.sandbox.owner.send("POST", &format!("/admin{}", order_path(&order, action)), &body).await
            }
            None => guest.send("POST", &order_path(&order, action), &body).await,
        };
        if answer.1["pending_change"].is_object() && self.random.random_bool(0.5) {
            self.pay(&guest, &order).await;
        }
        Some(answer)
    }

    async fn act_as_staff(&mut self, action: &str) -> Option<(u16, Value)> {
        let (owner, stay, heads) = (&self.sandbox.owner, self.stay(), self.random.random_bool(0.5));
        let member = self.listed(owner, "/admin/members").await;
        let (path, body) = match action {
            "review" => {
                let kind = if self.random.random_bool(0.5) { "withdrawals" } else { "refund-requests" };
                let request = self.listed(owner, &format!("/admin/{kind}?state=pending")).await;
                (
                    format!("{kind}/{}/{}", request["id"].as_str()?, if heads { "approve" } else { "reject" }),
                    because(json!({})),
                )
            }
            "hand-back" => {
                let (_, order) = self.order(|order| order["channel"] == "staff" && order["paid"] != 0).await?;
                let path = format!("/admin{}", order_path(&order, "refund"));
                owner.send("POST", &path, &because(json!({"amount": 50}))).await;
                let refunds = self.sandbox.record(&order).await["refunds"].clone();
                (format!("refunds/{}/confirm", id(refunds.as_array()?.last()?)), because(json!({})))
            }
            "block" => (
                "blocks".into(),
                because(merge(stay, json!({"weekly": heads, "until": heads.then_some("2026-11-20")}))),
            ),
            "lift" => (
                format!("blocks/{}/lift", self.listed(owner, "/admin/blocks").await["id"].as_str()?),
                because(json!({})),
            ),
            "power" => {
                let mode = self.pick(&[json!("on"), json!("off"), json!("auto")]);
                (format!("spaces/{}/power", stay["space_id"].as_str()?), because(json!({"mode": mode, "minutes": 20})))
            }
            "ban" => {
                let everyone = owner.get("/admin/members").await;
                let banned = items(&everyone).iter().find(|member| member["banned"] == true);
                (
                    format!(
                        "members/{}/{}",
                        id(banned.unwrap_or(&member)),
                        if banned.is_some() { "unban" } else { "ban" }
                    ),
                    because(json!({})),
                )
            }
            "adjust" => {
                let change = json!({"direction": if heads { "add" } else { "remove" }, "cash": 5000, "bonus": 101});
                (format!("members/{}/wallet-adjustments", id(&member)), because(change))
            }
            _ => {
                let task = self.listed(owner, "/admin/cleaning-tasks?limit=2").await;
                let (step, body) = match task["state"].as_str()? {
                    "open" => ("claim", json!({})),
                    "claimed" => ("open", json!({})),
                    "working" => ("finish", json!({"photos": [self.photo]})),
                    _ if heads => ("accept", json!({})),
                    _ => ("reject", because(json!({}))),
                };
                (format!("cleaning-tasks/{}/{step}", id(&task)), body)
            }
        };
        Some(owner.send("POST", &format!("/admin/{path}"), &body).await)
    }

    /// `None` if there was nothing to do it to.
    async fn take(&mut self, action: &str) -> Option<(u16, Value)> {
        let guest = self.guests.choose(&mut self.random)?.clone();
        match action {
            "book" | "walk-in" | "top-up" | "buy-card" | "desk-book" => return Some(self.place_order(action).await),
            "review" | "hand-back" | "block" | "lift" | "power" | "ban" | "adjust" | "clean" => {
                return self.act_as_staff(action).await;
            }
            "wait" => return Some(guest.send("POST", "/waits", &self.stay()).await),
            "late-money" => guest.succeed(&self.slow_payments.pop()?).await,
            "give-coupon" => {
                let benefit = self.pick(&[
                    json!({"type": "amount_off", "amount": 1500, "minimum": 2000}),
                    json!({"type": "percent_off", "percent": 33, "cap": 1000}),
                    json!({"type": "free_minutes", "minutes": 25}),
                ]);
                self.sandbox.give_coupon(&guest, json!({"benefit": benefit})).await;
            }
            "clock" => {
                let longest = *[60, 400, 400, 1500, 4000].choose(&mut self.random)?;
                self.sandbox.clock_to(&(self.now() + seconds(self.random.random_range(1..longest))).to_string()).await;
            }
            _ => return self.act_on_order(action).await,
        }
        Some((200, Value::Null))
    }
}

#[test]
fn the_promises_hold_after_every_step_of_any_day() {
    let (actions, mut succeeded) = (Vec::from_iter(ACTIONS.split_whitespace()), BTreeSet::new());
    let seeds = std::env::var("WUREN_TEST_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let all = BTreeSet::from_iter(actions.iter().copied());
    for seed in 0..seeds + SPARE_SEEDS {
        if seed >= seeds && succeeded == all {
            break;
        }
        scenario(async |sandbox| {
            let mut day = Day::new(sandbox, seed).await;
            // On every third day the timers are stuck, and requests have to do their work.
            let timers = format!("/admin/job-kinds/wake_booking/{}", if seed % 3 == 1 { "pause" } else { "resume" });
            sandbox.owner.post(&timers, json!({})).await;
            for step in 0..STEPS {
                let action = *actions.choose(&mut day.random).unwrap();
                let Some((status, answer)) = day.take(action).await else { continue };
                let what = format!("seed {seed}, step {step}, {action}: {status} {answer}");
                assert!(status < 500 && status != 404 || action == "withdraw" && status == 404, "{what}");
                succeeded.extend((status < 300).then_some(action));
                sandbox.run_jobs().await;
                sandbox.check(&what).await;
            }

            sandbox.owner.post("/admin/job-kinds/wake_booking/resume", json!({})).await;
            // The second move is for lights, which linger from when their power went off.
            for later in [48 * 60, 5] {
                sandbox.clock_to(&(day.now() + minutes(later)).to_string()).await;
            }
            for (_, order) in &day.orders {
                let order = sandbox.record(order).await;
                let amount = |field: &str| order[field].as_i64().unwrap();
                assert!(order["ended_at"].is_string(), "seed {seed}: {order}");
                let kept = amount("paid") - amount("refunded") - amount("refunding");
                assert_eq!(kept + amount("due"), amount("total"), "seed {seed}: {order}");
            }
            assert_eq!(sandbox.texts("select role from outputs where wanted_on").await, [""; 0], "seed {seed}");
        });
    }
    assert_eq!(Vec::from_iter(all.difference(&succeeded)), [&""; 0], "these never succeeded");
}
