//! Signing in: members by phone and code or by WeChat, staff by password, the first owner by a one-time link.

mod api_tokens;
mod codes;
mod owner;
mod passwords;
mod tokens;
mod totp;
pub mod wechat;

use base::refusals;
pub use owner::{create_owner_link, create_owner_token, needs_owner};
pub(crate) use passwords::{confirm_password, hash_new_password, normal_username, replace_password};
pub(crate) use tokens::refresh;
pub use tokens::remember_members;
pub(crate) use tokens::{
    Credential, Holder, Session, Sessions, TokenKind, authenticate, ensure_current, issue, sign_out_everywhere,
    sign_out_member,
};

use crate::Routes;

refusals! {
    pub(crate) enum AuthRefusal {
        SignedOut = (401, "unauthorized", "Please sign in.", "请先登录。"),
        Forbidden = (403, "forbidden", "This account cannot do that.", "当前账号无权进行此操作。"),
        WrongPassword = (401, "wrong_password", "The user name or password is wrong.", "用户名或密码不正确。"),
        CodeRequired = (401, "code_required", "Enter the code from your authenticator app.", "请输入身份验证器上的动态码。"),
        WrongCode = (422, "wrong_code",
            "That code is wrong or no longer valid.", "验证码不正确或已失效。"),
        NoCodeService = (409, "sign_in_unavailable",
            "Sign-in codes cannot be sent here yet. Please call the shop.", "暂时无法发送验证码，请联系门店。"),
        NoWechat = (409, "sign_in_unavailable", "Signing in by WeChat is not set up here.", "暂不支持微信登录。"),
        LinkUsed = (403, "link_used",
            "This link has been used or has expired. Run `wuren owner-link` for a new one.",
            "这个链接已用过或已过期，请运行 wuren owner-link 获取新链接。"),
    }
}

pub(crate) fn routes() -> Routes {
    [
        api_tokens::routes(),
        codes::routes(),
        owner::routes(),
        passwords::routes(),
        tokens::routes(),
        totp::routes(),
        wechat::routes(),
    ]
    .into_iter()
    .fold(Routes::new(), Routes::merge)
}
