//! Where files are kept: in the data folder, or in a bucket that several nodes share.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::prefix::PrefixStore;
use object_store::{ObjectStore, RetryConfig};
use percent_encoding::percent_decode_str;

/// A guest is waiting for most of what is stored.
const RETRIES: usize = 2;
const RETRY_WITHIN: Duration = Duration::from_secs(5);

/// `s3://KEY:SECRET@BUCKET/FOLDER?endpoint=URL&region=NAME`.
#[derive(Clone)]
pub struct Bucket {
    builder: AmazonS3Builder,
    folder: String,
    /// The bucket and the folder, which all nodes must agree on.
    pub(crate) name: String,
}

impl FromStr for Bucket {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str = "expected s3://KEY:SECRET@BUCKET?endpoint=https://HOST";
        let url: url::Url = text.parse().context(EXPECTED)?;
        let (name, secret) = url.host_str().zip(url.password()).context(EXPECTED)?;
        ensure!(url.scheme() == "s3", EXPECTED);
        let decoded = |part| percent_decode_str(part).decode_utf8_lossy();
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(name)
            .with_access_key_id(decoded(url.username()))
            .with_secret_access_key(decoded(secret))
            .with_allow_http(true)
            .with_retry(RetryConfig { max_retries: RETRIES, retry_timeout: RETRY_WITHIN, ..<_>::default() });
        for (option, value) in url.query_pairs() {
            builder = builder.with_config(option.parse()?, value);
        }
        let folder = decoded(url.path()).trim_matches('/').to_owned();
        Ok(Self { builder, name: format!("{name}/{folder}"), folder })
    }
}

/// Either has an object on disk before it confirms it.
pub fn open(data: &Path, bucket: Option<&Bucket>) -> Result<Box<dyn ObjectStore>> {
    let Some(Bucket { builder, folder, .. }) = bucket else {
        let store = LocalFileSystem::new_with_prefix(data).context("cannot keep files in the data folder")?;
        return Ok(Box::new(store.with_fsync(true)));
    };
    connectors::install_tls();
    Ok(Box::new(PrefixStore::new(builder.clone().build().context("cannot use the bucket")?, &**folder)))
}
