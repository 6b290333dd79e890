//! Trying an account, and telling its owner what to fix.

use base::{Found, Language, Phrase, Result};
use connectors::Failure;
use serde::Serialize;
use utoipa::ToSchema;

use super::ServiceAccountId;
use crate::http::{Answer, NoBody, Path};
use crate::staff::{Staff, can};
use crate::{Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(test_service_account))
}

#[derive(Default, Serialize, ToSchema)]
struct ServiceTest {
    ok: bool,
    /// The one to fix, such as `setup.private_key`.
    field: Option<String>,
    advice: Option<String>,
    /// The service's own words.
    detail: Option<String>,
}

impl ServiceTest {
    fn failed(failure: Failure, language: Language) -> Self {
        let said = Some(failure.to_string());
        let (field, advice, detail) = match failure {
            Failure::SetUp { field, advice, detail } => (field, advice, detail),
            Failure::Refused { .. } => {
                let english = "The service refused. Its own words say why.";
                (None, Phrase::new(english, "对方拒绝了请求，原因见它返回的说明。"), said)
            }
            Failure::Unknown(_) => {
                let english = "The service could not be reached, or its answer made no sense. Check the address and this server's network, and try again.";
                (
                    None,
                    Phrase::new(english, "连不上这项服务，或它的应答无法识别。请检查地址和服务器的网络后重试。"),
                    said,
                )
            }
        };
        Self {
            ok: false,
            field: field.map(|field| format!("setup.{field}")),
            advice: Some(advice.in_language(language).into()),
            detail,
        }
    }
}

/// Tries the account as it is saved, and says what to fix. It moves no money; staff and webhooks get a test message.
#[utoipa::path(post, path = "/admin/service-accounts/{id}/test", tag = "services", responses((status = 200, body = ServiceTest)))]
async fn test_service_account(
    staff: Staff<can::Administer>,
    Path(id): Path<ServiceAccountId>,
    _: NoBody,
) -> Result<Answer> {
    let account = staff.app.service_account(id).found()?;
    let test = match account.test(&staff.app, staff.language).await {
        Ok(()) => ServiceTest { ok: true, ..ServiceTest::default() },
        Err(failure) => ServiceTest::failed(failure, staff.language),
    };
    staff.ok(async |_| Ok(&test)).await
}
