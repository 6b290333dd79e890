//! The sample business beside its bookings: staff, offers, cleaning, and a few things that await an answer.

use anyhow::{Context, Result, ensure};
use axum::http::Method;
use base::{Moment, Zone, minutes};
use platform::secrets;
use platform::staff::StaffRole;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::{Client, Created, SignedIn};
use utoipa::ToSchema;

use super::shops::OpenSpace;
use super::visit::{Guest, pay};
use super::{Listed, Login};

const COUPON_CODE: &str = "WELCOME";
/// Members from the system that the shops had before.
const MOVED_IN: &str = "手机号,姓名,余额,赠送余额,黑名单\n13800138201,马文静,268,40,否\n13800138202,冯刚,0,0,是";

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DemoStaff)]
pub struct StaffLogin {
    role: StaffRole,
    #[serde(flatten)]
    login: Login,
}

pub struct Office<'a> {
    pub owner: &'a Client,
    pub staff: Vec<StaffLogin>,
    topup_offer: Created,
    card_offer: Created,
}

impl<'a> Office<'a> {
    pub async fn open(owner: &'a Client, spaces: &[OpenSpace]) -> Result<Self> {
        let mut staff = Vec::new();
        let first_shop = Some([&spaces.first().context("no spaces")?.shop_id]);
        for (role, name, shop_ids) in [
            (StaffRole::Manager, "李店长", first_shop),
            (StaffRole::Finance, "赵会计", None),
            (StaffRole::Cleaner, "王阿姨", None),
        ] {
            let login = Login { username: base::Word::word(role).into(), password: secrets::random()[..12].into() };
            let account = json!({"name": name, "role": role, "shop_ids": shop_ids, "username": login.username, "password": login.password});
            owner.post::<IgnoredAny>("/admin/staff", &account).await?;
            staff.push(StaffLogin { role, login });
        }
        let imported = owner.send(Method::POST, "/api/v1/admin/imports/members", &[], MOVED_IN).await?;
        ensure!(imported.status.is_success(), "the sample members were not imported");
        let coupons = [
            json!({"name": "新客立减 20", "code": COUPON_CODE, "valid_days": 30, "benefit": {"type": "amount_off", "amount": 2000, "minimum": 6000}}),
            json!({"name": "工作日八折", "code": "WORKDAY", "limits": {"days": ["workday"]}, "benefit": {"type": "percent_off", "percent": 20, "cap": 3000}}),
            json!({"name": "台球免费半小时", "limits": {"space_kinds": ["billiards"]}, "benefit": {"type": "free_minutes", "minutes": 30}}),
        ];
        for coupon in coupons {
            owner.post::<IgnoredAny>("/admin/coupon-offers", &coupon).await?;
        }
        for (amount, bonus) in [(10000, 1000), (20000, 3000)] {
            owner.post::<IgnoredAny>("/admin/topup-offers", &json!({"amount": amount, "bonus": bonus})).await?;
        }
        let topup_offer = owner.post("/admin/topup-offers", &json!({"amount": 50000, "bonus": 10000})).await?;
        let card = json!({"name": "台球 10 小时卡", "minutes": 600, "price": 19900, "valid_days": 180, "limits": {"space_kinds": ["billiards"]}});
        Ok(Self { owner, staff, topup_offer, card_offer: owner.post("/admin/card-offers", &card).await? })
    }

    async fn top_up(&self, guest: &Client, space: &OpenSpace) -> Result<String> {
        let order: Created =
            guest.post("/topups", &json!({"shop_id": space.shop_id, "offer_id": self.topup_offer.id})).await?;
        pay(guest, &order.id, "sandbox").await.map(|()| order.id)
    }

    /// Gives the guest a balance, a coupon and an hour card.
    pub async fn make_a_regular(&self, guest: &Client, space: &OpenSpace) -> Result<()> {
        self.top_up(guest, space).await?;
        guest.post::<IgnoredAny>("/coupons", &json!({"code": COUPON_CODE})).await?;
        let card: Created =
            guest.post("/card-orders", &json!({"shop_id": space.shop_id, "offer_id": self.card_offer.id})).await?;
        pay(guest, &card.id, "sandbox").await
    }

    /// The cleaner does the spaces that are dirty and empty, or just a few if the work is left for review.
    pub async fn clean(&self, spaces: &[OpenSpace], is_reviewed: bool) -> Result<()> {
        #[derive(Deserialize)]
        struct Task {
            id: String,
            space_id: String,
            occupied: bool,
        }
        let login = &self.staff.iter().find(|staff| staff.role == StaffRole::Cleaner).context("no cleaner")?.login;
        let cleaner = self.owner.signed_in(self.owner.post::<SignedIn>("/auth/staff-tokens", login).await?.token);
        let tasks: Listed<Task> = cleaner.get("/admin/cleaning-tasks?state=open").await?;
        for task in tasks.items.iter().filter(|task| !task.occupied).take(if is_reviewed { spaces.len() } else { 3 }) {
            let path = |action: &str| format!("/admin/cleaning-tasks/{}/{action}", task.id);
            let photo = &spaces.iter().find(|space| space.id == task.space_id).context("an unknown space")?.photo;
            for (action, body) in [("claim", json!({})), ("open", json!({})), ("finish", json!({"photos": [photo]}))] {
                cleaner.post::<IgnoredAny>(&path(action), &body).await?;
            }
            if is_reviewed {
                self.owner.post::<IgnoredAny>(&path("accept"), &json!({})).await?;
            }
        }
        Ok(())
    }

    /// Gives the demo's own guest something to spend, and the owner something to answer.
    pub async fn leave_things_to_try(&self, guests: &[Guest], spaces: &[OpenSpace], now: Moment) -> Result<()> {
        let ([own_guest, unhappy, thrifty, ..], [space, ..]) = (guests, spaces) else {
            anyhow::bail!("too few guests")
        };
        self.make_a_regular(&own_guest.client, space).await?;
        let (unhappy, thrifty) = (&unhappy.client, &thrifty.client);

        #[derive(Deserialize)]
        struct PastOrder {
            id: String,
            state: String,
            refundable: i64,
        }
        let past: Listed<PastOrder> = unhappy.get("/orders").await?;
        if let Some(order) = past.items.iter().find(|order| order.state == "completed" && order.refundable >= 1000) {
            let request = json!({"amount": 1000, "reason": "空调半小时才凉下来，希望退一点。"});
            unhappy.post::<IgnoredAny>(&format!("/orders/{}/request-refund", order.id), &request).await?;
        }
        let topup = self.top_up(thrifty, space).await?;
        thrifty.post::<IgnoredAny>(&format!("/orders/{topup}/withdraw"), &json!({})).await?;

        let zone = Zone::mainland_china();
        let start = zone.moment(zone.local(now + minutes(3 * 24 * 60)).date().at(8, 0, 0, 0));
        let block = json!({"space_id": space.id, "start": start, "end": start + minutes(90), "weekly": true, "reason": "每周保养"});
        self.owner.post::<IgnoredAny>("/admin/blocks", &block).await.map(drop)
    }
}
