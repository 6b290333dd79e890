//! Who may call what. Every route in the OpenAPI document needs a line in [`RULES`], and is called as everyone.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

/// Each heading says who may call the routes under it. After a route can come:
///
/// - `own`: it is about one record, which another member, or staff of another shop, do not find
/// - `listed`: it lists records, and shows those of a member or a shop to nobody else
/// - `@name`: the record for `{id}`, if that is not the one that the path's first word names
/// - a body that it accepts, in which `@name` stands for an id
const RULES: &str = r#"
anyone:
    GET /site
    GET /shops
    GET /shops/{id}
    GET /shops/{id}/spaces
    GET /spaces/{id}
    GET /spaces/{id}/schedule
    GET /spaces/{id}/walk-in
    GET /spaces/{id}/safeguards
    GET /free-spaces
    GET /uploads/{id}
    GET /topup-offers
    GET /card-offers
    GET /payment-providers
    GET /transfer-providers
    GET /message-templates
    GET /legal
    GET /titles
    GET /titles/{id}
    GET /cabinets
    GET /cabinets/{id}
    GET /lending-rules
    GET /shops/{id}/goods
    GET /sales
    GET /sales/{id}
    GET /materials
    GET /pickup-service
    GET /map
    POST /keypad/view
    POST /keypad/codes
    POST /quotes
    POST /auth/codes
    POST /auth/member-tokens
    POST /auth/staff-tokens
    POST /auth/owner
    POST /auth/wechat
    POST /door-links/view
    POST /door-links/open
    POST /door-links/keypad-code
    POST /sandbox/members
    POST /sandbox/clock
    POST /sandbox/payments/{id}/succeed @payments
signature:
    GET /backup-files/{ticket}
    GET /clips/{ticket}
    POST /payment-notices/{account}
    POST /ttlock-notices/{key}
    POST /devices/{id}/acks
    POST /devices/{id}/events
    POST /devices/{id}/polls
member owner manager finance cleaner:
    GET /inbox listed
    GET /ws
    GET /isbn-lookup?isbn=9787020002207
    POST /auth/sign-out
member:
    GET /addresses listed
    POST /addresses
    DELETE /addresses/{id} own
    GET /pickups listed
    POST /pickups
    GET /orders/{id}/approach own @pickups
    POST /orders/{id}/confirm own @pickups {}
    POST /orders/{id}/rate own @pickups {"stars": 5}
    POST /orders/{id}/decline own @collected {}
    POST /orders/{id}/accept own @collected {}
    POST /orders/{id}/weigh own @collected {"items": []}
    GET /collector listed
    PUT /collector/position
    DELETE /collector/position
    GET /collector/offers listed
    GET /collector/pickups listed
    GET /collector/pickups/{id} own @collected
    POST /collector/uploads
    POST /orders/{id}/hand-back own @collected {}
    GET /wallet/earnings
    GET /transfers listed
    POST /transfers
    GET /me listed
    DELETE /me/wechat
    GET /me/data listed
    POST /me/delete
    GET /me/identity
    POST /me/identity
    GET /me/face-consent
    PUT /me/face-consent
    DELETE /me/face-consent
    POST /door-checks/view own {"order_id": "@orders"}
    POST /door-checks/face own {"order_id": "@orders"}
    POST /door-checks/staff own {"order_id": "@orders"}
    POST /voucher-checks
    POST /orders/{id}/vouchers own {"code": "unknown"}
    POST /orders/{id}/refresh-payments own {}
    GET /orders listed
    GET /orders/{id} own
    GET /orders/{id}/alternatives own
    GET /orders/{id}/bill own
    GET /orders/{id}/extensions own
    GET /orders/{id}/wifi own
    GET /orders/{id}/withdrawal-quote own @topups
    GET /coupons listed
    GET /cards listed
    GET /waits listed
    GET /wallet/entries listed
    POST /bookings
    POST /walk-ins
    POST /topups
    POST /card-orders
    POST /coupons
    POST /discount-options
    POST /waits
    DELETE /waits/{id} own
    POST /orders/{id}/payments own {"provider": "sandbox"}
    POST /orders/{id}/open own {}
    POST /orders/{id}/keypad-code own {}
    POST /orders/{id}/pause own {}
    POST /orders/{id}/resume own {}
    POST /orders/{id}/extend own {"minutes": 30}
    POST /orders/{id}/change own {"space_id": "@spaces", "start": "2026-11-04T02:00:00Z", "end": "2026-11-04T03:00:00Z"}
    POST /orders/{id}/change-quote own {"space_id": "@spaces", "start": "2026-11-04T02:00:00Z", "end": "2026-11-04T03:00:00Z"}
    POST /orders/{id}/drop-change own {}
    POST /orders/{id}/door-link own {}
    DELETE /orders/{id}/door-link own
    POST /orders/{id}/report own {"problem": "broken"}
    POST /orders/{id}/move own {"space_id": "@spaces"}
    POST /orders/{id}/call-service own {}
    POST /orders/{id}/request-refund own {"reason": "Cold"}
    POST /orders/{id}/withdraw own @topups {}
    POST /orders/{id}/finish own {}
    POST /orders/{id}/cancel own {}
    POST /uploads
    GET /loans listed
    POST /loans
    GET /credit/entries listed
    GET /queue-places listed
    POST /queue-places
    DELETE /queue-places/{id} own
    GET /shared-copies listed
    POST /shared-copies
    GET /shared-copies/{id} own
    POST /shared-copies/{id}/recall own {}
    POST /shared-copies/{id}/open own {}
    POST /orders/{id}/renew own @loans {}
    POST /orders/{id}/contest own @loans {"problem": "damaged"}
    POST /orders/{id}/dispute own @loans {"reason": "Unfair"}
    POST /orders/{id}/return own @loans {"cabinet_id": "@cabinets"}
    POST /orders/{id}/return-photo own @loans {"photo": "@uploads"}
    POST /orders/{id}/declare own @loans {"loss": "lost"}
    GET /purchases listed
    POST /purchases
    POST /sales/{id}/purchases
    GET /tickets/{ticket} own
