//! Reads the images that the web app posts. None is kept.

use std::sync::Arc;

use hyper::{StatusCode, body::Bytes};
use tokio::{sync::Semaphore, task::spawn_blocking};

use super::reply::{self, Reply};

/// A large image takes hundreds of megabytes, so further ones wait their turn before their bytes are taken in.
const MOST_AT_ONCE: usize = 2;

#[derive(Clone)]
pub(super) struct Scanner {
    permits: Arc<Semaphore>,
}

impl Scanner {
    pub fn new() -> Self {
        Self { permits: Arc::new(Semaphore::new(MOST_AT_ONCE)) }
    }

    pub async fn answer(&self, image: impl Future<Output = Result<Bytes, Reply>>) -> Reply {
        let permit = Arc::clone(&self.permits).acquire_owned().await;
        let image = match image.await {
            Ok(image) => image,
            Err(refusal) => return refusal,
        };
        let work = spawn_blocking(move || {
            let _permit = permit;
            ninefold_scan::web_reply(&image)
        });
        match work.await {
            Ok(answer) => reply::with_body("application/octet-stream", answer),
            Err(_) => reply::refusal(StatusCode::INTERNAL_SERVER_ERROR, "the reader failed on this image"),
        }
    }
}
