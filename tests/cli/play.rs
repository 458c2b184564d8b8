use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Child,
};

use serde_json::Value;

use crate::{program, xgame};

struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start(words: &[&str]) -> Self {
        let mut child = program(&[&["play", "--no-open"], words].concat()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Self { child, port: port.unwrap().parse().unwrap() }
    }

    fn send(&self, start: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let request = format!("{start} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get(&self, route: &str) -> Value {
        let (status, body) = self.send(&format!("GET /api/{route}"), "Host: localhost");
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn it_serves_the_page_and_the_given_board() {
    let server = Server::start(&["--x-", "--port", "0"]);
    assert_eq!(server.get("first-board"), "--X-");
    let (status, page) = server.send("GET /", &format!("Host: 127.0.0.1:{}", server.port));
    assert!(status == 200 && page.contains("The X Game"));
}

#[test]
fn a_taken_port_is_an_error_only_when_it_was_asked_for() {
    let (first, second) = (Server::start(&[]), Server::start(&[]));
    assert_ne!(first.port, second.port);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let ran =
        xgame(&["play", "--no-open", "--port", &taken.local_addr().unwrap().port().to_string()]);
    assert!(ran.code == 2 && ran.stderr.contains("--port 0"), "{ran:?}");
}

#[test]
fn a_bad_or_long_board_is_refused() {
    assert_eq!(xgame(&["play", "--no-open", "--o-"]).code, 1);
    let ran = xgame(&["play", "--no-open", &"-".repeat(65)]);
    assert!(ran.code == 1 && ran.stderr.contains("xgame analyze"), "{ran:?}");
}

#[test]
fn a_bad_request_gets_a_4xx_with_the_reason() {
    let server = Server::start(&["--port", "0"]);
    let long = format!("GET /api/position?board={}", "-".repeat(5000));
    let local = "Host: localhost";
    for (start, headers, status, reason) in [
        ("GET /", "Host: other.example", 403, "only to 127.0.0.1 and localhost"),
        ("GET /", "Host: localhost.other.example:80", 403, "only to"),
        ("GET /", "Accept: */*", 403, "only to"),
        ("POST /api/position", local, 405, "only GET"),
        ("GET /", "Host: localhost\r\nContent-Length: 999999999", 413, "body"),
        (&long, local, 414, "4096 bytes"),
        ("GET /types.d.ts", local, 404, "no such page"),
        ("GET /api/position", local, 400, "missing field `board`"),
        ("GET /api/position?board=%FF", local, 400, "another encoding"),
        ("GET /api/analysis?board=--&moves=3", local, 400, "ends at box 2"),
        ("GET /api/analysis?board=--&at=1", local, 400, "no move 1"),
        ("GET /api/reply?board=--&level=hard", local, 400, "unknown variant"),
        ("GET /api/reply?board=-&moves=1,1&level=easy", local, 400, "already over"),
        ("GET /api/random-board?boxes=2", local, 400, "3 to 64"),
    ] {
        let (got, body) = server.send(start, headers);
        assert!(got == status && body.contains(reason), "{start}: {got} {body}");
    }
}

#[test]
fn a_random_board_can_be_won() {
    let server = Server::start(&["--port", "0"]);
    for boxes in 3..=64 {
        let board = server.get(&format!("random-board?boxes={boxes}"));
        assert_eq!(board.as_str().unwrap().len(), boxes);
        assert!(xgame::first_move(board.as_str().unwrap()).unwrap().is_some());
    }
}

#[test]
fn only_the_easier_level_makes_mistakes() {
    let server = Server::start(&["--port", "0"]);
    let replies = |level| -> HashSet<String> {
        let route = format!("reply?board=-----&level={level}");
        (0..80).map(|_| server.get(&route).as_str().unwrap().into()).collect()
    };
    assert_eq!(replies("perfect"), HashSet::from(["3".into()]));
    let easy = replies("easy");
    assert!(easy.contains("3") && easy.len() > 1);
}