owner manager finance cleaner:
    GET /admin/me
    PUT /admin/me/password
    POST /admin/me/totp
    POST /admin/me/totp/confirm
    POST /admin/me/totp/remove
    GET /admin/shops listed
    GET /admin/shops/{id} own
    GET /admin/unlocks/{id} own
    GET /admin/cleaning-pay?from=2026-11-01&to=2026-11-30 listed
owner manager cleaner:
    POST /admin/uploads
    GET /admin/cleaning-tasks listed
    GET /admin/cleaning-tasks/{id} own
    POST /admin/cleaning-tasks/{id}/claim own
    POST /admin/cleaning-tasks/{id}/release own
    POST /admin/cleaning-tasks/{id}/open own
    POST /admin/cleaning-tasks/{id}/finish own
owner manager finance:
    GET /admin/materials
    GET /admin/collectors listed
    GET /admin/pickups listed
    GET /admin/pickup-figures listed
    GET /admin/orders/{id}/offers own @pickups
    GET /admin/orders/{id}/prices own @pickups
    POST /admin/orders/{id}/approve-payout own @pickups
    POST /admin/orders/{id}/refuse-payout own @pickups
    POST /admin/orders/{id}/call-off own @pickups
    GET /admin/alerts listed
    GET /admin/blocks listed
    GET /admin/bookings listed
    GET /admin/calendars
    GET /admin/dashboard?from=2026-11-01&to=2026-11-30 listed
    GET /admin/exports/orders?format=csv listed
    POST /admin/rate-plans/replay
    GET /admin/card-offers
    GET /admin/coupon-offers
    GET /admin/topup-offers
    GET /admin/voucher-deals
    GET /admin/vouchers listed
    GET /admin/members listed
    GET /admin/members/{id} own
    GET /admin/members/{id}/cards own
    GET /admin/members/{id}/coupons own
    GET /admin/members/{id}/wallet-entries own
    GET /admin/orders listed
    GET /admin/orders/{id} own
    GET /admin/orders/{id}/journal own
    GET /admin/orders/{id}/readings own
    GET /admin/spaces/{id}/readings own
    POST /admin/orders/{id}/refund own
    POST /admin/orders/{id}/waive own
    GET /admin/rate-plans
    GET /admin/rate-plans/{id}
    POST /admin/rate-plans/preview
    GET /admin/refund-requests listed
    POST /admin/refund-requests/{id}/approve own
    POST /admin/refund-requests/{id}/reject own
    POST /admin/refunds/{id}/confirm own
    POST /admin/refunds/{id}/retry own
    GET /admin/shops/{id}/timeline own
    GET /admin/spaces listed
    GET /admin/spaces/{id} own
    GET /admin/withdrawals listed
    GET /admin/titles
    GET /admin/titles/{id}
    GET /admin/cabinets listed
    GET /admin/cabinets/{id} own
    GET /admin/cells/{id}/journal own
    GET /admin/copies listed
    GET /admin/copies/{id} own
    GET /admin/copies/{id}/journal own
    GET /admin/loans listed
    GET /admin/orders/{id}/messages own @loans
    GET /admin/loan-disputes listed
    POST /admin/loan-disputes/{id}/approve own
    POST /admin/loan-disputes/{id}/reject own
    GET /admin/members/{id}/credit-entries own
    GET /admin/lending-figures
    GET /admin/goods
    GET /admin/stocks listed
    GET /admin/stocks/{id}/movements own
    GET /admin/purchases listed
    GET /admin/sales listed
    GET /admin/sales/{id} own
