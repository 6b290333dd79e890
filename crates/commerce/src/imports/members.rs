//! Members with their balances. A balance is imported only into a wallet that has never been used.

use base::{Found, Money, Name, Phone, Result};
use db::params;
use platform::imports::{Importable, PHONE_HEADINGS, Status, fault};
use platform::members::{self, Profile};
use platform::{Tx, import_row};

use crate::wallet::{self, EntryKind, Funds};

import_row! {
    pub struct MemberRow {
        phone: Phone = PHONE_HEADINGS,
        name: Option<Name> = ["Name", "姓名", "Member name", "会员姓名", "会员名称", "昵称"],
        balance: Money = ["Balance", "余额", "Cash", "本金", "本金余额", "储值余额"],
        bonus: Option<Money> = ["Bonus", "赠送余额", "Bonus balance", "赠送金额", "赠送金", "赠金"],
        banned: Option<bool> = ["Banned", "黑名单", "拉黑", "是否拉黑", "禁用", "已禁用", "封禁"],
    }
}

impl Importable for MemberRow {
    const KIND: &'static str = "members";
    const TITLE: [&'static str; 2] = ["Members and balances", "会员和余额"];
    const IDENTITY: &'static [&'static str] = &["phone"];

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let member = members::find_or_create(tx, &self.phone).await?;
        members::lock(tx, member).await?;
        let funds = Funds { cash: self.balance, bonus: self.bonus.unwrap_or_default() };
        let sql = "select cash, bonus from wallet_entries where member_id = $1 and kind = $2";
        let imported = tx.row::<Funds>(sql, params![member, EntryKind::Import]).await?;
        if funds != imported.unwrap_or_default() {
            if tx.exists("select 1 from wallet_entries where member_id = $1 limit 1", params![member]).await? {
                let held = Funds::of(tx, member).await?;
                let [cash, bonus] = [held.cash, held.bonus].map(|amount| tx.app.currency.written(amount));
                return Err(fault(
                    if imported.is_some_and(|earlier| earlier.cash == funds.cash) { "bonus" } else { "balance" },
                    format!(
                        "This member already has a wallet here, with {cash} and a bonus of {bonus}. Adjust it in the console, and remove this row."
                    ),
                    format!(
                        "该会员在本系统已有余额记录（本金 {cash}、赠送 {bonus}）。请在后台调整其余额，并删除这一行。"
                    ),
                ));
            }
            wallet::adjust(tx, member, EntryKind::Import, funds).await?;
        }

        if let Some(name) = &self.name {
            members::name(tx, member, name).await?;
        }
        // A file never lifts a ban that staff have set here.
        if self.banned == Some(true) && !tx.find::<Profile>("where id = $1", params![member]).await?.found()?.banned {
            members::ban(tx, member, true).await?;
        }
        Ok(Status::New)
    }
}
