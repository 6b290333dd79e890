//! Comparing faces, and CompreFace, which does it on the owner's own machine.

use base::FreeText;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode, Url};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::failure::require;
use crate::{Failure, Outcome, Secret, crypto, http};

const NO_FACE: i64 = 28;
const SEVERAL_FACES: i64 = 31;
const ADULT_YEARS: u32 = 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// `seems_minor` is about anybody in the picture, and is only an estimate.
    Same {
        seems_minor: bool,
    },
    Different,
    /// There is no face to judge.
    Unclear,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = ComprefaceSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    url: FreeText,
    /// Of a verification service.
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub api_key: Secret,
    /// How alike two faces must be, from 51 to 99. 90 by default.
    similarity_percent: Option<u32>,
}

pub struct Compreface<'a> {
    url: Url,
    api_key: &'a str,
    least_similarity: f64,
}

#[derive(Deserialize)]
struct Verification {
    result: Vec<Source>,
}

#[derive(Deserialize)]
struct Source {
    face_matches: Vec<Face>,
}

#[derive(Deserialize)]
struct Face {
    similarity: f64,
    age: Option<Age>,
}

#[derive(Deserialize)]
struct Age {
    low: u32,
    high: u32,
}

#[derive(Deserialize)]
struct Fault {
    code: i64,
    message: String,
}

impl<'a> Compreface<'a> {
    pub fn new(keys: &'a Keys) -> Outcome<Self> {
        let percent = keys.similarity_percent.unwrap_or(90);
        require((51..=99).contains(&percent), "similarity_percent", "Choose from 51 to 99.", "应在 51 到 99 之间。")?;
        let url = http::own_server(&keys.url, "/api/v1/verification/verify?face_plugins=age")?;
        Ok(Self { url, api_key: keys.api_key.needed("api_key")?, least_similarity: f64::from(percent) / 100.0 })
    }

    /// Both are JPEGs. The portrait shows one face, and the photo may show several.
    pub async fn compare(&self, portrait: &[u8], photo: &[u8]) -> Outcome<Likeness> {
        let (boundary, mut body) = (crypto::nonce(), Vec::new());
        for (name, jpeg) in [("source_image", portrait), ("target_image", photo)] {
            let disposition = format!("Content-Disposition: form-data; name=\"{name}\"; filename=\"{name}.jpg\"");
            body.extend(format!("--{boundary}\r\n{disposition}\r\nContent-Type: image/jpeg\r\n\r\n").bytes());
            body.extend([jpeg, b"\r\n"].concat());
        }
        body.extend(format!("--{boundary}--\r\n").bytes());
        let request = http::request(Method::POST, self.url.clone())?
            .header("x-api-key", self.api_key)
            .header(CONTENT_TYPE, format!("multipart/form-data; boundary={boundary}"));
        let reply = http::send(request.body(body)).await?;
        if !reply.status.is_success() {
            let Fault { code, message } = reply.json()?;
            let refusal = Failure::refused(code, message);
            return match (code, reply.status) {
                (NO_FACE | SEVERAL_FACES, _) => Ok(Likeness::Unclear),
                (_, StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => Err(refusal.blame(
                    "api_key",
                    "Use the key of a service whose type is Verification.",
                    "请使用类型为 Verification 的服务的 API Key。",
                )),
                _ => Err(refusal),
            };
        }
        let faces = Vec::from_iter(reply.json::<Verification>()?.result.into_iter().flat_map(|one| one.face_matches));
        let seems_minor = faces.iter().flat_map(|face| &face.age).any(|age| age.low.midpoint(age.high) < ADULT_YEARS);
        Ok(match faces.iter().any(|face| face.similarity >= self.least_similarity) {
            true => Likeness::Same { seems_minor },
            false if faces.is_empty() => Likeness::Unclear,
            false => Likeness::Different,
        })
    }
}