owner finance:
    GET /admin/exports/ledger?format=csv listed
    GET /admin/exports/members?format=csv listed
    POST /admin/withdrawals/{id}/approve own
    POST /admin/withdrawals/{id}/reject own
owner manager:
    GET /admin/shops/{id}/safeguards own
    PUT /admin/shops/{id}/safeguards own
    GET /admin/identities listed
    GET /admin/identities/{id}/document own
    POST /admin/identities/{id}/approve own
    POST /admin/identities/{id}/reject own
    GET /admin/entry-requests listed
    GET /admin/entry-requests/{id}/portrait own
    POST /admin/entry-requests/{id}/approve own
    POST /admin/entry-requests/{id}/reject own
    POST /admin/orders/{id}/approve own
    POST /admin/orders/{id}/reject own
    POST /admin/members/{id}/trust own
    POST /admin/members/{id}/distrust own
    GET /admin/cameras?shop_id={id} own @shops
    GET /admin/orders/{id}/footage own
    POST /admin/orders/{id}/clips own
    GET /admin/exports/visitors?format=csv listed
    POST /admin/collectors own {"shop_id": "@shops", "member_id": "@members"}
    PUT /admin/collectors/{id} own
    POST /admin/collectors/{id}/retire own
    POST /admin/collectors/{id}/reinstate own
    POST /admin/orders/{id}/assign own @pickups
    GET /admin/shops/{id}/pickup-terms own
    PUT /admin/shops/{id}/pickup-terms own
    POST /admin/alerts/{id}/acknowledge own
    POST /admin/alerts/{id}/resolve own
    POST /admin/orders/{id}/vouchers own
    POST /admin/blocks own {"space_id": "@spaces", "start": "2026-11-05T02:00:00Z", "end": "2026-11-05T03:00:00Z", "reason": "Paint"}
    POST /admin/blocks/{id}/lift own
    POST /admin/bookings own {"space_id": "@spaces", "start": "2026-11-06T02:00:00Z", "end": "2026-11-06T03:00:00Z", "phone": "13700000000", "payment": "free", "reason": "Friend"}
    POST /admin/cleaning-tasks own {"space_id": "@spaces", "reason": "Dust"}
    POST /admin/cleaning-tasks/{id}/accept own
    POST /admin/cleaning-tasks/{id}/reject own
    POST /admin/cleaning-tasks/{id}/cancel own
    GET /admin/devices listed
    POST /admin/devices own {"shop_id": "@shops", "name": "Relay", "driver": "wuren"}
    GET /admin/devices/{id} own
    PUT /admin/devices/{id} own
    GET /admin/devices/{id}/commands own
    GET /admin/devices/{id}/messages own
    GET /admin/devices/{id}/archives own
    GET /admin/message-archives/{id} own
    POST /admin/device-messages/{id}/replay own
    POST /admin/devices/{id}/outputs/{channel}/test own
    POST /admin/devices/{id}/self-test own
    POST /admin/devices/{id}/retire own
    POST /admin/devices/{id}/reinstate own
    POST /admin/devices/{id}/secret own
    GET /admin/gateway
    POST /admin/titles
    PUT /admin/titles/{id}
    POST /admin/cabinets own {"shop_id": "@shops", "name": "North", "cells": 0, "device_id": "@devices", "sensing": "door"}
    PUT /admin/cabinets/{id} own
    POST /admin/cabinets/{id}/retire own
    POST /admin/cabinets/{id}/reinstate own
    POST /admin/cabinets/{id}/keypad-key own
    POST /admin/cabinets/{id}/stocktakes own
    POST /admin/cabinets/{id}/sweep own
    POST /admin/cells/{id}/open own
    POST /admin/cells/{id}/service own
    POST /admin/copies own {"title_id": "@titles", "cabinet_id": "@cabinets", "cell": 6}
    PUT /admin/copies/{id} own
    POST /admin/copies/{id}/shelve own
    POST /admin/copies/{id}/remove own
    POST /admin/copies/{id}/approve own
    POST /admin/copies/{id}/reject own
    POST /admin/orders/{id}/findings own @loans
    POST /admin/members/{id}/credit-adjustments own
    POST /admin/members/{id}/ban own
    POST /admin/members/{id}/unban own
    POST /admin/members/{id}/coupons own
    DELETE /admin/members/{id}/tokens own @regulars
    POST /admin/orders/{id}/admit own
    POST /admin/orders/{id}/damage own
    POST /admin/orders/{id}/extend own
    POST /admin/orders/{id}/finish own
    POST /admin/orders/{id}/move own
    PUT /admin/shops/{id} own
    GET /admin/shops/{id}/house-rules own
    PUT /admin/shops/{id}/house-rules own
    POST /admin/spaces own {"shop_id": "@shops", "name": "New", "kind": "tea", "capacity": 2, "rate_plan_id": "@rate-plans"}
    PUT /admin/spaces/{id} own
    POST /admin/spaces/{id}/open own
    POST /admin/spaces/{id}/power own
    POST /admin/spaces/{id}/retire own
    POST /admin/spaces/{id}/reinstate own
    POST /admin/stocks own {"shop_id": "@shops", "goods_id": "@goods", "quantity": 1}
    PUT /admin/stocks/{id} own
    POST /admin/stocks/{id}/restock own
    POST /admin/stocks/{id}/correct own
    POST /admin/stocks/{id}/retire own
    POST /admin/stocks/{id}/reinstate own
    POST /admin/orders/{id}/fulfil own @purchases
    POST /admin/sales own {"shop_id": "@shops", "name": "Cups", "price": 1, "stock": 1, "starts_at": "2026-11-05T02:00:00Z", "ends_at": "2026-11-05T03:00:00Z"}
    POST /admin/sales/{id}/stock own
    POST /admin/sales/{id}/stop own
