//! What a simulation does in place of waiting for real time.

use base::Result;
use db::params;
use platform::App;

use crate::Sales;

impl Sales {
    /// Has each gate compared with its stock before its next request, as otherwise happens every second.
    pub async fn compare_gates(app: &App) -> Result<()> {
        let desks = &app.module::<Self>().desks;
        let stocks = app.db.read().await?.column("select stock_id from sales", params![]).await?;
        for stock in stocks {
            // A ticket can show its order a moment before the gate has heard how the batch ended.
            if let Some(desk) = desks.open(stock) {
                desk.finish_batch().await;
            }
            desks.stock_moved(stock);
        }
        Ok(())
    }
}
