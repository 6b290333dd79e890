//! The register of who was in which space when, as a file for an inspector.

use std::collections::{BTreeSet, HashMap};

use base::{Found, Language, MemberId, Moment, Name, OrderId, Phone, Phrase, Result, ShopId, SpaceId};
use db::{Connection, params};
use jiff::civil::Date;
use platform::heavy::Lane;
use platform::http::Query;
use platform::identity::{self, IdentityId};
use platform::reports::{Period, Scope};
use platform::staff::{Staff, can};
use platform::tables::{Cell, Download, Format, Heading, Writer};
use platform::{App, Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use super::stays;
use crate::policy::LONGEST_VISIT;
use crate::safeguards::visitors::Clearance;

const HEADINGS: [(&str, &str); 12] = [
    ("Shop", "门店"),
    ("Space", "空间"),
    ("Entered at", "进入时间"),
    ("Left at", "离开时间"),
    ("Name", "姓名"),
    ("Name verified", "已实名"),
    ("ID number", "证件号码"),
    ("Phone", "手机号"),
    ("Booked it", "是否预订人"),
    ("Check at the door", "进门核验"),
    ("People booked", "预订人数"),
    ("Order", "订单号"),
];

static EXPORTING: Lane = Lane::new(1);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_visitors))
}

db::record! {
    struct Person from "members left join identities on identities.member_id = members.id and identities.state = 'verified'
        left join visitors on visitors.member_id = members.id and visitors.order_id = $1" {
        id: MemberId = "members.id",
        name: Option<Name> = "members.name",
        phone: Phone,
        verified: bool = "verified_at is not null",
        identity_id: Option<IdentityId> = "identities.id",
        masked_number: Option<String>,
        sealed_number: Option<Vec<u8>>,
        clearance: Option<Clearance>,
        came_at: Option<Moment>,
    }
}

struct Register {
    app: App,
    scope: Scope,
    period: Period,
    language: Language,
    shows_numbers: bool,
    /// Those whose whole number it shows.
    revealed: BTreeSet<IdentityId>,
}

impl Register {
    fn number(&mut self, person: &Person) -> Result<Cell> {
        let Some((id, sealed)) = person.identity_id.zip(person.sealed_number.clone()).filter(|_| self.shows_numbers)
        else {
            return Ok(Cell::text_if_some(person.masked_number.as_ref()));
        };
        self.revealed.insert(id);
        identity::unseal_number(&self.app.vault, sealed).map(Cell::Text)
    }

    fn check(&self, clearance: Option<Clearance>) -> Cell {
        let phrase = match clearance {
            Some(Clearance::Face) => Phrase::new("Face", "人脸核验"),
            Some(Clearance::Staff) => Phrase::new("Staff", "店员确认"),
            _ => return Cell::Empty,
        };
        Cell::text(phrase.in_language(self.language))
    }

    async fn write_shop(&mut self, snapshot: &mut Connection, writer: &mut Writer, id: ShopId) -> Result<()> {
        let (shop, now) = (self.scope.shop(id).found()?.clone(), self.app.clock.now());
        let (from, until) = self.period.bounds(&shop.timezone);
        let spaces = snapshot.rows("select id, name from spaces where shop_id = $1", params![id]).await?;
        let spaces: HashMap<SpaceId, Name> = spaces.into_iter().collect();
        let sql = "select order_id, member_id, persons, finished_at from orders join bookings on orders.id = order_id
                   where shop_id = $1 and starts_at > $2 and entered_at < $4 and coalesce(finished_at, $3) >= $3
                   order by entered_at, order_id";
        let visits: Vec<(OrderId, MemberId, i64, Option<Moment>)> =
            snapshot.rows(sql, params![id, from - LONGEST_VISIT, from, until]).await?;
        for (order, booker, persons, finished_at) in visits {
            let clauses =
                "where members.id in (select member_id from visitors where order_id = $1 and came_at is not null
                               union select member_id from orders where id = $1) order by members.id";
            let people: Vec<Person> = snapshot.all(clauses, params![order]).await?;
            let stays = stays::of(snapshot, order, now).await?;
            for (index, stay) in stays.iter().enumerate() {
                let has_left = finished_at.is_some() || index + 1 < stays.len();
                for person in people.iter().filter(|person| person.came_at <= Some(stay.during.end)) {
                    let came_at = person.came_at.map_or(stay.during.start, |came| came.max(stay.during.start));
                    writer.row(&[
                        Cell::text(&shop.name),
                        Cell::text_if_some(spaces.get(&stay.space_id)),
                        Cell::Time(shop.timezone.local(came_at)),
                        if has_left { Cell::Time(shop.timezone.local(stay.during.end)) } else { Cell::Empty },
                        Cell::text_if_some(person.name.as_ref()),
                        Cell::Flag(person.verified),
                        self.number(person)?,
                        Cell::text(&person.phone),
                        Cell::Flag(person.id == booker),
                        self.check(person.clearance),
                        Cell::Whole(persons),
                        Cell::text(order.number()),
                    ])?;
                }
            }
        }
        Ok(())
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct RegisterOptions {
    #[serde(default)]
    #[param(inline, required = false)]
    format: Format,
    /// The first day, in each shop's zone.
    #[param(value_type = Option<String>, format = Date)]
    from: Option<Date>,
    /// The last day, which is included.
    #[param(value_type = Option<String>, format = Date)]
    to: Option<Date>,
    shop_id: Option<ShopId>,
    /// Whole ID numbers instead of masked ones. Each is logged as looked at.
    #[serde(default)]
    #[param(required = false)]
    id_numbers: bool,
}

/// Who was in which space on these days: whoever booked, and the friends who signed in at a guarded door.
#[utoipa::path(get, path = "/admin/exports/visitors", tag = "files", params(RegisterOptions), responses(Download))]
async fn export_visitors(staff: Staff<can::Inspect>, Query(options): Query<RegisterOptions>) -> Result<Download> {
    let RegisterOptions { format, from, to, shop_id, id_numbers: shows_numbers } = options;
    let (app, period, language) = (staff.app.clone(), Period::of_any_length(from, to)?, staff.language);
    let scope = Scope::load(&mut app.db.read().await?, staff.reach(), shop_id).await?;
    let mut register = Register { app, scope, period, language, shows_numbers, revealed: BTreeSet::new() };
    let work = async move {
        let headings = HEADINGS.map(|(english, chinese)| Heading::new(english, chinese));
        let mut writer = Writer::new(format, headings.into(), language, &register.app.currency)?;
        let mut snapshot = register.app.db.snapshot().await?;
        for shop in Vec::from_iter(register.scope.shops.iter().map(|shop| shop.id)) {
            register.write_shop(&mut snapshot, &mut writer, shop).await?;
        }
        let today = register.scope.home_zone().local(register.app.clock.now()).date();
        Ok((writer.finish(&format!("visitors-{today}"))?, register.revealed))
    };
    let (file, revealed) = EXPORTING.run(work).await?;
    let revealed = Vec::from_iter(revealed);
    staff
        .write(async |tx| {
            for &id in &revealed {
                identity::log_look(tx, id).await?;
            }
            Ok(())
        })
        .await?;
    Ok(file)
}
