//! Routing, and the checks on a request's origin and size.

use std::convert::Infallible;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    HeaderMap, Method, Request, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{ALLOW, HOST, HeaderValue, ORIGIN},
};
use tokio::time::timeout;

use super::{
    SENDING_TIME,
    engine::Engine,
    files,
    reply::{Reply, refusal},
    scanner::Scanner,
};

/// The most bytes of a body, and what to say of more.
const API_LIMIT: (usize, &str) = (4 << 20, "the request is larger than 4 MiB; send fewer puzzles");
/// The page cuts a longer file to one byte too many, since a browser may miss a reply that comes while it sends.
const IMAGE_LIMIT: (usize, &str) = (ninefold_scan::MAX_BYTES + 1, "the image is too large; scale it down");

pub(super) async fn respond(
    request: Request<Incoming>,
    engine: &Engine,
    scanner: &Scanner,
) -> Result<Reply, Infallible> {
    if let Err(reason) = check_sender(request.headers()) {
        return Ok(refusal(StatusCode::FORBIDDEN, reason));
    }
    Ok(match (request.uri().path(), request.method()) {
        ("/api", &Method::POST) => match read_body(request.into_body(), API_LIMIT).await {
            Ok(body) => match String::from_utf8(body.into()) {
                Ok(text) => engine.answer(text).await,
                Err(_) => refusal(StatusCode::BAD_REQUEST, "the request is not UTF-8"),
            },
            Err(refusal) => refusal,
        },
        ("/scan", &Method::POST) => scanner.answer(read_body(request.into_body(), IMAGE_LIMIT)).await,
        ("/api" | "/scan", _) => allow_only("POST"),
        (path, &Method::GET | &Method::HEAD) => files::get(path),
        _ => allow_only("GET, HEAD"),
    })
}

/// Refuses cross-site requests, by `Origin`, and DNS rebinding, by `Host`. Any port is accepted, since a tunnel may
/// change it.
fn check_sender(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !(name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) || port.parse::<u16>().is_err() {
        return Err("this server answers only as 127.0.0.1 or localhost");
    }
    match headers.get(ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err("this server answers only its own pages"),
        _ => Ok(()),
    }
}

async fn read_body(body: Incoming, (most_bytes, excess): (usize, &str)) -> Result<Bytes, Reply> {
    let too_large = || refusal(StatusCode::PAYLOAD_TOO_LARGE, excess);
    if body.size_hint().lower() > most_bytes as u64 {
        return Err(too_large());
    }
    match timeout(SENDING_TIME, Limited::new(body, most_bytes).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(refusal(StatusCode::BAD_REQUEST, "the request broke off")),
        Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")),
    }
}

fn allow_only(methods: &'static str) -> Reply {
    let mut reply = refusal(StatusCode::METHOD_NOT_ALLOWED, &format!("this address takes only {methods}"));
    reply.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
    reply
}
