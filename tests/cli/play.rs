use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command},
    time::Duration,
};

use serde_json::Value;

use crate::{program, xgame};

struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start(words: &[&str]) -> Self {
        Self::of(&mut program(&[&["play", "--no-open"], words].concat()))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Self { child, port: port.unwrap().parse().unwrap() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        // This only ends a test that hangs. No answer has to be quick.
        stream.set_read_timeout(Some(Duration::from_secs(600))).unwrap();
        stream
    }

    fn send(&self, start: &str, headers: &str) -> (u16, String) {
        let mut stream = self.connect();
        let request = format!("{start} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n");
        // A server that refuses a long request hangs up before it has read all of it.
        _ = stream.write_all(request.as_bytes());
        let mut response = String::new();
        _ = stream.read_to_string(&mut response);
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
fn the_server_gives_the_page_and_then_the_given_board_once() {
    let server = Server::start(&["--x-", "--port", "0"]);
    let (status, page) = server.send("GET /", &format!("Host: 127.0.0.1:{}", server.port));
    assert!(status == 200 && page.contains("The X Game"));
    assert_eq!(server.get("given-board"), "--X-");
    assert_eq!(server.get("given-board"), Value::Null);
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_that_a_browser_loads_is_served_as_it_is_in_web() {
    let server = Server::start(&["--port", "0"]);
    let web = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/web"));
    let paths = files_in(web);
    assert!(paths.iter().any(|path| path.ends_with("panels/board.js")));
    for path in paths.iter().filter(|path| !path.ends_with("types.d.ts")) {
        let name = path.strip_prefix(web).unwrap().to_str().unwrap();
        let request = format!("GET /{}", name.replace('\\', "/"));
        let content = std::fs::read_to_string(path).unwrap();
        assert!(server.send(&request, "Host: localhost") == (200, content), "{request}");
    }
}

#[test]
fn a_fault_in_a_board_comes_with_its_column_and_its_reason_apart() {
    let fault = &Server::start(&["--port", "0"]).get("validity?board=--o")["Err"];
    assert_eq!(fault["column"], 3);
    assert_eq!(fault["reason"], "'o' is not a box; for an empty box, write -");
}

#[test]
fn a_puzzle_grades_every_answer() {
    let server = Server::start(&["--port", "0"]);
    let puzzle = server.get("puzzle?board=-----");
    let grades = &puzzle["grades"];
    assert_eq!(grades.as_object().unwrap().len(), 15 + 1);
    assert_eq!(
        ["3", "2-4", "1-5", "1", "none"].map(|answer| grades[answer].as_str().unwrap()),
        ["shortest_win", "longer_win", "tie", "loss", "wrongly_none"]
    );
    assert_eq!(puzzle["shortest"][0]["name"], "3");
    assert_eq!(server.get("puzzle?board=-X-")["grades"]["none"], "rightly_none");
}

#[test]
fn a_set_has_ten_boards_of_the_level_that_was_asked_for() {
    let server = Server::start(&["--port", "0"]);
    let contest_size = |query: &str| {
        let boards = server.get(&format!("puzzle-boards{query}"));
        let boards = boards.as_array().unwrap();
        assert_eq!(boards.len(), 10);
        boards.iter().filter(|board| board.as_str().unwrap().len() == 50).count()
    };
    assert_eq!(["?level=1", "?level=5", ""].map(contest_size), [0, 10, 2]);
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
        ("GET /api/nothing", local, 404, "no such page"),
        ("GET /api/position", local, 400, "missing field `board`"),
        ("GET /api/position?board=%FF", local, 400, "another encoding"),
        ("GET /api/analysis?board=--&moves=3", local, 400, "ends at box 2"),
        ("GET /api/analysis?board=--&at=1", local, 400, "no move 1"),
        ("GET /api/reply?board=--&level=hard", local, 400, "unknown variant"),
        ("GET /api/reply?board=-&moves=1,1&level=easy", local, 400, "already over"),
        ("GET /api/random-board?boxes=2", local, 400, "3 to 64"),
        ("GET /api/puzzle-boards?level=6", local, 400, "1 to 5"),
        ("GET /api/puzzle?board=XX", local, 400, "needs an empty box"),
    ] {
        let (got, body) = server.send(start, headers);
        assert!(got == status && body.contains(reason), "{start}: {got} {body}");
    }
}

#[test]
fn headers_past_32_kb_are_refused() {
    let server = Server::start(&["--port", "0"]);
    let headers = |bytes| format!("Host: localhost\r\nCookie: {}", "a".repeat(bytes));
    assert_eq!(server.send("GET /", &headers(30_000)).0, 200);
    for bytes in [33_000, 400_000] {
        assert_eq!(server.send("GET /", &headers(bytes)).0, 431);
    }
}

/// With few open files allowed, the server runs out of them before it reaches its own limit.
#[cfg(unix)]
#[test]
fn idle_connections_do_not_keep_the_page_out() {
    for open_files in [40, 150] {
        let script = format!("ulimit -n {open_files} && exec \"$0\" play --no-open --port 0");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_xgame")]);
        let server = Server::of(shell.stdout(std::process::Stdio::piped()));
        let mut idle: Vec<TcpStream> = (0..160).map(|_| server.connect()).collect();
        _ = idle[159].write_all(b"GET / HTTP/1.1\r\nHost: loc");
        assert_eq!(server.get("given-board"), Value::Null);
        assert_eq!(idle[0].read(&mut [0]).unwrap(), 0, "the oldest was closed");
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
