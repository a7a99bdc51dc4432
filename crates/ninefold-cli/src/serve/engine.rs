//! Runs API requests, within bounds on their number and their time.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use hyper::StatusCode;
use ninefold::{Limits, api};
use tokio::{sync::Semaphore, task::spawn_blocking};

use super::reply::{self, Reply};

const MOST_REQUESTS: usize = 64;
const WORKING_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(super) struct Engine {
    permits: Arc<Semaphore>,
}

/// The server drops a request's future when its client hangs up, and this then ends the search.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Engine {
    pub fn new() -> Self {
        Self { permits: Arc::new(Semaphore::new(MOST_REQUESTS)) }
    }

    pub async fn answer(&self, request: String) -> Reply {
        let Ok(permit) = Arc::clone(&self.permits).try_acquire_owned() else {
            return reply::refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again shortly");
        };
        let cancel = CancelOnDrop(Arc::default());
        let limits = Limits::new().timeout(WORKING_TIME).cancel_flag(Arc::clone(&cancel.0));
        let work = spawn_blocking(move || {
            let _permit = permit;
            api::call_within(&request, &limits)
        });
        match work.await {
            Ok(answer) => reply::with_body(reply::JSON, answer),
            Err(_) => reply::refusal(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed on this request"),
        }
    }
}
