//! Events for an owner's own programs, signed as Standard Webhooks.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::Policy;
use reqwest::{Method, Url};

use crate::failure::require;
use crate::http::{self, LazyClient};
use crate::{Failure, Outcome, crypto};

/// What is not the public internet, within IPv4 and within IPv6's global block. Tunnels to IPv4 count too.
const SPECIAL: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
                       192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 2001::/23 2002::/16";

/// The address that was judged is the one that is dialled, so a name cannot change its mind in between.
static GUARDED: LazyClient =
    LazyClient::new(|builder| builder.redirect(Policy::none()).no_proxy().dns_resolver(PublicOnly));

struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let public: Vec<SocketAddr> = found.filter(|address| is_public(address.ip())).collect();
            if public.is_empty() {
                Err("the name leads to a private address".into())
            } else {
                Ok(Box::new(public.into_iter()) as Addrs)
            }
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    let address = address.to_canonical();
    let is_global = !matches!(address, IpAddr::V6(address) if address.segments()[0] >> 13 != 1);
    is_global && !SPECIAL.split_whitespace().flat_map(str::parse::<IpNet>).any(|block| block.contains(&address))
}

pub struct Endpoint {
    url: Url,
    key: Vec<u8>,
    allows_private: bool,
}

impl Endpoint {
    pub fn new(url: &str, secret: &str, allows_private: bool) -> Outcome<Self> {
        let url = url.trim().parse().ok().filter(http::is_web);
        let url = url.ok_or_else(|| {
            Failure::fix("url", "Give an address that begins with https://.", "请填写以 https:// 开头的地址。")
        })?;
        let literal = url.host_str().and_then(|host| host.trim_matches(['[', ']']).parse().ok());
        require(
            allows_private || literal.is_none_or(is_public),
            "url",
            "This is a private address. Allow private addresses if you mean it.",
            "这是内网地址。如确有需要，请先允许内网地址。",
        )?;
        let key =
            secret.strip_prefix("whsec_").and_then(crypto::from_base64).filter(|key| (24..=64).contains(&key.len()));
        let key = key.ok_or_else(|| {
            Failure::fix(
                "secret",
                "A secret is whsec_ and then 24 to 64 bytes in Base64.",
                "密钥应为 whsec_ 加上 24 到 64 字节的 Base64。",
            )
        })?;
        Ok(Self { url, key, allows_private })
    }

    /// `id` is the same for every try.
    pub async fn post(&self, id: &str, body: String) -> Outcome<()> {
        let timestamp = crypto::timestamp();
        let signature = crypto::base64(crypto::hmac_sha256(&self.key, format!("{id}.{timestamp}.{body}").as_bytes()));
        let url = self.url.clone();
        let request =
            if self.allows_private { http::request(Method::POST, url) } else { GUARDED.request(Method::POST, url) }?
                .header("content-type", "application/json")
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", format!("v1,{signature}"));
        match http::send(request.body(body)).await?.status {
            status if status.is_success() => Ok(()),
            status => Err(Failure::refused(status.as_u16(), status.canonical_reason().unwrap_or_default())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Judges addresses as text, and dials none.
    #[test]
    fn only_the_public_internet_is_public() {
        for address in [
            "127.0.0.1",
            "0.0.0.0",
            "10.1.2.3",
            "172.31.0.1",
            "169.254.1.1",
            "100.100.1.1",
            "::1",
            "::",
            "fd00::1",
            "fe80::1",
            "::ffff:192.168.1.1",
            "64:ff9b::a00:1",
            "2002:a00:1::",
        ] {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        for address in ["203.0.113.7", "172.32.0.1", "2001:db8::1"] {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }
}
