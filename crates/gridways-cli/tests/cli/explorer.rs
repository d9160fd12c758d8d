//! The explorer's server, started on a free loopback port and spoken to in plain HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use crate::support::{command, repository, run};

/// Many minutes of work, which no estimate refuses.
const ENDLESS: &str = "/api/walks/count?board=1000x1000&steps=1e6&mod=1e9%2B7";

struct Server {
    process: Child,
    port: u16,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let mut process = command(&format!("explore --port 0 --no-open {flags}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Self { process, port: port.expect("the address comes first").parse().unwrap() }
    }

    /// Sends a request's first line and `headers`, and leaves the connection open.
    fn begin(&self, request: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n").unwrap();
        stream
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn get(&self, path: &str) -> Response {
        finish(self.begin(&format!("GET {path}"), &self.host()))
    }

    fn post(&self, path: &str, file: &str) -> Response {
        let headers = format!("{}Content-Length: {}\r\n", self.host(), file.len());
        let mut stream = self.begin(&format!("POST {path}"), &headers);
        stream.write_all(file.as_bytes()).unwrap();
        finish(stream)
    }

    /// Waits until the question of this name is reporting progress, or until it is not.
    fn await_running(&self, name: &str, running: bool) {
        for _ in 0..3000 {
            if self.get(&format!("/progress/{name}")).body.contains("stage") == running {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("{name} should be running: {running}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn finish(mut stream: TcpStream) -> Response {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

#[test]
fn answers_are_the_command_lines_json() {
    let server = Server::start("");
    let maze = "1 1 1\n1 0 1\n1 1 9\n";
    for (path, arguments) in [
        ("maze/solve?moves=8&cut-corners=one", "maze solve --moves 8 --cut-corners one"),
        ("maze/solve?costs&to=2,2&to=0,2", "maze solve --costs --to 2,2 --to 0,2"),
        ("maze/count?from=0,1", "maze count --from 0,1"),
        ("maze/regions", "maze regions"),
        ("maze/solve?any-angle&anchor=corner", "maze solve --any-angle --anchor corner"),
        ("maze/distances", "maze distances"),
        (
            "maze/distances?costs&reverse&from=2,2&from=0,1",
            "maze distances --costs --reverse --from 2,2 --from 0,1",
        ),
        (
            "tiles/solve?board=8+1+3/4+0+2/7+6+5&method=astar&heuristic=misplaced",
            "tiles solve --board '8 1 3/4 0 2/7 6 5' --method astar --heuristic misplaced",
        ),
        ("walks/solve?to=7,7", "walks solve --to 7,7"),
        (
            "maze/generate?size=5x7&kind=wilson&seed=3",
            "maze generate --size 5x7 --kind wilson --seed 3",
        ),
        ("tiles/reach?board=1+2/3+0&goal=first", "tiles reach --board '1 2/3 0' --goal first"),
        ("tiles/solve?board=0+1/3+2", "tiles solve --board '0 1/3 2'"),
        ("tiles/generate?size=3x3&seed=3", "tiles generate --size 3x3 --seed 3"),
        ("walks/count?to=7,7&steps=10&block=1,2", "walks count --to 7,7 --steps 10 --block 1,2"),
        ("walks/count?to=each&steps=9&mod=7", "walks count --to each --steps 9 --mod 7"),
        ("walks/sample?steps=4&seed=3", "walks sample --steps 4 --seed 3"),
        ("walks/recurrence?board=4x4&piece=king", "walks recurrence --board 4x4 --piece king"),
    ] {
        let response = server.post(&format!("/api/{path}"), maze);
        assert_eq!(response.status, 200, "{path}: {}", response.body);
        assert_eq!(response.body, run(&format!("{arguments} --json"), maze).stdout, "{path}");
    }
}

#[test]
fn what_only_the_page_needs_keeps_its_form() {
    let server = Server::start("");
    let maze = "1 1 0 1\n0 9 0 1\n";
    for (path, answer) in [
        ("maze/read", r#"{"text":"S.#.\n#E#.\n","from":[0,0],"to":[[1,1]]}"#),
        ("maze/regions?labels", r#"{"regions":2,"sizes":[3,2],"labels":[[1,1,0,2],[0,1,0,2]]}"#),
        (
            "maze/distances?flow",
            r#"{"distances":[[0.0,1.0,null,null],[null,2.0,null,null]],"flow":[["","L","",""],["","U","",""]]}"#,
        ),
        ("walks/read?steps=2^4", r#"{"steps":"16"}"#),
        ("maze/trace?method=bfs", r#"{"reachable":true,"touched":3}"#),
        ("maze/trace?cells", r#"{"reachable":true,"touched":3,"cells":[[0,0],[0,1],[1,1]]}"#),
        ("tiles/read?board=1+2+_+3&goal=first", r#"{"board":[[1,2],[0,3]],"goal":[[0,1],[2,3]]}"#),
    ] {
        let parse = |text: &str| text.parse::<serde_json::Value>().unwrap();
        assert_eq!(parse(&server.post(&format!("/api/{path}"), maze).body), parse(answer));
    }
    let [solve, count, regions, survey] = ["solve", "count", "regions", "survey"]
        .map(|verb| server.post(&format!("/api/maze/{verb}"), maze).body.trim_end().to_owned());
    assert_eq!(survey, format!(r#"{{"solve":{solve},"count":{count},"regions":{regions}}}"#));
    let picture = server.post("/api/maze/solve?draw=svg", maze);
    assert!(picture.head.contains("image/svg+xml") && picture.body.contains("<svg"));
    let reach = server.post("/api/tiles/reach?board=2+1/3+0", "");
    assert!(reach.head.contains("gridways-note: the+goal+is+an+odd"), "{}", reach.head);
    assert_eq!(server.post("/api/maze/fly", maze).status, 404);
}

#[test]
fn bad_input_is_refused_in_the_librarys_words() {
    let server = Server::start("");
    for (path, file, words) in [
        ("maze/solve", "1 1 1\n1 1\n1 1 9\n", "line 2"),
        ("maze/solve?to=9,9", "1 1\n1 1\n", "9,9"),
        ("maze/solve?moves=4&moves=8", "1 9\n", "more than once"),
        ("maze/solve?costs=no", "1 9\n", "give it no value"),
        ("maze/generate?size=40001x40001", "", "command line"),
        ("maze/read", "S%5\n..%\n", r#""symbols":["%","5"]"#),
        ("maze/solve?any-angle&moves=4", "1 9\n", "--any-angle and --moves do not go together"),
        ("maze/distances?to=0,1", "1 9\n", "takes no 'to'"),
        ("tiles/solve", "", "board is missing"),
        ("tiles/generate?size=4000x4000", "", "command line"),
        ("walks/count?steps=10^10^10", "", "10^10^10"),
    ] {
        let response = server.post(&format!("/api/{path}"), file);
        assert_eq!(response.status, 400, "{path}");
        assert!(response.body.contains(words), "{path}: {}", response.body);
    }
}

#[test]
fn a_big_puzzle_gets_the_default_effort_whatever_the_time_limit() {
    // A strip has no tables to build. Were the limit spent on wider beams, more would be expanded.
    let board =
        "27 3 14 9 0 21 6 30 11 18 2 25 8 16 29 5/12 23 1 19 31 7 15 26 4 22 10 28 13 20 24 17";
    let server = Server::start("--time-limit 100");
    let response = server.post(&format!("/api/tiles/solve?board={}", board.replace(' ', "+")), "");
    assert!(response.body.contains("expanded"), "{}", response.body);
    assert_eq!(response.body, run(&format!("tiles solve --board '{board}' --json"), "").stdout);
}

#[test]
fn a_refusals_status_comes_in_a_header_on_request() {
    let server = Server::start("");
    let headers = format!("{}Gridways-Status: header\r\n", server.host());
    let response = finish(server.begin("POST /api/tiles/solve", &headers));
    assert!(response.status == 200 && response.head.contains("gridways-status: 400"));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let (own, port) = (server.host(), server.port);
    for (headers, status) in [
        (format!("{own}Origin: http://127.0.0.1:{port}\r\n"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"), 200),
        (format!("Host: site.invalid:{port}\r\n"), 403),
        (format!("Host: localhost.site.invalid:{port}\r\n"), 403),
        (format!("Host: site.invalid:{port}\r\nOrigin: http://site.invalid:{port}\r\n"), 403),
        (format!("{own}Origin: http://site.invalid\r\n"), 403),
        (format!("{own}Origin: http://127.0.0.1\r\n"), 403),
        (format!("{own}Origin: null\r\n"), 403),
        (String::new(), 403),
    ] {
        for request in ["GET /", "POST /api/walks/count?steps=1"] {
            assert_eq!(finish(server.begin(request, &headers)).status, status, "{headers}");
        }
    }
}

#[test]
fn no_path_in_a_request_is_opened() {
    let server = Server::start("");
    // The server runs in the repository, where the command line would find these files.
    for path in ["/Cargo.toml", "/examples/cheese.txt", "/shared/../index.html"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    let folder = tempfile::tempdir().unwrap();
    let (board, picture) = (folder.path().join("board"), folder.path().join("out.svg"));
    std::fs::write(&board, "1 2\n3 0\n").unwrap();
    for path in [
        "walks/count?steps=1&board=examples/cheese.txt".into(),
        "maze/read?name=examples/cheese.txt".into(),
        "maze/regions?file=examples/cheese.txt".into(),
        format!("tiles/reach?board=1+2/3+0&goal={}", board.display()),
        format!("tiles/read?board=1+2/3+0&draw={}", picture.display()),
    ] {
        assert_eq!(server.post(&format!("/api/{path}"), "").status, 400, "{path}");
    }
    assert!(!picture.exists());
}

#[test]
fn every_file_of_the_page_is_served() {
    fn check(server: &Server, folder: &Path, address: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let address = format!("{address}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                check(server, &entry.path(), &address);
                continue;
            }
            let response = server.get(&address);
            assert!(response.body == std::fs::read_to_string(entry.path()).unwrap(), "{address}");
            assert!(response.head.contains("content-security-policy: default-src 'self'"));
        }
    }
    check(&Server::start(""), &repository().join("crates/gridways-explorer/page"), "");
}

#[test]
fn size_time_and_memory_are_capped() {
    let server = Server::start("--time-limit 0.05");
    let headers = format!("{}Content-Length: {}\r\n", server.host(), (64 << 20) + 1);
    assert_eq!(finish(server.begin("POST /api/maze/read", &headers)).status, 413);
    let stopped = server.post(ENDLESS, "");
    assert_eq!((stopped.status, stopped.body.as_str()), (200, "{\"status\":\"stopped\"}\n"));
    assert!(stopped.head.contains("gridways-note: stopped+by+the+time+limit"));
    let refused = Server::start("--memory-limit 1M").post(ENDLESS, "");
    assert!(refused.status == 400 && refused.body.contains("memory"), "{}", refused.body);
}

#[test]
fn hanging_up_cancels_a_question() {
    let server = Server::start("--time-limit 1000 --threads 1");
    let headers = format!("{}Gridways-Question: slow\r\n", server.host());
    let stream = server.begin(&format!("POST {ENDLESS}"), &headers);
    server.await_running("slow", true);
    drop(stream);
    server.await_running("slow", false);
}

#[test]
fn only_four_questions_run_at_once() {
    let server = Server::start("");
    let headers = format!("{}Content-Length: 9\r\nExpect: 100-continue\r\n", server.host());
    let mut uploads = [(); 4].map(|()| server.begin("POST /api/maze/read", &headers));
    for upload in &mut uploads {
        // The server asks for the file once the question has its turn.
        upload.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    }
    assert_eq!(server.post("/api/walks/count?steps=1", "").status, 503);
    assert_eq!(server.get("/").status, 200);
    for upload in uploads {
        assert_eq!(finish(upload).status, 408);
    }
    assert_eq!(server.post("/api/walks/count?steps=1", "").status, 200);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start("");
    let second = run(&format!("explore --no-open --port {}", server.port), "");
    assert_eq!(second.exit, Some(2));
    assert!(second.stderr.contains(&format!("port {}: another program", server.port)));
}
