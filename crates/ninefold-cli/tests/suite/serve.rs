//! `ninefold serve`, over plain sockets.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
    thread,
    time::Duration,
};

use crate::program::{CLASSIC, EMPTY, command, ninefold};

/// Far longer than any reply needs, and shorter than a search may run: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(40);

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start() -> Self {
        let mut child = command(&["serve", "--port", "0"]).spawn().expect("the program starts");
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches(['/', '\n']).to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{url}");
        Self { child, address }
    }

    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// `line` is a method and a path, and `headers` have their line ends.
    fn request(&self, line: &str, headers: &str, body: &str) -> String {
        let host =
            if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        format!("{line} HTTP/1.1\r\nConnection: close\r\n{host}{headers}\r\n{body}")
    }

    fn ask(&self, line: &str, headers: &str) -> String {
        reply(self.send(&self.request(line, headers, "")))
    }

    fn post(&self, op: &str, puzzle: &str) -> TcpStream {
        let body = format!(r#"{{"op": "{op}", "puzzle": "{puzzle}"}}"#);
        self.send(&self.request("POST /api", &format!("Content-Length: {}\r\n", body.len()), &body))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).expect("the server replies");
    text
}

fn status(reply: &str) -> &str {
    &reply["HTTP/1.1 ".len()..][..3]
}

#[test]
fn pages_state_the_policy_of_their_headers_and_only_the_bare_player_may_be_framed() {
    let server = Server::start();
    for (path, may_be_framed) in [("/", false), ("/embed.html?level=easy", true)] {
        let page = server.ask(&format!("GET {path}"), "");
        let policy = page.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
        assert!(page.contains(&format!("content=\"{policy}\"")), "{page}");
        assert_eq!(!page.contains("x-frame-options: DENY"), may_be_framed);
    }
    assert!(server.ask("GET /js/main.js", "").contains("content-type: text/javascript"));
}

#[test]
fn what_is_not_the_apps_own_is_refused() {
    let server = Server::start();
    let own_origin = format!("Origin: http://{}\r\n", server.address);
    for (line, headers, expected) in [
        ("GET /", "Host: localhost:9000\r\n", "200"),
        ("GET /", "Host: elsewhere.invalid\r\n", "403"),
        ("GET /", "Host: localhost.elsewhere.invalid\r\n", "403"),
        ("POST /api", &own_origin, "200"),
        ("POST /api", "Origin: http://elsewhere.invalid\r\n", "403"),
        ("POST /api", "Origin: null\r\n", "403"),
        ("POST /api", "Content-Length: 5000000\r\n", "413"),
        ("GET /api", "", "405"),
        ("POST /scan", &own_origin, "200"),
        ("POST /scan", "Origin: http://elsewhere.invalid\r\n", "403"),
        ("POST /scan", "Content-Length: 70000000\r\n", "413"),
        ("GET /scan", "", "405"),
        ("DELETE /", "", "405"),
        ("GET /../Cargo.toml", "", "404"),
    ] {
        assert_eq!(status(&server.ask(line, headers)), expected, "{line} {headers}");
    }
}

#[test]
fn fifty_clients_are_served_beside_a_slow_one_and_an_endless_search() {
    let server = Server::start();
    let _slow = server.send("POST /api HTTP/1.1\r\nHost: loc");
    let _endless = server.post("count", EMPTY);
    let clients: Vec<_> = (0..50).map(|_| server.post("solve", CLASSIC)).collect();
    for client in clients {
        assert!(reply(client).contains(r#"{"ok":{"status":"unique""#));
    }
}

#[test]
fn a_client_that_hangs_up_gives_its_search_back() {
    let server = Server::start();
    // More than there are seats, so searches that ran on would fill them all.
    for _ in 0..70 {
        let _endless = server.post("count", EMPTY);
        assert_eq!(status(&server.ask("HEAD /", "")), "200");
    }
    let is_served = |_| {
        thread::sleep(Duration::from_millis(100));
        status(&reply(server.post("solve", CLASSIC))) == "200"
    };
    assert!((0..50).any(is_served));
}

#[test]
fn a_port_in_use_is_named_with_the_way_out() {
    let server = Server::start();
    let port = server.address.rsplit(':').next().unwrap();
    let second = ninefold(&["serve", "--port", port]);
    assert_eq!(second.code, 2);
    assert!(second.err.contains(port) && second.err.contains("--port"), "{}", second.err);
}
