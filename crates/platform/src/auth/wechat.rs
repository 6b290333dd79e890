//! Signing in by WeChat. A WeChat user is always joined to the member of a phone number.

use axum::http::StatusCode;
use base::{MemberId, Moment, Name, Result, minutes, refusals, words};
use connectors::Outcome;
use connectors::wechat::BAD_CODE;
use db::{Connection, params};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{AuthRefusal, Credential, Holder, TokenKind, issue};
use crate::http::{Call, Json, Member};
use crate::services::{Service, ServiceAccount};
use crate::{App, Routes, Tx, members, routes};

const TICKET_LASTS: base::Duration = minutes(10);

words! {
    pub enum WechatApp { Official = "official", MiniProgram = "mini_program" }
}

impl WechatApp {
    fn account(self, app: &App) -> Option<std::sync::Arc<ServiceAccount>> {
        app.account_at(if self == Self::Official { Service::WechatOfficial } else { Service::WechatMiniProgram }, None)
    }

    /// `None` unless it is set up.
    pub fn id(self, app: &App) -> Option<String> {
        self.account(app)?.app_id().map(String::from)
    }
}

/// How the app knows the member, if they have joined it.
pub(crate) async fn open_id(connection: &mut Connection, member: MemberId, app_id: &str) -> Result<Option<String>> {
    connection
        .value("select open_id from wechat_users where member_id = $1 and app_id = $2", params![member, app_id])
        .await
}

refusals! {
    enum WechatRefusal {
        Required = (409, "wechat_required", "Please sign in with WeChat first.", "请先用微信授权登录。"),
    }
}

pub struct WechatUserId {
    pub app_id: String,
    pub open_id: String,
}

/// Refuses a member who has not joined that app.
pub async fn require_user(app: &App, member: MemberId, wechat: WechatApp) -> Result<WechatUserId> {
    let app_id = wechat.id(app).ok_or(AuthRefusal::NoWechat)?;
    let open_id = open_id(&mut app.db.read().await?, member, &app_id).await?.ok_or(WechatRefusal::Required)?;
    Ok(WechatUserId { app_id, open_id })
}

/// Sealed, it is the ticket that a guest carries to signing in by phone.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WechatUser {
    app_id: String,
    open_id: String,
    union_id: Option<String>,
    expires_at: Moment,
}

impl WechatUser {
    /// `None` if it is not ours, or has expired.
    pub fn of_ticket(app: &App, ticket: &str) -> Option<Self> {
        let user: Self = serde_json::from_slice(&app.vault.unseal(hex::decode(ticket).ok()?).ok()?).ok()?;
        (app.clock.now() < user.expires_at).then_some(user)
    }

    async fn member(&self, connection: &mut Connection) -> Result<Option<MemberId>> {
        let sql = "select member_id from wechat_users where (app_id = $1 and open_id = $2) or union_id = $3 order by app_id = $1 desc limit 1";
        connection.value(sql, params![self.app_id, self.open_id, self.union_id]).await
    }

    /// Takes the place of whoever either was joined to in this app.
    pub async fn join(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        members::lock_undeleted(tx, member).await?;
        tx.execute("delete from wechat_users where app_id = $1 and member_id = $2", params![self.app_id, member])
            .await?;
        let sql = "insert into wechat_users (app_id, open_id, union_id, member_id) values ($1, $2, $3, $4)
                   on conflict (app_id, open_id) do update set union_id = $3, member_id = $4";
        tx.execute(sql, params![self.app_id, self.open_id, self.union_id, member]).await.map(drop)
    }
}

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(sign_in_by_wechat)).routes(routes!(leave_wechat))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WechatSignIn {
    app: WechatApp,
    /// From OAuth, or from `wx.login`.
    code: Name,
    /// From a mini-program's `getPhoneNumber` button.
    phone_code: Option<Name>,
}

#[derive(Default, Serialize, ToSchema)]
struct WechatOutcome {
    credential: Option<Credential>,
    /// For a user who has no member yet. Pass it on as `wechat_ticket` when they sign in by phone.
    ticket: Option<String>,
}

async fn redeemed<T>(call: &Call, account: &ServiceAccount, outcome: Outcome<T>) -> Result<T> {
    match outcome {
        Err(failure) if BAD_CODE.contains(&failure.code()) => Err(AuthRefusal::WrongCode.into()),
        outcome => account.answered(&call.app, &call.cause, outcome).await,
    }
}

/// Signs a WeChat user in. With a member's token, it joins the user to that member instead.
#[utoipa::path(post, path = "/auth/wechat", tag = "sign-in", request_body = WechatSignIn, responses((status = 200, body = WechatOutcome)))]
async fn sign_in_by_wechat(call: Call, Json(input): Json<WechatSignIn>) -> Result<Json<WechatOutcome>> {
    let (app, account) = (&call.app, input.app.account(&call.app).ok_or(AuthRefusal::NoWechat)?);
    let found = redeemed(&call, &account, async { account.wechat(app)?.user(&input.code).await }.await).await?;
    let phone = match &input.phone_code {
        Some(code) => Some(redeemed(&call, &account, async { account.wechat(app)?.phone(code).await }.await).await?),
        None => None,
    };
    let (app_id, expires_at) = (account.app_id().unwrap_or_default().into(), app.clock.now() + TICKET_LASTS);
    let (user, signed_in) =
        (WechatUser { app_id, open_id: found.open_id, union_id: found.union_id, expires_at }, call.member().ok());
    let outcome = call.write(async |tx| {
        let member = match (signed_in, &phone) {
            (Some(member), _) => return user.join(tx, member).await.map(|()| WechatOutcome::default()),
            (None, Some(phone)) => Some(members::find_or_create(tx, phone).await?),
            (None, None) => user.member(tx).await?,
        };
        let Some(member) = member else {
            let ticket = hex::encode(tx.app.vault.seal(&serde_json::to_vec(&user)?));
            return Ok(WechatOutcome { credential: None, ticket: Some(ticket) });
        };
        user.join(tx, member).await?;
        Ok(WechatOutcome {
            credential: Some(issue(tx, Holder::Member(member), TokenKind::SignIn).await?),
            ticket: None,
        })
    });
    outcome.await.map(Json)
}

/// Parts the member from their WeChat users.
#[utoipa::path(delete, path = "/me/wechat", tag = "sign-in", security(("bearer" = [])), responses((status = 204)))]
async fn leave_wechat(member: Member) -> Result<StatusCode> {
    member
        .write(async |tx| tx.execute("delete from wechat_users where member_id = $1", params![member.id]).await)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
