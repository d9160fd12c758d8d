use super::*;
use crate::Cell;

fn path(cells: &[(i32, i32)]) -> Attempt {
    Attempt::new(cells.iter().map(|&(row, col)| Cell::new(row as u32, col as u32)).collect())
}

#[test]
fn every_way_of_writing_gives_the_same_path() {
    for text in [
        r#"{"status":"found","path":[[0,0],[-1,2]]}"#,
        "\u{FEFF}{\r\n \"path\": [\r\n  [0, 0],\r\n  [-1.0, 2]\r\n ]\r\n}\r\n",
        "# mine\n[[0, 0], [-1, 2]]",
        "[(0, 0), (-1, 2)]\n\n",
        "[{\"path\": [[0, 0], [-1, 2]]}]",
        "0,0 -1,2 # by the door\n",
        "[[0, 0], // first\n [-1, 2]]",
        "(0, 0) -> (-1, 2)",
        "(0, 0) → (-1, 2)",
        "row,col\n0,0\n-1,2\n",
        "# x y\n0 0\n2 -1\n",
        "My path\n\ncol,row\n0,0\n2,-1\n",
        "x;y\n0;0\n2;-1\n",
        "```json\n[[0, 0], [-1, 2]]\n```\n",
    ] {
        assert_eq!(
            read_paths(text.as_bytes(), &PathOptions::new(), &Limits::new()),
            Ok(vec![path(&[(0, 0), (-1, 2)])]),
            "{text}"
        );
    }
}

#[test]
fn a_batch_keeps_its_claims() {
    let batch = [path(&[(1, 1)]), path(&[]).unreachable(true), path(&[(0, 0)]).unreachable(true)];
    let json =
        "[[1,1]]\n{\"status\":\"unreachable\"}\n{\"status\":\"unreachable\",\"path\":[[0,0]]}";
    for text in [json, "1,1\nunreachable\nunreachable: 0,0\n"] {
        assert_eq!(
            read_paths(text.as_bytes(), &PathOptions::new(), &Limits::new()).unwrap(),
            batch
        );
    }
}

#[test]
fn a_bad_line_is_named() {
    for (text, cause) in [
        ("[[0,0]]\n\n{\"status\":\"found\"}", "line 3: this solution has no"),
        ("[[0,0]]\n[[0,0],[1]]", "line 2: '[1]'"),
        ("[[0,0]]\n{\"path\":[[0,", "line 2: this is not JSON: it is cut off"),
        ("0,0 0,1\n0,0 0.5,1", "line 2: '0.5,1'"),
        (&"[".repeat(1_000_000), "not JSON"),
        ("0,0\n#N/A,1\n0,2", "line 2: '#N/A,1'"),
        ("x,y\nu,d\n0,0\n", "line 2: 'u,d' is not a cell"),
        ("id,x,y\n1,0,0\n", "line 1: a path's table has only two columns"),
        ("\n", "no solution"),
    ] {
        let message = read_paths(text.as_bytes(), &PathOptions::new(), &Limits::new())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn moves_are_read_as_lines_lists_and_fields() {
    for text in [
        "DRR",
        "down, right, right\n",
        "1d 2r",
        "↓ →2",
        "down\nright\nright\n",
        "[\"down\", \"right\", \"right\"]",
        r#"{"status":"found","steps":0,"moves":"\u2193R\nR"}"#,
        r#"{"path":["D","R","R"]}"#,
    ] {
        let read = read_paths(text.as_bytes(), &PathOptions::new(), &Limits::new()).unwrap();
        let cells: Vec<_> = read.iter().map(|it| it.cells_from(Cell::new(0, 0))).collect();
        assert_eq!(cells, [path(&[(0, 0), (1, 0), (1, 2)]).path()], "{text}");
    }
}

#[test]
fn a_count_tells_short_answers_from_one_answer_and_keeps_empty_ones() {
    let read = |text: &str, count| {
        read_paths(text.as_bytes(), &PathOptions::new().count(count), &Limits::new()).unwrap()
    };
    let moves = |text| Attempt::moves(text).unwrap();
    assert_eq!(read("D\nR\n", 2), ["D", "R"].map(moves));
    assert_eq!(read("D\nR\n", 1), [moves("DR")]);
    assert_eq!(read("# mine\nD\n\nR\n\n\n\n", 4), ["D", "", "R", ""].map(moves));
    assert_eq!(read("", 1), [moves("")]);
    assert_eq!(read("0,0\n0,1\n", 2), [path(&[(0, 0)]), path(&[(0, 1)])]);
}

#[test]
fn a_lenient_batch_spares_the_rest() {
    let text = "I do not know\n0,0 0,1\n\n{\"path\":[[0,\n[[0,0]] [[0,1]]\nDR\n";
    let read = read_paths(text.as_bytes(), &PathOptions::new().lenient(true), &Limits::new());
    let is_unreadable = |attempt: &Attempt| format!("{attempt:?}").contains("unreadable: Some");
    let unreadable: Vec<_> = read.unwrap().iter().map(is_unreadable).collect();
    assert_eq!(unreadable, [true, false, false, true, true, false]);
}

#[test]
fn quick_json_agrees_with_plain_json() {
    let lists = [
        "[[0,1],[0,3]]",
        "[[0, 1], [20, 1]]",
        "[]",
        "[[0,1],]",
        "[[01,1]]",
        "[[0,1.0]]",
        "[[0,1]]]",
    ];
    let frames = [
        "@",
        r#"{"path":@}"#,
        r#"{"status": "unreachable", "steps": 2, "path": @}"#,
        r#"{"path":@,"steps":2}"#,
        r#"{"a":{"path":@}}"#,
        r#"{"a\"path":@}"#,
        r#"{"path":[[5,5]],"path":@}"#,
        r#"{"moves":"R","path":@}"#,
        r#"{"path":@,"moves":"RD"}"#,
        r#"{"path":@,"moves":"R"D"}"#,
    ];
    for text in frames.iter().flat_map(|frame| lists.map(|list| frame.replace('@', list))) {
        assert_eq!(json::read(&text, Form::Cells), json::read_values(&text, Form::Cells), "{text}");
    }
}
