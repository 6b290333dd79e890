//! Guests book rooms and visit them. The model knows for whom each door opened, and when each room needs power.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use base::{Duration, Moment, OrderId, minutes, seconds};
use serde_json::json;

use crate::simulate::Fen;
use crate::simulate::caller::because;
use crate::simulate::member::Member;
use crate::simulate::outside::{Device, Kind, Opening};
use crate::simulate::script::Shop;
use crate::simulate::story::verify;
use crate::simulate::views::{Booking, Created, Order};

const HOURLY: Fen = 4000;
const POWER: u16 = 2;
const EARLY_ENTRY: Duration = minutes(15);
const LONGEST_OVERTIME: Duration = minutes(120);
const UNLOCK_LIFETIME: Duration = seconds(30);
const BETWEEN_PATROLS: Duration = minutes(7);
/// A relay is tried again at least every 5 minutes, and a job may first wait a minute for its lease.
const RECOVERY: Duration = seconds(390);

pub struct TeaHouse {
    shop: Rc<Shop>,
    rooms: Vec<Room>,
}

struct Room {
    id: String,
    controller: Rc<Device>,
    overtime_per_minute: Fen,
    charges_only_time_used: bool,
    stays: RefCell<Vec<Rc<Stay>>>,
}

/// A booking as its guest knows it.
struct Stay {
    order: OrderId,
    start: Moment,
    end: Cell<Moment>,
    /// Whether it was really paid for, and the guest was told that it stands.
    is_confirmed: Cell<bool>,
    /// By then it is surely over, whatever overtime or extension it gets.
    over_at: Cell<Moment>,
    opened_at: Cell<Option<Moment>>,
    has_left: Cell<bool>,
}

impl Stay {
    /// Whether its guest is inside, in time that is theirs.
    fn holds_room(&self, at: Moment) -> bool {
        self.opened_at.get().is_some_and(|opened| opened <= at) && !self.has_left.get() && at < self.end.get()
    }
}

impl TeaHouse {
    pub async fn open(shop: &Rc<Shop>) -> Result<Rc<Self>> {
        let (owner, mut rooms) = (&shop.owner, Vec::new());
        let rules = json!({"walk_ins": true, "enter_dirty_early": true, "sell_dirty_now": true, "cleaning_pay": 0});
        owner.put(&format!("/admin/shops/{}/house-rules", shop.id), rules).await?;
        for (overtime_per_minute, deposit, charges_only_time_used) in [(100, 2000, false), (0, 0, true)] {
            let mut plan = json!({"name": "标准", "hourly": HOURLY, "overtime_per_minute": overtime_per_minute, "deposit": deposit});
            if charges_only_time_used {
                plan["early_finish"] = json!("charge_used");
            }
            let plan: Created = owner.post("/admin/rate-plans", plan).await?;
            let space = json!({
                "shop_id": shop.id, "name": "茶室", "kind": "tea", "capacity": 8, "rate_plan_id": plan.id,
                "cleaning_minutes": shop.world.chance.pick(&[0, 10]),
            });
            let Created { id } = owner.post("/admin/spaces", space).await?;
            let output = |channel, role| json!({"channel": channel, "role": role, "space_ids": [id]});
            let outputs = json!([output(1, "door"), output(POWER, "power")]);
            let controller = Device::install(owner, &shop.id, Kind::Controller, POWER, outputs).await?;
            rooms.push(Room { id, controller, overtime_per_minute, charges_only_time_used, stays: <_>::default() });
        }
        Ok(Rc::new(Self { shop: shop.clone(), rooms }))
    }

    pub fn draw_guests(self: &Rc<Self>) {
        self.shop.world.draw_members(28, || self.clone().book());
        self.shop.world.spawn(self.clone().patrol());
    }

