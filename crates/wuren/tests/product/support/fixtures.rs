//! Staff, offers and visits that many scenarios start from.

use std::io::Cursor;

use super::{Caller, Device, Sandbox, Value, id, json, merge};

pub const PASSWORD: &str = "a long password";

/// Of somebody born on 1 January 1991.
pub const ADULT_NUMBER: &str = "360426199101010071";
/// A PNG of one pixel, in Base64.
pub const INLINE_PHOTO: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/// What a guest of this space's shop gives to have their name verified.
pub fn identity(space: &Value, number: &str) -> Value {
    json!({"shop_id": space["shop_id"], "name": "张三丰", "number": number, "photo": INLINE_PHOTO})
}

pub fn order_path(order: &Value, action: &str) -> String {
    format!("/orders/{}/{action}", id(order))
}

pub fn because(body: Value) -> Value {
    merge(json!({"reason": "顾客来电"}), body)
}

pub fn overtime_plan() -> Value {
    json!({"overtime_per_minute": 100, "grace_minutes": 5, "deposit": 5000})
}

pub fn picture() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

impl Sandbox {
    /// A new account, signed in. `shops` is a list of ids, or null for all.
    pub async fn staff(&self, username: &str, role: &str, shops: Value) -> Caller {
        let account =
            json!({"name": username, "username": username, "role": role, "shop_ids": shops, "password": PASSWORD});
        self.owner.post("/admin/staff", account).await;
        let credential =
            self.anyone.post("/auth/staff-tokens", json!({"username": username, "password": PASSWORD})).await;
        self.anyone.signed_in(credential["token"].as_str().unwrap())
    }

    /// A member who has signed in by code, and so is not verified.
    pub async fn newcomer(&self, phone: &str) -> Caller {
        let code = self.anyone.post("/auth/codes", json!({"phone": phone})).await["code"].clone();
        let credential = self.anyone.post("/auth/member-tokens", json!({"phone": phone, "code": code})).await;
        self.anyone.signed_in(credential["token"].as_str().unwrap())
    }

    /// Gives an identity, which the owner looks at and approves. Returns its path.
    pub async fn verify(&self, guest: &Caller, space: &Value, number: &str) -> String {
        let given = guest.post("/me/identity", identity(space, number)).await;
        let path = format!("/admin/identities/{}", id(&given["identity"]));
        self.owner.get(&format!("{path}/document")).await;
        self.owner.post(&format!("{path}/approve"), json!({})).await;
        path
    }

    /// Sets those of the space's shop.
    pub async fn safeguards(&self, space: &Value, chosen: Value) -> Value {
        self.owner.call("PUT", &format!("/admin/shops/{}/safeguards", space["shop_id"].as_str().unwrap()), chosen).await
    }

    /// A guest who has entered a space without a lock, booked from 14:00 to 16:00.
    pub async fn inside(&self, space: &Value) -> (Caller, Value) {
        let (guest, order) = self.paid_booking(space, "14:00", "16:00").await;
        self.clock("11-03 14:00").await;
        guest.act(&order, "open").await;
        (guest, order)
    }

    /// A connected device with the space's door, which has a keypad, on channel 1, and its power on channel 2.
    pub async fn keypad_lock(&self, space: &Value) -> Device {
        let output = |channel, role| json!({"channel": channel, "role": role, "space_ids": [space["id"]]});
        let lock = json!({"shop_id": space["shop_id"], "name": "Lock", "driver": "wuren", "setup": {"keypad": true}});
        let lock = merge(lock, json!({"outputs": [output(1, "door"), output(2, "power")]}));
        let mut lock = Device::new(&self.owner.post("/admin/devices", lock).await);
        lock.connect(self).await;
        lock
    }

    /// Another space in the same shop, on the same plan.
    pub async fn twin(&self, space: &Value, fields: Value) -> Value {
        let same = ["shop_id", "name", "kind", "capacity", "rate_plan_id", "cleaning_minutes"]
            .map(|field| (field, space[field].clone()));
        self.owner.post("/admin/spaces", merge(Value::from_iter(same), fields)).await
    }

    pub async fn house_rules(&self, shop_id: &Value, rules: Value) {
        let usual = json!({"walk_ins": true, "enter_dirty_early": true, "sell_dirty_now": true, "cleaning_pay": 800});
        self.owner
            .call("PUT", &format!("/admin/shops/{}/house-rules", shop_id.as_str().unwrap()), merge(usual, rules))
            .await;
    }

    pub async fn change_settings(&self, section: &str, changes: Value) {
        let path = format!("/admin/settings/{section}");
        self.owner.call("PUT", &path, merge(self.owner.get(&path).await["values"].clone(), changes)).await;
    }

    /// A paid top-up.
    pub async fn top_up(&self, guest: &Caller, shop_id: &Value, amount: i64, bonus: i64) -> Value {
        let offer = self.owner.post("/admin/topup-offers", json!({"amount": amount, "bonus": bonus})).await;
        let order = guest.post("/topups", json!({"shop_id": shop_id, "offer_id": offer["id"]})).await;
        guest.pay(&order).await;
        order
    }

    pub async fn give_coupon(&self, guest: &Caller, offer: Value) -> Value {
        let offer = self.owner.post("/admin/coupon-offers", merge(json!({"name": "券"}), offer)).await;
        let path = format!("/admin/members/{}/coupons", id(&guest.get("/me").await));
        self.owner.post(&path, because(json!({"offer_id": offer["id"]}))).await
    }

    /// The paid order for an hour card.
    pub async fn buy_card(&self, guest: &Caller, shop_id: &Value, offer: Value) -> Value {
        let offer = self.owner.post("/admin/card-offers", merge(json!({"name": "卡", "price": 9000}), offer)).await;
        let order = guest.post("/card-orders", json!({"shop_id": shop_id, "offer_id": offer["id"]})).await;
        guest.pay(&order).await;
        guest.sees(&order, json!({"state": "completed"})).await
    }

    /// The id of a new upload.
    pub async fn photo(&self) -> Value {
        self.owner.send_bytes("POST", "/admin/uploads", &[], picture()).await.1["id"].clone()
    }
}
