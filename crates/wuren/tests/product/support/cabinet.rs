//! A cabinet whose device keeps the server's time, and reports what a test tells it to.

use super::*;

pub struct Cabinet {
    pub id: String,
    pub shop_id: Value,
    pub device: Device,
    owner: Caller,
    sensing: &'static str,
}

impl Sandbox {
    /// 红楼梦, without an ISBN or a price, unless `fields` say otherwise.
    pub async fn title(&self, fields: Value) -> Value {
        self.owner.post("/admin/titles", merge(json!({"title": "红楼梦"}), fields)).await
    }

    pub async fn cabinet(&self, sensing: &'static str, cells: u16) -> Cabinet {
        self.cabinet_in(&self.shop(json!({})).await["id"], sensing, cells).await
    }

    pub async fn cabinet_in(&self, shop_id: &Value, sensing: &'static str, cells: u16) -> Cabinet {
        let created =
            self.owner.post("/admin/devices", json!({"shop_id": shop_id, "name": "Cabinet", "driver": "wuren"})).await;
        let cabinet =
            json!({"shop_id": shop_id, "name": "东门", "cells": cells, "device_id": created["id"], "sensing": sensing});
        let (cabinet, app) = (self.owner.post("/admin/cabinets", cabinet).await, self.server().app.clone());
        let mut device = Device::new(&created);
        device.clock = Box::new(move || app.clock.now().to_string());
        device.connect(self).await;
        Cabinet { id: id(&cabinet).into(), shop_id: shop_id.clone(), device, owner: self.owner.clone(), sensing }
    }

    /// Four cells with a title in the first, and a new member.
    pub async fn library(&self, sensing: &'static str) -> (Cabinet, Value, Caller) {
        let (cabinet, title) = (self.cabinet(sensing, 4).await, self.title(json!({})).await);
        cabinet.stock(&title, 1).await;
        (cabinet, title, self.member().await)
    }

    pub async fn open_alerts(&self) -> Value {
        each(&self.owner.get("/admin/alerts?resolved=false").await, "kind")
            .as_array()
            .unwrap()
            .iter()
            .filter(|kind| *kind != "device_offline")
            .cloned()
            .collect()
    }

    pub async fn finds(&self, loan: &Value, finding: &str) -> Value {
        self.owner.desk(loan, "findings", json!({"finding": finding})).await
    }
}

impl Caller {
    pub async fn credit(&self) -> i64 {
        self.get("/me").await["credit"].as_i64().unwrap()
    }

    pub async fn order(&self, order: &Value) -> Value {
        self.get(&format!("/orders/{}", id(order))).await
    }
}

impl Cabinet {
    pub fn path(&self, rest: &str) -> String {
        format!("/admin/cabinets/{}{rest}", self.id)
    }

    pub fn here(&self) -> Value {
        json!({"cabinet_id": self.id})
    }

    pub fn request(&self, title: &Value) -> Value {
        merge(self.here(), json!({"title_id": title["id"]}))
    }

    pub async fn cell(&self, number: usize) -> Value {
        self.owner.get(&self.path("")).await["grid"][number - 1].clone()
    }

    /// The copy's tag is the cabinet's id and the cell's number.
    pub async fn stock(&self, title: &Value, cell: u16) -> Value {
        let place = json!({"cell": cell, "tag": format!("{}-{cell}", self.id)});
        self.owner.post("/admin/copies", merge(self.request(title), place)).await
    }

    pub async fn count(&self, counts: Value) -> Value {
        self.owner.post(&self.path("/stocktakes"), json!({"counts": counts})).await
    }

    pub async fn reserve(&self, member: &Caller, title: &Value) -> Value {
        member.post("/loans", self.request(title)).await
    }

    /// Waits until the unlock has been acknowledged.
    pub async fn open(&self, member: &Caller, loan: &Value) {
        member.act(loan, "open").await;
        member.sees(loan, json!({"unlock": "opened"})).await;
    }

    /// Reports the loan's cell shut.
    pub async fn shut(&self, loan: &Value, fields: Value) {
        self.device.report("door_closed", merge(json!({"channel": loan["cell"]}), fields)).await;
    }

    pub fn empty(&self) -> Value {
        if self.sensing == "door" { json!({}) } else { json!({"occupied": false}) }
    }

    /// What it senses with the loan's copy inside.
    pub async fn holding(&self, loan: &Value) -> Value {
        let tag = &self.owner.get(&format!("/admin/copies/{}", loan["copy_id"].as_str().unwrap())).await["tag"];
        match self.sensing {
            "tag" => json!({"occupied": true, "tag": tag}),
            "presence" => json!({"occupied": true}),
            _ => json!({}),
        }
    }

    pub async fn pick_up(&self, member: &Caller, loan: &Value) -> Value {
        self.open(member, loan).await;
        self.shut(loan, self.empty()).await;
        member.sees(loan, json!({"state": "borrowed"})).await
    }

    pub async fn borrow(&self, member: &Caller, title: &Value) -> Value {
        self.pick_up(member, &self.reserve(member, title).await).await
    }

    /// Waits until the unlock has been acknowledged.
    pub async fn begin_return(&self, member: &Caller, loan: &Value) -> Value {
        member.act_with(loan, "return", self.here()).await;
        member.sees(loan, json!({"state": "returning", "unlock": "opened"})).await
    }

    pub async fn give_back(&self, member: &Caller, loan: &Value) -> Value {
        let loan = self.begin_return(member, loan).await;
        self.shut(&loan, self.holding(&loan).await).await;
        member.order(&loan).await
    }
}