    async fn book(self: Rc<Self>) -> Result<()> {
        let (world, guest) = (&self.shop.world, self.shop.any_member());
        let (room, length) = (world.chance.pick(&self.rooms), *world.chance.pick(&[60, 90, 120]));
        // On a coarse grid, so that bookings collide and follow each other at once.
        let half_hour = minutes(30).as_millis() as i64;
        let start = Moment::from_millis((world.now().millis() / half_hour + world.chance.among(1..8)) * half_hour);
        let is_walk_in = world.chance.percent(20);
        let (path, request) = match is_walk_in {
            true => ("/walk-ins", json!({"space_id": room.id, "minutes": length})),
            false => ("/bookings", json!({"space_id": room.id, "start": start, "end": start + minutes(length)})),
        };
        let Some(order) = guest.place(path, request).await? else { return Ok(()) };
        world.story.count("bookings");
        // A walk-in is cut to the time that is free.
        let (price, asked) = (order.total, HOURLY * length / 60);
        let is_fair = price == asked || is_walk_in && price < asked;
        verify!(world.story, is_fair, "{} is priced at {price}, and its time is worth {asked}", order.id);
        if world.chance.percent(5) {
            Visit::new(&self.shop, guest, room, &order)?.try_door().await?;
        }

        let order = guest.pay_somehow(&order).await?;
        let visit = Visit::new(&self.shop, guest, room, &order)?;
        room.stays.borrow_mut().push(visit.stay.clone());
        if order.is("paid in_progress") {
            visit.stay.is_confirmed.set(guest.has_paid(order.id));
            let least = if is_walk_in || room.charges_only_time_used { 0 } else { price };
            guest.note_worth(&order, least..=price);
            visit.spend(price).await?;
        } else if order.is("settling completed") {
            guest.note_worth(&order, 0..=price);
        }
        guest.settle(&order).await?;
        visit.stay.over_at.update(|at| at.min(world.now()));
        visit.stay.is_confirmed.set(false);
        if world.chance.percent(10) {
            visit.try_door().await?;
        }
        Ok(())
    }

    /// Looks at each room's relay, once the server has had time to get over the last fault.
    async fn patrol(self: Rc<Self>) -> Result<()> {
        let world = &self.shop.world;
        loop {
            world.sleep(BETWEEN_PATROLS).await;
            let (now, a_moment_ago) = (world.now(), world.now() - minutes(1));
            for room in &self.rooms {
                let since = room.controller.untroubled_since().map(|since| since.max(world.server.troubled_at.get()));
                // Whoever is at the door may have been let in without knowing it yet.
                if since.is_none_or(|since| now < since + RECOVERY) || room.controller.is_attended() {
                    continue;
                }
                let (is_on, stays) = (room.controller.channel(POWER).borrow().is_on, room.stays.borrow());
                if let Some(stay) = stays.iter().find(|stay| stay.holds_room(now) && stay.holds_room(a_moment_ago)) {
                    world.story.count("power_seen_in_visits");
                    verify!(world.story, is_on, "the guest of {} sits without power", stay.order);
                }
                let is_in_use =
                    stays.iter().any(|stay| stay.opened_at.get().is_some() && a_moment_ago < stay.over_at.get());
                verify!(world.story, is_in_use || !is_on, "{} has power with nobody in it", room.id);
            }
        }
    }

    pub async fn compare(&self) -> Result<()> {
        for stay in self.rooms.iter().flat_map(|room| room.stays.take()) {
            let order: Order = self.shop.owner.get(&format!("/admin/orders/{}", stay.order)).await?;
            let (real, recorded) = (stay.opened_at.get(), booking_of(&order)?.entered_at);
            let agree = match real.zip(recorded) {
                Some((real, recorded)) => (recorded - real).abs() <= UNLOCK_LIFETIME,
                None => real == recorded,
            };
            let (story, id) = (&self.shop.world.story, order.id);
            verify!(story, agree, "the door of {id} opened at {real:?}, and its entry is recorded at {recorded:?}");
        }
        Ok(())
    }
}

fn booking_of(order: &Order) -> Result<Booking> {
    order.booking.context("an order is no booking")
}

struct Visit<'a> {
    shop: &'a Shop,
    guest: &'a Member,
    room: &'a Room,
    order: &'a Order,
    stay: Rc<Stay>,
}

