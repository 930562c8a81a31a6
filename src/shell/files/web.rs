//! Fetching web addresses. ureq follows redirects, and takes its proxy from the usual environment variables.

use crate::eval::Host;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};
use ureq::tls::TlsConfig;

const MAX_SIZE: u64 = 2 << 30;
const BLOCK_SIZE: u64 = 1 << 14;

/// A transfer that is over sooner shows no progress bar.
const BRIEF: Duration = Duration::from_secs(1);

pub fn fetch(host: &mut dyn Host, address: &str, patience: Duration) -> io::Result<Vec<u8>> {
    let started = Instant::now();
    let response = agent(patience).get(address.replace(' ', "%20")).call().map_err(ureq::Error::into_io)?;
    if !response.status().is_success() {
        return Err(io::Error::other(format!("HTTP status was '{}'", response.status())));
    }
    let body = response.into_body();
    let progress = progress_bar(body.content_length());
    let mut reader = body.into_with_config().limit(MAX_SIZE).reader();
    let mut contents = Vec::new();
    while reader.by_ref().take(BLOCK_SIZE).read_to_end(&mut contents)? > 0 {
        if host.take_interrupt() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if progress.is_hidden() && started.elapsed() > BRIEF {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        progress.set_position(contents.len() as u64);
    }
    Ok(contents)
}

fn agent(patience: Duration) -> ureq::Agent {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no other tools")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build())
        .user_agent(concat!("rstat/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .timeout_resolve(Some(patience))
        .timeout_connect(Some(patience))
        .timeout_per_read(Some(patience));
    config.build().into()
}

fn progress_bar(size: Option<u64>) -> ProgressBar {
    let template = if size.is_some() { "{wide_bar} {bytes} of {total_bytes}" } else { "{spinner} {bytes}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(size, ProgressDrawTarget::hidden()).with_style(style)
}
