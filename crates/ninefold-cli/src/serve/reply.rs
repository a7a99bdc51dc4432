//! HTTP responses, each with the content security policy and the other security headers.

use http_body_util::Full;
use hyper::{
    Response, StatusCode,
    body::Bytes,
    header::{self, HeaderValue},
};
use serde_json::json;

pub(super) type Reply = Response<Full<Bytes>>;

pub(super) const JSON: &str = "application/json";

/// The pages state the same policy themselves, for hosts that send no headers.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; form-action 'none'";

pub(super) fn with_body(content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "same-origin"),
        // Or else, after an upgrade, the browser could run cached scripts against the new API.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

/// A refusal in the shape of the API's own errors.
pub(super) fn refusal(status: StatusCode, message: &str) -> Reply {
    let error = json!({"error": {"kind": "refused", "message": message, "cause": message}});
    let mut reply = with_body(JSON, error.to_string());
    *reply.status_mut() = status;
    reply
}