owner:
    POST /admin/cameras
    PUT /admin/cameras/{id}
    POST /admin/cameras/{id}/retire
    POST /admin/cameras/{id}/reinstate
    POST /admin/materials
    PUT /admin/materials/{id}
    POST /admin/materials/{id}/retire
    POST /admin/materials/{id}/reinstate
    GET /admin/routing
    PUT /admin/routing
    GET /admin/settings/maps
    PUT /admin/settings/maps
    GET /admin/settings/pickups
    PUT /admin/settings/pickups
    GET /admin/transfers
    POST /admin/transfers/{id}/approve
    POST /admin/transfers/{id}/reject
    POST /admin/transfers/{id}/confirm
    POST /admin/calendars
    PUT /admin/calendars/{id}/days/{date}
    DELETE /admin/calendars/{id}/days/{date}
    POST /admin/calendars/{id}/import
    POST /admin/card-offers
    PUT /admin/card-offers/{id}
    POST /admin/card-offers/{id}/retire
    POST /admin/card-offers/{id}/reinstate
    POST /admin/coupon-offers
    PUT /admin/coupon-offers/{id}
    POST /admin/coupon-offers/{id}/retire
    POST /admin/coupon-offers/{id}/reinstate
    POST /admin/topup-offers
    PUT /admin/topup-offers/{id}
    POST /admin/topup-offers/{id}/retire
    POST /admin/topup-offers/{id}/reinstate
    GET /admin/backups
    POST /admin/backups
    POST /admin/backups/{id}/link
    POST /admin/secret-key
    POST /admin/secret-key/saved
    GET /admin/settings/backups
    PUT /admin/settings/backups
    GET /admin/upkeep
    POST /admin/upkeep/check
    GET /admin/imports
    POST /admin/imports/{kind}
    GET /admin/imports/{kind}/template
    GET /admin/job-kinds
    GET /admin/nodes
    POST /admin/job-kinds/{kind}/pause
    POST /admin/job-kinds/{kind}/resume
    GET /admin/jobs
    POST /admin/jobs/{id}/retry
    POST /admin/members/{id}/wallet-adjustments {"direction": "add", "cash": 1, "reason": "Gift"}
    POST /admin/rate-plans
    PUT /admin/rate-plans/{id}
    POST /admin/rate-plans/{id}/retire
    POST /admin/rate-plans/{id}/reinstate
    GET /admin/settings/bookings
    PUT /admin/settings/bookings
    GET /admin/settings/devices
    PUT /admin/settings/devices
    GET /admin/settings/general
    PUT /admin/settings/general
    GET /admin/settings/lending
    PUT /admin/settings/lending
    GET /admin/settings/sales
    PUT /admin/settings/sales
    POST /admin/goods
    PUT /admin/goods/{id}
    POST /admin/goods/{id}/retire
    POST /admin/goods/{id}/reinstate
    POST /admin/titles/{id}/retire
    POST /admin/titles/{id}/reinstate
    GET /admin/settings/wallet
    PUT /admin/settings/wallet
    POST /admin/shops
    POST /admin/shops/{id}/copy
    POST /admin/shops/{id}/retire
    POST /admin/shops/{id}/reinstate
    GET /admin/staff
    POST /admin/staff
    GET /admin/staff/{id}
    PUT /admin/staff/{id}
    POST /admin/staff/{id}/retire
    POST /admin/staff/{id}/reinstate
    GET /admin/staff-actions
    GET /admin/settings/brand
    PUT /admin/settings/brand
    GET /admin/service-accounts
    POST /admin/service-accounts
    PUT /admin/service-accounts/{id}
    POST /admin/service-accounts/{id}/test
    POST /admin/service-accounts/{id}/retire
    POST /admin/service-accounts/{id}/reinstate
    GET /admin/deliveries
    POST /admin/deliveries/{id}/retry
    GET /admin/merchant-accounts
    GET /admin/bills
    POST /admin/bills
    POST /admin/bill-files
    GET /admin/discrepancies
    POST /admin/discrepancies/{id}/resolve
    POST /admin/voucher-deals
    PUT /admin/voucher-deals/{id}
    POST /admin/voucher-deals/{id}/retire
    POST /admin/voucher-deals/{id}/reinstate
    GET /admin/tokens
    POST /admin/tokens
    DELETE /admin/tokens/{id}
