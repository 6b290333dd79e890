//! The tiles under the apps' maps. Without any, a map is a plain ground with its pins.

use axum::http::Uri;
use base::{Datum, FreeText, Name, Result, ensure_valid};
use db::Connection;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{Call, Json};
use crate::settings::Settings;
use crate::{App, Routes, routes};

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MapSettings {
    /// An address with `{z}`, `{x}` and `{y}`. Every guest can read it, with any key in it.
    tile_url: Option<FreeText>,
    /// Of a layer of place names that is drawn over the tiles.
    label_url: Option<FreeText>,
    /// The one that the tiles are drawn in.
    #[serde(default)]
    datum: Datum,
    /// The credit that the tiles' maker asks for, as plain text.
    attribution: Option<Name>,
}

/// `None` unless the address can go into a content security policy, and has what a tile needs.
fn origin(template: &str) -> Option<String> {
    let path_at = template.match_indices('/').nth(2)?.0;
    let (origin, path) = template.split_at(path_at);
    let uri: Uri = origin.parse().ok()?;
    let is_plain =
        uri.authority()?.as_str().chars().all(|letter| letter.is_ascii_alphanumeric() || ".-:".contains(letter));
    let names_a_tile = ["{z}", "{x}", "{y}"].iter().all(|part| path.contains(part));
    (matches!(uri.scheme_str()?, "http" | "https") && is_plain && names_a_tile).then(|| origin.into())
}

/// Where pages may load tiles from.
pub fn tile_origins(app: &App) -> Vec<String> {
    let settings = app.settings::<MapSettings>();
    [&settings.tile_url, &settings.label_url].into_iter().filter_map(|url| origin(url.as_deref()?)).collect()
}

impl Settings for MapSettings {
    const SECTION: &'static str = "maps";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        for (field, url) in [("tile_url", &self.tile_url), ("label_url", &self.label_url)] {
            ensure_valid(
                url.as_deref().is_none_or(|url| origin(url).is_some()),
                field,
                "Give an address such as https://tiles.example/{z}/{x}/{y}.png, with one fixed host.",
                "请填写形如 https://tiles.example/{z}/{x}/{y}.png 的地址，域名里不能有占位符。",
            )?;
        }
        Ok(())
    }
}

mod section {
    use super::MapSettings;
    use crate::settings::Section;

    crate::settings_routes!(MapSettings, "/admin/settings/maps", get_map_settings, change_map_settings);
}

pub(crate) fn routes() -> Routes {
    section::routes().routes(routes!(get_map))
}

/// Says which tiles maps are drawn with.
#[utoipa::path(get, path = "/map", tag = "platform", responses((status = 200, body = MapSettings)))]
async fn get_map(call: Call) -> Json<MapSettings> {
    Json(MapSettings::clone(&call.app.settings()))
}
