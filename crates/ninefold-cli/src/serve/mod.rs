//! The web app's HTTP server. One thread does the asynchronous I/O of every connection, and each API request has a
//! blocking thread of its own, so neither a slow client nor a long search holds up another.

mod engine;
mod files;
mod reply;
mod routes;
mod scanner;

use std::{io, pin::pin, sync::Arc, time::Duration};

use engine::Engine;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use scanner::Scanner;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};

use crate::interrupt::Interrupt;

/// Further clients wait in the listener's queue.
const MOST_CONNECTIONS: usize = 512;
/// The time to send a request's head, and again its body.
const SENDING_TIME: Duration = Duration::from_secs(10);
/// A connection takes no new request after this long, and is cut after twice as long. That bounds a client
/// that never reads its reply.
const CONNECTION_TIME: Duration = Duration::from_secs(120);
/// How often an idle server looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(200);

pub(crate) fn until_interrupted(listener: std::net::TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
    let interrupt = Interrupt::catch();
    let ended = runtime.block_on(async {
        tokio::spawn(accept(TcpListener::from_std(listener)?));
        while !interrupt.was_pressed() {
            sleep(TICK).await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    ended
}

async fn accept(listener: TcpListener) {
    let (permits, engine, scanner) =
        (Arc::new(Semaphore::new(MOST_CONNECTIONS)), Engine::new(), Scanner::new());
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely: wait for a connection to close.
            sleep(TICK).await;
            continue;
        };
        let (engine, scanner) = (engine.clone(), scanner.clone());
        tokio::spawn(async move {
            handle_connection(stream, &engine, &scanner).await;
            drop(permit);
        });
    }
}

/// A connection that fails concerns only its own client, so its errors go unreported.
async fn handle_connection(stream: TcpStream, engine: &Engine, scanner: &Scanner) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| routes::respond(request, engine, scanner));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SENDING_TIME);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    if timeout(CONNECTION_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CONNECTION_TIME, connection).await;
    }
}