"#;

struct Rule {
    allowed: Vec<&'static str>,
    method: &'static str,
    path: &'static str,
    marks: Vec<&'static str>,
    body: Option<String>,
}

fn rules() -> Vec<Rule> {
    let (mut allowed, mut rules) = (Vec::new(), Vec::new());
    for line in RULES.trim().lines().map(str::trim) {
        if let Some(heading) = line.strip_suffix(':') {
            allowed = heading.split(' ').collect();
            continue;
        }
        let (route, body) =
            line.split_once(" {").map_or((line, None), |(route, body)| (route, Some(format!("{{{body}"))));
        let [method, path, marks @ ..] = &Vec::from_iter(route.split(' '))[..] else { panic!("{line}") };
        rules.push(Rule { allowed: allowed.clone(), method, path, marks: marks.to_vec(), body });
    }
    rules
}

type Ids = BTreeMap<&'static str, String>;

impl Rule {
    fn route(&self) -> String {
        format!("{} {}", self.method, self.path.split('?').next().unwrap())
    }

    fn concrete_path(&self, ids: &Ids) -> String {
        let resource = self.path.trim_start_matches("/admin").split('/').nth(1).unwrap();
        let record = self.marks.iter().find_map(|mark| mark.strip_prefix('@')).unwrap_or(resource);
        let kind = if resource == "imports" { "members" } else { "send_refund" };
        let path = self.path.replace("{kind}", kind).replace("{date}", "2026-12-01").replace("{account}", "sandbox");
        let path = path.replace("{ticket}", &ids["tickets"]).replace("{key}", "guessed").replace("{channel}", "1");
        if path.contains("{id}") { path.replace("{id}", &ids[record]) } else { path }
    }

