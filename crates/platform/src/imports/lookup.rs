//! Files name things as people do, by their names.

use base::{Found, Name, Result, ShopId};
use db::{Connection, params};

use super::{fault, fold};
use crate::shops::Shop;

const NAMES_SUGGESTED: usize = 12;

/// The one of `things` that the cell in `column` names, or a fault that lists the choices.
pub fn named<'a, T>(things: &'a [(T, Name)], name: &str, column: &str) -> Result<&'a T> {
    let exact = Vec::from_iter(things.iter().filter(|(_, known)| **known == *name));
    let alike = || things.iter().filter(|(_, known)| fold(known) == fold(name)).collect();
    match if exact.is_empty() { alike() } else { exact }[..] {
        [(thing, _)] => Ok(thing),
        [] if things.is_empty() => {
            Err(fault(column, "There is none yet. Create it first.", "还没有可选的项目，请先创建。"))
        }
        [] => {
            let mut choices = Vec::from_iter(things.iter().take(NAMES_SUGGESTED).map(|(_, known)| &**known));
            choices.extend((things.len() > NAMES_SUGGESTED).then_some("…"));
            Err(fault(
                column,
                format!("Nothing in use has this name. Create it first, or write one of: {}.", choices.join(", ")),
                format!("没有找到这个名称。请先创建，或改填：{}。", choices.join("、")),
            ))
        }
        _ => Err(fault(
            column,
            "Several have this name. Rename one of them first.",
            "有多项使用这个名称，请先为其中一项改名。",
        )),
    }
}

pub async fn shop_named(connection: &mut Connection, name: &str, column: &str) -> Result<Shop> {
    let sql = "select id, name from shops where not retired order by id";
    let shops: Vec<(ShopId, Name)> = connection.rows(sql, params![]).await?;
    Shop::load(connection, *named(&shops, name, column)?).await?.found()
}

/// A space's kind is free text, but those that the apps translate are stored as their codes.
pub fn space_kind(name: Name) -> Name {
    const KNOWN: [(&str, &[&str]); 4] = [
        ("tea", &["tearoom", "茶室"]),
        ("mahjong", &["mahjongroom", "棋牌室", "棋牌", "麻将", "麻将房"]),
        ("billiards", &["billiardtable", "台球", "台球桌"]),
        ("study", &["studyseat", "自习", "自习室", "自习座位"]),
    ];
    let folded = fold(&name);
    let known = KNOWN.iter().find(|(code, names)| *code == folded || names.contains(&&*folded));
    known.and_then(|(code, _)| code.parse().ok()).unwrap_or(name)
}
