//! What a simulation does in place of waiting for real time.

use base::Result;
use db::params;
use platform::App;

use crate::Sales;

impl Sales {
    /// Has each gate compared with its stock before its next request, as otherwise happens every second.
    pub async fn compare_gates(app: &App) -> Result<()> {
        let stocks = app.db.read().await?.column("select stock_id from sales", params![]).await?;
        stocks.into_iter().for_each(|stock| app.module::<Self>().desks.stock_moved(stock));
        Ok(())
    }
}
