//! The web app's files, which are part of the program. Nothing is read from disk.

use hyper::{StatusCode, header};

use super::reply::{self, Reply};

pub(super) fn get(path: &str) -> Reply {
    let path = if path == "/" { "/index.html" } else { path };
    let Some(content) = ninefold_web::file(path) else {
        return reply::refusal(StatusCode::NOT_FOUND, "there is no such file; the app is at /");
    };
    let mut reply = reply::with_body(content_type(path), content);
    if path == "/embed.html" {
        reply.headers_mut().remove(header::X_FRAME_OPTIONS);
    }
    reply
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => reply::JSON,
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}
