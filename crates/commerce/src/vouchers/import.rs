//! Lists of codes, for shops that cannot ask their platform.

use base::{Found, Name, Result};
use db::params;
use jiff::civil::Date;
use platform::imports::{Importable, Status, fault, named};
use platform::{Tx, import_row};

use super::codes::normal_code;
use super::deals::{Deal, DealId};
use super::{NewVoucher, Source, Voucher, VoucherState};
use crate::imports::{VALID_UNTIL, last_second};

/// A shorter one could be guessed.
const SHORTEST_CODE: usize = 6;

import_row! {
    pub struct VoucherRow {
        code: Name = ["Code", "券码", "Voucher code", "团购券码", "券号", "核销码"],
        deal: Name = ["Deal", "团购", "Deal name", "团购名称", "商品名称"],
        valid_until: Option<Date> = VALID_UNTIL,
    }
}

impl Importable for VoucherRow {
    const KIND: &'static str = "vouchers";
    const TITLE: [&'static str; 2] = ["Voucher codes", "团购券码"];
    const IDENTITY: &'static [&'static str] = &["code"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let is_usable = |code: &String| {
            code.len() >= SHORTEST_CODE && code.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
        };
        let code = normal_code(&self.code).filter(is_usable).ok_or_else(|| {
            fault(
                "code",
                "A code has at least 6 letters or digits. Format the column as text, or a spreadsheet will shorten long numbers.",
                "券码应为至少 6 位字母或数字。请把这一列设为文本格式，否则表格软件会改写较长的数字。",
            )
        })?;
        let deals: Vec<(DealId, Name)> =
            tx.rows("select id, name from voucher_deals where not retired order by id", params![]).await?;
        let deal: Deal = tx.find("where id = $1", params![named(&deals, &self.deal, "deal")?]).await?.found()?;
        let expires_at = last_second(tx, &deal.limits.0.shop_ids, self.valid_until).await?;

        match tx.find::<Voucher>("where code = $1 and state not in ('reversed', 'refused')", params![code]).await? {
            Some(known) if known.deal_id != deal.id => {
                Err(fault("deal", "This code belongs to another deal.", "这个券码已属于另一个团购。"))
            }
            Some(_) => Ok(Status::Unchanged),
            None => {
                let new = NewVoucher { deal: &deal, source: Source::List, code: &code, at_platform: None, expires_at };
                Ok(new.insert(tx, VoucherState::Listed).await?.map_or(Status::Unchanged, |_| Status::New))
            }
        }
    }
}