impl<'a> Visit<'a> {
    fn new(shop: &'a Shop, guest: &'a Member, room: &'a Room, order: &'a Order) -> Result<Self> {
        let Booking { start, end, .. } = booking_of(order)?;
        let over_at = Cell::new(if room.overtime_per_minute > 0 { end + LONGEST_OVERTIME } else { end });
        let (is_confirmed, opened_at, has_left) = <_>::default();
        let stay = Stay { order: order.id, start, end: Cell::new(end), is_confirmed, over_at, opened_at, has_left };
        Ok(Self { shop, guest, room, order, stay: Rc::new(stay) })
    }

    async fn spend(&self, price: Fen) -> Result<()> {
        let (Self { guest, order, stay, .. }, world) = (self, &self.shop.world);
        match world.chance.among(0..100) {
            0..10 if guest.try_act(&order.path("cancel"), json!({})).await? => {
                guest.note_worth(order, 0..=price / 2);
                return Ok(());
            }
            10..15 => return Ok(()),
            _ => world.sleep_until(stay.start + world.chance.minutes(-25..10)).await,
        }
        if !self.get_in().await? {
            return Ok(());
        }
        world.story.count("visits");
        if world.chance.percent(25) {
            world.sleep(world.chance.minutes(0..30)).await;
            self.extend().await?;
        }
        let leaves_at = stay.end.get() + world.chance.minutes(-50..25);
        world.sleep_until(leaves_at).await;
        stay.has_left.set(true);
        if world.chance.percent(8) && self.shop.owner.try_act(&order.staff_path("refund"), because()).await? {
            guest.note_worth(order, 0..=0);
        } else {
            guest.try_act(&order.path("finish"), json!({})).await?;
            let overtime = world.now().started_minutes_since(stay.end.get()) * self.room.overtime_per_minute;
            guest.allow_more(order, overtime);
        }
        stay.over_at.update(|at| at.min(world.now()));
        Ok(())
    }

    /// A guest who paid gets in, or is told and gets their money back.
    async fn get_in(&self) -> Result<bool> {
        let (Self { guest, order, stay, .. }, world) = (self, &self.shop.world);
        loop {
            let began = world.now();
            let is_accepted = self.try_door().await?;
            if stay.opened_at.get().is_some() {
                return Ok(true);
            } else if !is_accepted && world.now() >= stay.end.get() {
                return Ok(false);
            } else if !is_accepted {
                ensure!(began < stay.start, "the door of {} was refused in its own time", order.id);
                world.sleep_until(stay.start).await;
                continue;
            }
            let has_way_out = |order: &Order| {
                order.booking.is_some_and(|booking| booking.locked_out && booking.cancellation_fee == Some(0))
            };
            guest.wait_for(order, "a way out", has_way_out).await?;
            if world.chance.percent(50) {
                guest.act(&order.path("cancel"), json!({})).await?;
                guest.note_worth(order, 0..=0);
                world.story.count("lockouts_refunded");
                return Ok(false);
            }
        }
    }

    /// Returns whether the server accepted the tap. If the door opens, the guest must have had the right.
    async fn try_door(&self) -> Result<bool> {
        let (Self { guest, stay, .. }, story) = (self, &self.shop.world.story);
        let door = self.room.controller.attend().await;
        let is_accepted = guest.try_act(&self.order.path("open"), json!({})).await?;
        if let Some(Opening { at, .. }) = door.wait_for_door().await {
            let is_in_time = stay.start - EARLY_ENTRY <= at && at <= stay.over_at.get() + UNLOCK_LIFETIME;
            verify!(story, stay.is_confirmed.get() && is_in_time, "the door opened for {} without a right", stay.order);
            for other in self.room.stays.borrow().iter().filter(|other| other.holds_room(at)) {
                story.mismatch(format_args!("the door opened for {} in the time of {}", stay.order, other.order));
            }
            stay.opened_at.set(Some(at));
        }
        Ok(is_accepted)
    }

    async fn extend(&self) -> Result<()> {
        let Self { guest, order, stay, .. } = self;
        stay.over_at.update(|at| at + minutes(60));
        let Some(asked) = guest.try_post::<Order>(&order.path("extend"), json!({"minutes": 30})).await? else {
            return Ok(());
        };
        let end = booking_of(&guest.pay_somehow(&asked).await?)?.end;
        if end > stay.end.replace(end) {
            guest.allow_more(order, asked.due);
            self.shop.world.story.count("extensions");
        }
        Ok(())
    }
}
