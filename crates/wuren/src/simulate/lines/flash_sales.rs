//! A flash sale under any strategy, with more buyers than goods.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use base::{MemberId, OrderId, minutes};
use serde::Deserialize;
use serde_json::json;

use super::Store;
use crate::simulate::Fen;
use crate::simulate::story::verify;
use crate::simulate::views::Created;

const STOCK: usize = 3;
const PRICE: Fen = 990;

struct Sale {
    id: String,
    store: Rc<Store>,
    /// Those who have really got one.
    winners: RefCell<Vec<MemberId>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Order { id: OrderId },
    Ticket { ticket: String },
}

#[derive(Deserialize)]
struct Ticket {
    order_id: Option<OrderId>,
}

pub(super) async fn hold(store: Rc<Store>) -> Result<()> {
    let (shop, goods) = (&store.shop, &store.goods[0]);
    let (world, starts_at) = (&shop.world, shop.world.now() + minutes(10));
    store.deliver(goods, STOCK as i64).await?;
    let sale = json!({
        "shop_id": shop.id, "name": "抢购", "price": PRICE, "stock": STOCK, "per_member": 1,
        "starts_at": starts_at, "ends_at": starts_at + minutes(30), "item": {"type": "goods", "goods_id": goods.id},
        "strategy": world.chance.pick(&["gate", "queue", "lock", "optimistic"]),
    });
    let Some(Created { id }) = shop.owner.try_post("/admin/sales", sale).await? else { return Ok(()) };
    let sale = Rc::new(Sale { id, store: store.clone(), winners: RefCell::default() });
    // The second rush is for what unpaid orders have given back.
    for (buyers, after) in [(6, minutes(0)), (3, minutes(15))] {
        for _ in 0..buyers {
            world.spawn_member(starts_at + after + world.chance.seconds(0..3), buy(sale.clone()));
        }
    }
    Ok(())
}

async fn buy(sale: Rc<Sale>) -> Result<()> {
    let Sale { id, store, winners } = &*sale;
    let (story, buyer) = (&store.shop.world.story, store.shop.any_member());
    let order = match buyer.try_post(&format!("/sales/{id}/purchases"), json!({})).await? {
        Some(Answer::Order { id }) => Some(id),
        Some(Answer::Ticket { ticket }) => buyer.get::<Ticket>(&format!("/tickets/{ticket}")).await?.order_id,
        None => None,
    };
    let Some(order) = order else { return Ok(()) };
    buyer.note_order(order);
    let order = buyer.pay_somehow(&buyer.look_at(order).await?).await?;
    if order.is("fulfilled") {
        let mut winners = winners.borrow_mut();
        verify!(story, winners.len() < STOCK, "{id} has sold more than it had");
        verify!(story, !winners.contains(&buyer.id), "{} got more from {id} than its limit", buyer.name);
        winners.push(buyer.id);
        store.hand_over(&order, &store.goods[0], 1);
        buyer.note_worth(&order, PRICE..=PRICE);
        story.count("flash_sale_wins");
    }
    Ok(())
}
