//! Opens the sample shops and fits their hardware.

use anyhow::Result;
use devices::outputs::Role;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;
use sim::{Client, Created};

/// The shop and its plans are request bodies, passed on as they are.
#[derive(Deserialize)]
struct Sample {
    shop: Box<RawValue>,
    kind: String,
    cleaning_minutes: u32,
    /// Without them, the shop is one hall in which each table has a lamp.
    has_room_doors: bool,
    visit_hours: Vec<i64>,
    ranges: Vec<Range>,
}

#[derive(Deserialize)]
struct Range {
    plan: Box<RawValue>,
    spaces: Vec<SampleSpace>,
}

#[derive(Deserialize)]
struct SampleSpace {
    name: String,
    capacity: u32,
}

#[derive(Clone, Deserialize)]
pub struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Credentials {
    pub id: String,
    pub secret: String,
}

pub struct OpenSpace {
    pub id: String,
    pub shop_id: String,
    pub photo: String,
    pub takes_walk_ins: bool,
    pub visit_hours: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
pub struct FittedDevice {
    pub id: String,
    pub secret: String,
    pub shop_name: String,
    pub name: String,
    /// Channel 1 first.
    pub outputs: Vec<FittedOutput>,
}

#[derive(Serialize, Deserialize)]
pub struct FittedOutput {
    pub role: Role,
    pub space_ids: Vec<String>,
    pub spaces: Vec<String>,
}

pub async fn open(owner: &Client) -> Result<(Vec<OpenSpace>, Vec<FittedDevice>)> {
    let (mut all_spaces, mut devices) = (Vec::new(), Vec::new());
    for sample in serde_json::from_str::<Vec<Sample>>(include_str!("shops.json"))? {
        let (shop, mut spaces): (Named, Vec<Named>) = (owner.post("/admin/shops", &sample.shop).await?, Vec::new());
        let photo = super::photos::upload(owner, &sample.kind).await?;
        let rules = json!({
            "walk_ins": true, "enter_dirty_early": true, "sell_dirty_now": true, "cleaning_pay": 800,
            "wifi_name": "Wuren-Guest", "wifi_password": "88886666",
        });
        owner.put::<IgnoredAny>(&format!("/admin/shops/{}/house-rules", shop.id), &rules).await?;
        for range in &sample.ranges {
            let plan: Created = owner.post("/admin/rate-plans", &range.plan).await?;
            for SampleSpace { name, capacity } in &range.spaces {
                let space = json!({
                    "shop_id": shop.id, "name": name, "kind": sample.kind, "capacity": capacity,
                    "rate_plan_id": plan.id, "cleaning_minutes": sample.cleaning_minutes, "photos": [photo],
                });
                spaces.push(owner.post("/admin/spaces", &space).await?);
            }
        }

        let entrance = vec![(Role::StreetDoor, &[][..]), (Role::Light, &spaces[..])];
        devices.push(fit(owner, &shop, "大门控制器", entrance).await?);
        if sample.has_room_doors {
            for room in spaces.chunks(1) {
                let outputs = [Role::Door, Role::Power, Role::Light, Role::Speaker].map(|role| (role, room));
                devices.push(fit(owner, &shop, &format!("{}控制器", room[0].name), outputs.into()).await?);
            }
        } else {
            let lamps = spaces.chunks(1).map(|table| (Role::Power, table));
            devices.push(fit(owner, &shop, "球台灯控", lamps.chain([(Role::Speaker, &spaces[..])]).collect()).await?);
        }
        all_spaces.extend(spaces.into_iter().map(|space| OpenSpace {
            id: space.id,
            shop_id: shop.id.clone(),
            photo: photo.clone(),
            takes_walk_ins: !sample.has_room_doors,
            visit_hours: sample.visit_hours.clone(),
        }));
    }
    Ok((all_spaces, devices))
}

pub async fn fit(owner: &Client, shop: &Named, name: &str, outputs: Vec<(Role, &[Named])>) -> Result<FittedDevice> {
    let output = |(role, served): (Role, &[Named])| {
        let (space_ids, spaces) = served.iter().cloned().map(|space| (space.id, space.name)).unzip();
        FittedOutput { role, space_ids, spaces }
    };
    let outputs: Vec<_> = outputs.into_iter().map(output).collect();
    let wiring = (1..)
        .zip(&outputs)
        .map(|(channel, output)| json!({"channel": channel, "role": output.role, "space_ids": output.space_ids}));
    let device = json!({"shop_id": shop.id, "name": name, "driver": "wuren", "outputs": Vec::from_iter(wiring)});
    let Credentials { id, secret } = owner.post("/admin/devices", &device).await?;
    Ok(FittedDevice { id, secret, shop_name: shop.name.clone(), name: name.into(), outputs })
}
