//! Members top up their wallets, and some ask for the money back.

use std::rc::Rc;

use anyhow::Result;
use serde_json::json;

use crate::simulate::script::Shop;

pub fn draw_savers(shop: &Rc<Shop>) {
    shop.world.draw_members(7, || top_up(shop.clone()));
}

async fn top_up(shop: Rc<Shop>) -> Result<()> {
    let (world, member, amount) = (&shop.world, shop.any_member(), shop.world.chance.among(5_000..30_000));
    let Some(order) = member.place("/topups", json!({"shop_id": shop.id, "amount": amount})).await? else {
        return Ok(());
    };
    if member.pay_somehow(&order).await?.paid == 0 {
        return Ok(());
    }
    world.story.count("topups");
    member.note_worth(&order, amount..=amount);
    if world.chance.percent(30) {
        world.sleep(world.chance.minutes(0..600)).await;
        if member.try_act(&order.path("withdraw"), json!({})).await? {
            member.note_worth(&order, 0..=amount);
        }
    }
    Ok(())
}
