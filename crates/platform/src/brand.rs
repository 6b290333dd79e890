//! How an installation presents itself: its name and address, its legal texts, and the files that prove its domain.

use axum::http::Uri;
use base::{Name, Result, ensure_valid};
use db::Connection;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{Call, Json};
use crate::settings::Settings;
use crate::{App, Routes, routes};

const LONGEST_LEGAL_TEXT: usize = 20_000;
const MOST_FILES: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = BrandSettings)]
#[serde(deny_unknown_fields)]
pub struct Brand {
    pub name: Option<Name>,
    /// Where guests and providers reach this server, such as `https://tea.example`.
    public_url: Option<Name>,
    icp_number: Option<Name>,
    /// Plain text, as is `privacy`.
    terms: Option<String>,
    privacy: Option<String>,
    /// Each is served at the root of the site.
    #[serde(default)]
    verification_files: Vec<VerificationFile>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VerificationFile {
    name: Name,
    content: String,
}

impl Brand {
    /// Without a closing slash.
    pub fn origin(&self) -> Option<&str> {
        self.public_url.as_deref().map(|url| url.trim().trim_end_matches('/'))
    }

    pub fn verification_file(&self, name: &str) -> Option<&str> {
        self.verification_files.iter().find(|file| &*file.name == name).map(|file| &*file.content)
    }
}

fn is_origin(origin: &str) -> bool {
    let Ok(uri) = origin.parse::<Uri>() else { return false };
    let is_local = matches!(uri.host(), Some("127.0.0.1" | "localhost"));
    let is_whole = uri.authority().is_some_and(|host| origin.ends_with(&format!("//{host}")) && !origin.contains('@'));
    is_whole && (uri.scheme_str() == Some("https") || uri.scheme_str() == Some("http") && is_local)
}

impl Settings for Brand {
    const SECTION: &'static str = "brand";

    async fn validate(&self, connection: &mut Connection) -> Result<()> {
        let sql = "select 1 from service_accounts where service in ('wechat_pay', 'alipay', 'stripe')";
        let is_needed = connection.exists(sql, db::params![]).await?;
        ensure_valid(
            self.origin().map_or(!is_needed, is_origin),
            "public_url",
            "Give an address such as https://tea.example, with nothing after the domain. Payments need it.",
            "请填写形如 https://tea.example 的网址，域名后面不要有其他内容。收款需要用到它。",
        )?;
        for (field, text) in [("terms", &self.terms), ("privacy", &self.privacy)] {
            let fits = text.as_ref().is_none_or(|text| text.chars().count() <= LONGEST_LEGAL_TEXT);
            ensure_valid(fits, field, "At most 20,000 characters.", "最多 20000 个字。")?;
        }
        let is_usable = |VerificationFile { name, content }: &VerificationFile| {
            let is_plain = |stem: &str| {
                !stem.is_empty() && stem.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_-".contains(&letter))
            };
            name.strip_suffix(".txt").is_some_and(is_plain) && (1..=200).contains(&content.len())
        };
        ensure_valid(
            self.verification_files.len() <= MOST_FILES && self.verification_files.iter().all(is_usable),
            "verification_files",
            "Add up to 20 short .txt files, under the names that they were downloaded with.",
            "最多 20 个 .txt 校验文件，文件名和内容请保持下载时的原样。",
        )
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SiteBrand {
    name: Option<Name>,
    icp_number: Option<Name>,
    has_terms: bool,
    has_privacy: bool,
}

impl SiteBrand {
    pub fn of(app: &App) -> Self {
        let Brand { name, icp_number, terms, privacy, .. } = &*app.settings();
        Self {
            name: name.clone(),
            icp_number: icp_number.clone(),
            has_terms: terms.is_some(),
            has_privacy: privacy.is_some(),
        }
    }
}

mod section {
    use super::Brand;
    use crate::settings::Section;

    crate::settings_routes!(Brand, "/admin/settings/brand", get_brand_settings, change_brand_settings);
}

pub(crate) fn routes() -> Routes {
    section::routes().routes(routes!(get_legal))
}

#[derive(Serialize, ToSchema)]
struct Legal {
    terms: Option<String>,
    privacy: Option<String>,
}

/// Shows the terms of service and the privacy notice.
#[utoipa::path(get, path = "/legal", tag = "platform", responses((status = 200, body = Legal)))]
async fn get_legal(call: Call) -> Json<Legal> {
    let Brand { terms, privacy, .. } = &*call.app.settings();
    Json(Legal { terms: terms.clone(), privacy: privacy.clone() })
}
