//! Goods and flash sales.

mod baskets;
mod flash;
mod fulfilment;
mod gates;
mod rushes;
mod stock;

use futures_util::future::join_all;

use crate::support::*;

const STRATEGIES: [&str; 4] = ["lock", "optimistic", "gate", "queue"];

/// Runs `test` with a gate in Redis or in memory.
fn scenario_in(with_redis: bool, test: impl AsyncFnOnce(&mut Sandbox, Option<&mut Redis>)) {
    scenario(async |sandbox| {
        let mut redis = if with_redis { Some(Redis::start().await) } else { None };
        if let Some(redis) = &redis {
            sandbox.options.redis = Some(redis.url());
            sandbox.restart("").await;
        }
        test(sandbox, redis.as_mut()).await;
    });
}

/// Declares a test that runs once with each form of gate.
macro_rules! in_memory_and_redis {
    ($name:ident, $test:expr) => {
        mod $name {
            use super::*;

            #[test]
            fn in_memory() {
                scenario_in(false, $test);
            }

            #[test]
            #[ignore = "needs redis-server"]
            fn in_redis() {
                scenario_in(true, $test);
            }
        }
    };
}
use in_memory_and_redis;

impl Sandbox {
    async fn stock(&self, quantity: u32, fields: Value) -> Value {
        self.stock_in(&self.shop(json!({})).await["id"], quantity, fields).await
    }

    async fn sale(&self, fields: Value) -> Value {
        self.sale_in(&self.shop(json!({})).await["id"], fields).await
    }

    /// Remaining, held and sold, of a shop's stock or of a sale.
    async fn counts(&self, of: &Value) -> [u64; 3] {
        let now = match of.get("goods_id") {
            Some(goods) => {
                self.owner.get(&format!("/admin/stocks?goods_id={}", goods.as_str().unwrap())).await["items"][0].clone()
            }
            None => self.anyone.get(&format!("/sales/{}", id(of))).await,
        };
        ["remaining", "held", "sold"].map(|count| now[count].as_u64().unwrap())
    }

    async fn refund(&self, order: &Value) -> Value {
        self.owner.desk(order, "refund", json!({})).await
    }
}