    /// Without a body of its own, a route gets one that it refuses once the caller has been let through.
    fn concrete_body(&self, ids: &Ids) -> String {
        let body = self.body.clone().unwrap_or(if self.method == "GET" { "" } else { r#"{"unheard_of": 1}"# }.into());
        ids.iter().fold(body, |body, (name, id)| body.replace(&format!("@{name}"), id))
    }
}

/// Gives one shop and one member a record of every kind. The first map has those that are nobody else's business.
async fn fill(sandbox: &Sandbox, space: &Value, member: &Caller, cleaner: &Caller) -> (Ids, Ids) {
    let (owner, shop_id) = (&sandbox.owner, &space["shop_id"]);
    let first = async |path: &str| owner.get(path).await["items"][0].clone();
    sandbox.house_rules(shop_id, json!({"wifi_name": "Tea"})).await;
    let (regular, past) = sandbox.paid_booking(space, "12:00", "13:00").await;
    regular.act(&past, "cancel").await;
    member.book(space, "18:00", "19:00").await;
    let order = member.book(space, "09:00", "10:00").await;
    let payment = member.pay(&order).await;
    member.act(&order, "open").await;
    member.act_with(&order, "request-refund", json!({"reason": "Cold"})).await;
    let topup = sandbox.top_up(member, shop_id, 10000, 0).await;
    member.act(&topup, "withdraw").await;
    let coupon = sandbox.give_coupon(member, json!({"benefit": {"type": "free_minutes", "minutes": 30}})).await;
    let card = sandbox.buy_card(member, shop_id, json!({"minutes": 60})).await["card_id"].clone();
    let block = owner.post("/admin/blocks", because(stay(space, "20:00", "21:00"))).await;
    let wait = member.post("/waits", stay(space, "20:00", "21:00")).await;

    let (other_space, photo) = (sandbox.twin(space, json!({})).await, sandbox.photo().await);
    let dirty = because(json!({"space_id": other_space["id"]}));
    let done = owner.post("/admin/cleaning-tasks", dirty.clone()).await;
    for (action, body) in [("claim", json!({})), ("open", json!({})), ("finish", json!({"photos": [photo]}))] {
        cleaner.post(&format!("/admin/cleaning-tasks/{}/{action}", id(&done)), body).await;
    }
    let task = owner.post("/admin/cleaning-tasks", dirty).await;
    let mut device = sandbox.device(&["door"], &[&other_space]).await;
    for _ in 0..2 {
        device.report("door_closed", json!({"channel": 1})).await;
    }
    device.unplug();
    // The first message is made old, and tonight's job is brought forward to archive it.
    let aged = "update device_messages set received_at = 0 where id = (select min(id) from device_messages);
                update jobs set due_at = 0 where kind = 'tend_device'";
    sandbox.sql(aged).await.unwrap();
    sandbox.run_jobs().await;
    let unlock = owner.post(&format!("/admin/spaces/{}/open", id(&other_space)), because(json!({}))).await;
    sandbox.staff("spare", "cleaner", Value::Null).await;

    let packages = json!([{"code": "hour", "minutes": 60, "price": 3000}]);
    let plan = owner.post("/admin/rate-plans", json!({"name": "Deals", "hourly": 4000, "packages": packages})).await;
    let deal = json!({"name": "An hour", "platform": "other", "package": "hour", "price": 2500});
    let deal = owner.post("/admin/voucher-deals", deal).await;
    let room = sandbox.twin(space, json!({"rate_plan_id": plan["id"]})).await;
    let packaged = member.post("/bookings", merge(stay(&room, "14:00", "15:00"), json!({"package": "hour"}))).await;
    let vouched = json!({"code": "12345678", "deal_id": deal["id"]});
    let voucher = owner.post(&format!("/admin/orders/{}/vouchers", id(&packaged)), vouched).await["voucher"].clone();

    let guarded = sandbox.twin(space, json!({"kind": "guarded"})).await;
    let safeguards = json!({"real_name": true, "face_check": true});
    sandbox.safeguards(space, json!({"usual": {}, "kinds": [{"kind": "guarded", "safeguards": safeguards}]})).await;
    let (visitor, held_up) = sandbox.paid_booking(&guarded, "09:00", "10:00").await;
    visitor.post("/door-checks/staff", json!({"order_id": held_up["id"]})).await;
    sandbox.newcomer("13700000000").await.post("/me/identity", identity(space, ADULT_NUMBER)).await;
    // No visit passes this camera, so its recorder is never called.
    let setup = json!({"service": "mediamtx", "url": "http://recorder.invalid"});
    let recorder = owner.post("/admin/service-accounts", json!({"name": "Recorder", "setup": setup})).await;
    let camera = json!({"shop_id": shop_id, "name": "Hall", "account_id": recorder["id"], "stream": "hall"});
    let camera = owner.post("/admin/cameras", merge(camera, json!({"space_ids": [guarded["id"]]}))).await;

    let cabinet = sandbox.cabinet_in(shop_id, "presence", 6).await;
    let (title, out) = (sandbox.title(json!({})).await, sandbox.title(json!({})).await);
    let (copy, _) = (cabinet.stock(&title, 1).await, cabinet.stock(&title, 2).await);
    let (loan, lost) = (cabinet.borrow(member, &title).await, cabinet.borrow(member, &title).await);
    let place = member.post("/queue-places", json!({"title_id": out["id"]})).await;
    let shared_copy = member.post("/shared-copies", json!({"cabinet_id": cabinet.id, "title": "Mine"})).await;
    member.act_with(&lost, "declare", json!({"loss": "lost"})).await;
    let dispute = member.act_with(&lost, "dispute", json!({"reason": "Found"})).await["dispute"].clone();
    member.pay(&lost).await;

    let stock = sandbox.stock_in(shop_id, 5, json!({})).await;
    let purchase = member.post("/purchases", basket(&[(&stock, 1)])).await;
    let sale = sandbox.sale_in(shop_id, json!({"strategy": "queue"})).await;
    let ticket = member.post(&purchases_of(&sale), json!({})).await;

    let district = sandbox.district_of(shop_id).await;
    let (collector, colleague) = (district.enrol(member.clone(), json!({})).await, district.collector(0.0).await);
    let pickup = member.post("/pickups", pickup_request(json!({}))).await;
    sandbox.run_jobs().await;
    colleague.act(&pickup, "accept").await;
    colleague.act_with(&pickup, "weigh", district.slip(1000)).await;
    member.act(&pickup, "confirm").await;
    let (transfer, address) = (
        member.post("/transfers", json!({"amount": 1})).await,
        member.post("/addresses", pickup_request(json!({}))).await,
    );
    collector.report(north(0.0)).await;
    let ((_, collected), (_, offered)) = (district.ask(json!({})).await, district.ask(json!({})).await);
    collector.act(&collected, "accept").await;

    let number = member.get("/orders").await["items"][0]["number"].clone();
    let private = [
        ("numbers", json!({"id": number})),
        ("shops", json!({"id": shop_id})),
        // Exports name members by their phones.
        ("phones", json!({"id": member.get("/me").await["phone"].as_str().unwrap()[3..]})),
        ("spaces", space.clone()),
        ("members", member.get("/me").await),
        ("regulars", regular.get("/me").await),
        ("cleaners", cleaner.get("/admin/me").await),
        ("refunds", sandbox.record(&past).await["refunds"][0].clone()),
        ("refund-requests", first("/admin/refund-requests").await),
        ("withdrawals", first("/admin/withdrawals").await),
        ("alerts", first("/admin/alerts").await),
        ("devices", json!({"id": device.id})),
        ("device-messages", first(&device.path("/messages")).await),
        ("message-archives", first(&device.path("/archives")).await),
        ("cards", json!({"id": card})),
        ("orders", order),
        ("payments", payment),
        ("topups", topup),
        ("coupons", coupon),
        ("blocks", block),
        ("waits", wait),
        ("cleaning-tasks", task),
        ("unlocks", unlock),
        ("cabinets", json!({"id": cabinet.id})),
        ("cells", cabinet.cell(3).await),
        ("copies", copy),
        ("loans", loan),
        ("lost", lost),
        ("loan-disputes", dispute),
        ("queue-places", place),
        ("shared-copies", shared_copy),
        ("tickets", json!({"id": ticket["ticket"]})),
        ("stocks", stock.clone()),
        ("purchases", purchase),
        ("sales", sale),
        ("collectors", json!({"id": collector.id})),
        ("colleagues", json!({"id": colleague.id})),
        ("pickups", pickup),
        ("collected", collected),
        ("offered", offered),
        ("transfers", transfer),
        ("addresses", address),
        ("vouchers", voucher),
        ("identities", first("/admin/identities").await),
        ("entry-requests", first("/admin/entry-requests").await),
        ("cameras", camera),
    ];
    let mut shared =
        vec![("titles", title), ("uploads", json!({"id": photo})), ("jobs", json!({"id": "job_0000000000"}))];
    shared.push(("goods", json!({"id": stock["goods_id"]})));
    // There is no SMS service, so these texts go nowhere.
    let setup = json!({"service": "staff_sms", "phones": ["13900000000"], "topics": ["cleaning"]});
    shared.push((
        "service-accounts",
        owner.post("/admin/service-accounts", json!({"name": "Texts", "setup": setup})).await,
    ));
    owner.post("/admin/cleaning-tasks", because(json!({"space_id": room["id"]}))).await;
    shared.push(("deliveries", first("/admin/deliveries").await));
    shared.extend([("voucher-deals", deal), ("discrepancies", json!({"id": "dsc_0000000000"}))]);
    shared.push(("backups", json!({"id": "20261103T010000.000Z-manual"})));
    shared.push(("materials", district.cardboard));
    for name in ["calendars", "card-offers", "coupon-offers", "topup-offers", "rate-plans", "staff", "tokens"] {
        shared.push((name, first(&format!("/admin/{name}")).await));
    }
    let ids = |records: &[(&'static str, Value)]| {
        Ids::from_iter(records.iter().map(|(name, record)| (*name, id(record).into())))
    };
    (ids(&private), ids(&shared))
}

#[test]
fn every_route_has_a_rule() {
    let document = serde_json::to_value(wuren::openapi::complete()).unwrap();
    // The demo's own routes exist only in a demo, which is open to all.
    let paths = document["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.starts_with("/demo"));
    let routes = paths.flat_map(|(path, item)| {
        item.as_object().unwrap().keys().map(move |method| format!("{} {path}", method.to_uppercase()))
    });
    let (routes, ruled) = (BTreeSet::from_iter(routes), BTreeSet::from_iter(rules().iter().map(Rule::route)));
    assert_eq!(Vec::from_iter(routes.symmetric_difference(&ruled)), [""; 0]);
}

#[test]
fn every_route_lets_in_exactly_those_whom_its_rule_names() {
    scenario(async |sandbox| {
        let (space, member) = (sandbox.space(json!({})).await, sandbox.member().await);
        let (here, elsewhere) = (json!([space["shop_id"]]), json!([sandbox.shop(json!({})).await["id"]]));
        // Outsiders come first, before an allowed call can have removed what they must not find.
        let outsider = sandbox.district_of(&sandbox.shop(json!({})).await["id"]).await;
        let stranger = sandbox.member().await;
        let mut callers = vec![("nobody", false, sandbox.anyone.clone()), ("member", false, stranger.clone())];
        for (is_insider, shops) in [(false, elsewhere), (true, here)] {
            for role in ["manager", "finance", "cleaner"] {
                callers.push((
                    role,
                    is_insider,
                    sandbox.staff(&format!("{role} {is_insider}"), role, shops.clone()).await,
                ));
            }
        }
        let (private, mut ids) = fill(sandbox, &space, &member, &callers.last().unwrap().2).await;
        ids.extend(private.clone());
        // A collector too, so that the routes for collectors let them in.
        outsider.enrol(stranger, json!({})).await;
        callers.extend([("member", true, member), ("owner", true, sandbox.owner.clone())]);

        let mut wrong = Vec::new();
        for rule in rules() {
            let (path, body, mut was_shown) = (rule.concrete_path(&ids), rule.concrete_body(&ids), false);
            for (role, is_insider, caller) in &callers {
                let reply = caller.raw(rule.method, &format!("/api/v1{path}"), &[], body.clone().into()).await.unwrap();
                let (status, answer) = (reply.status.as_u16(), String::from_utf8_lossy(&reply.body));
                let what = format!("{} as {role}, insider: {is_insider}: {status} {answer}", rule.route());
                let shows_private = private.values().any(|id| answer.contains(id));
                let is_let_in = ![401, 403, 404].contains(&status) && status < 500;
                let is_right = if rule.allowed == ["anyone"] {
                    is_let_in
                } else if rule.allowed == ["signature"] || *role == "nobody" {
                    status == 401
                } else if !rule.allowed.contains(role) {
                    status == 403
                } else if rule.marks.contains(&"own") && !is_insider {
                    status == 404
                } else {
                    was_shown |= shows_private;
                    is_let_in && (*is_insider || !shows_private)
                };
                wrong.extend((!is_right).then_some(what));
            }
            if rule.marks.contains(&"listed") && !was_shown {
                wrong.push(format!("{} listed nothing to keep from outsiders", rule.route()));
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    });
}
