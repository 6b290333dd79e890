//! Whether there is anything to order, and a way in. These are the steps of the console's checklist.

use std::collections::BTreeSet;

use anyhow::Result;
use base::{Phrase, Zone};
use db::{Connection, params};
use platform::calendars::CalendarId;
use platform::settings::General;
use platform::{App, auth};

use super::report::{Report, naming};
use crate::product;

pub async fn examine(app: &App, report: &mut Report) -> Result<()> {
    if auth::needs_owner(&app.db).await? {
        report.block(
            Phrase::new(
                "There is no owner, so nobody can sign in to the console.",
                "还没有老板账号，没有人能登录后台。",
            ),
            Phrase::new(
                "Run `wuren owner-link`, and open the link that it prints.",
                "请运行 wuren owner-link，打开它显示的链接。",
            ),
        );
    }
    let connection = &mut app.db.read().await?;
    offerings(connection, report).await?;
    devices(connection, report).await?;
    calendars(app, connection, report).await
}

async fn names(connection: &mut Connection, select: &str) -> Result<Vec<String>> {
    Ok(connection.column(&format!("{select} order by 1"), params![]).await?)
}

async fn offerings(connection: &mut Connection, report: &mut Report) -> Result<()> {
    let follow_checklist = Phrase::new("Follow the steps on the console's home page.", "请按后台首页列出的步骤来做。");
    if !connection.exists("select 1 from shops where not retired limit 1", params![]).await? {
        report.block(Phrase::new("There is no shop.", "还没有门店。"), follow_checklist);
        return Ok(());
    }
    let mut offers_anything = false;
    for (_, select) in product::lines().iter().filter_map(|line| line.offering()) {
        offers_anything |= connection.exists(&format!("{select} limit 1"), params![]).await?;
    }
    if !offers_anything {
        let problem = Phrase::new(
            "Guests have nothing to order: no space with a price, no cabinet, no goods and no collector.",
            "顾客还没有东西可以下单：没有定好价格的空间，也没有书柜、商品或回收员。",
        );
        report.block(problem, follow_checklist);
    }

    let sql = "select 1 from collectors where not retired and not exists (select 1 from materials where not retired)";
    if connection.exists(sql, params![]).await? {
        report.block(
            Phrase::new("There are collectors, but no prices for scrap.", "有回收员，但还没有回收价格。"),
            Phrase::new("Add what you buy under Pickups.", "请在“上门回收”里添加要收的废品和价格。"),
        );
    }
    let empty = "select name from cabinets where not retired and shop_id in (select id from shops where not retired)
                 and not exists (select 1 from cells where cabinet_id = cabinets.id and copy_id is not null)";
    if let Some(problem) = naming("These cabinets hold no books", "这些书柜里没有书", &names(connection, empty).await?)
    {
        report.warn(problem, Phrase::new("Put books in under Cabinets.", "请在“书柜”里上架图书。"));
    }
    let silent = names(connection, "select name from shops where not retired and phone is null").await?;
    if let Some(problem) =
        naming("A guest in trouble has no number to call at", "顾客遇到问题时，这些门店没有电话可打", &silent)
    {
        report.warn(problem, Phrase::new("Enter a phone number under Shops.", "请在“门店”里填上电话。"));
    }
    Ok(())
}

async fn devices(connection: &mut Connection, report: &mut Report) -> Result<()> {
    // One that has never spoken gets its alert only after its allowed silence.
    let offline = "select name from devices where not retired and shop_id in (select id from shops where not retired)
        and (last_seen_at is null and watch_at is not null
             or id in (select device_id from alerts where kind = 'device_offline' and resolved_at is null)
             or id in (select device_id from outputs where dead))";
    let offline = names(connection, offline).await?;
    if let Some(problem) = naming("These devices are offline or do not answer", "这些设备离线或没有应答", &offline)
    {
        report.block(
            problem,
            Phrase::new(
                "Check their power, network and connection settings, until Devices shows them online. Retire any that you do not use.",
                "请检查它们的电源、网络和连接设置，直到“设备”里显示在线。不用的设备请停用。",
            ),
        );
    }

    let unlocked = "select shops.name || ' · ' || spaces.name from spaces join shops on shops.id = spaces.shop_id
        where not spaces.retired and not shops.retired and not exists (
            select 1 from outputs join devices on devices.id = outputs.device_id
            left join output_spaces on (output_spaces.device_id, output_spaces.channel) = (outputs.device_id, outputs.channel)
            where devices.shop_id = shops.id and not devices.retired
            and (role in ('door', 'street_door') and space_id = spaces.id or role = 'street_door' and space_id is null))";
    let unlocked = names(connection, unlocked).await?;
    if let Some(problem) = naming("No lock opens for the guests of", "这些空间没有可以用手机打开的门锁", &unlocked)
    {
        report.warn(
            problem,
            Phrase::new(
                "If they have doors, add their locks under Devices. An open table or seat needs none.",
                "有门的话，请在“设备”里添加门锁。开放的球桌或座位不需要。",
            ),
        );
    }
    Ok(())
}

async fn calendars(app: &App, connection: &mut Connection, report: &mut Report) -> Result<()> {
    let sql = "select distinct calendar_id, timezone from shops where calendar_id is not null and not retired";
    let kept: Vec<(CalendarId, Zone)> = connection.rows(sql, params![]).await?;
    let (now, mut missing) = (app.clock.now(), BTreeSet::new());
    for (calendar, zone) in kept {
        for year in [now, now + app.settings::<General>().horizon()].map(|at| i64::from(zone.local(at).year())) {
            let sql = "select 1 from calendar_days where calendar_id = $1 and notice_year = $2 limit 1";
            if !connection.exists(sql, params![calendar, year]).await? {
                missing.insert(year);
            }
        }
    }
    for year in missing {
        report.warn(
            Phrase::new(
                format!(
                    "Guests can book in {year}, which has no holidays yet, so holiday prices and hours will not apply."
                ),
                format!("顾客已经能订 {year} 年的日期，但这一年还没有节假日，节假日的价格和营业时间不会生效。"),
            ),
            Phrase::new("Add or import them under Holidays.", "请在“节假日”里添加或导入。"),
        );
    }
    Ok(())
}
