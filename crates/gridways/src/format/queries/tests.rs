use super::*;
use crate::Grid;

fn read(text: &str) -> Result<Vec<Query>, Error> {
    read_queries(text.as_bytes(), &Limits::new())?.on(&Maze::new(Grid::open(Size::new(5, 7))?))
}

#[test]
fn every_way_of_saving_gives_the_same_queries() {
    for text in [
        "ROW,COL,ROW,COL\n0,1,2,3\n4,6,0,0",
        "\u{FEFF}r1; c1; r2; c2\r\n0; 1; 2; 3;\r\n\r\n;;;\r\n4; 6; 0; 0;\r\n",
        "# two of them\n# r1 c1 r2 c2\n0 1 2 3 # near\n# far\n4\t6\t0\t0\n",
        "My queries\nr1,c1,r2,c2\n\"0\",\"1\",\"2\",\"3\"\n4.0,6e0,0,0\n",
        "[[0, 1, 2, 3],\n [4, 6, 0, 0]]\n",
        "(0, 1) (2, 3)\n4,6 0,0\n",
        ",0,1,2,3\n0,0,1,2,3\n1,4,6,0,0\n",
        ",row,col,row,col\n0,0,1,2,3\n1,4,6,0,0\n",
        "x1,y1,x2,y2\n1,0,3,2\n6,4,0,0\n",
        "# sx sy gx gy\n1 0 3 2\n6 4 0 0\n",
        "id,Goal row,Goal column,startY,startX\na,2,3,0,1\nb,0,0,4,6\n",
        "start_x,start_y,dest_x,dest_y\n1,0,3,2\n6,4,0,0\n",
        "tx,ty,sx,sy\n3,2,1,0\n0,0,6,4\n",
        "x2;y2;x1;y1\n3;2;1;0\n0;0;6;4\n",
        "X origin (px),Y origin (px),X final (px),Y final (px)\n1,0,3,2\n6,4,0,0\n",
        "Queries for my maze\n\u{FFFD}\u{FFFD}\n(0,1),(2,3)\n4,6,0,0\n",
        "id,start_xy,goal_xy\na,\"(1, 0)\",\"(3, 2)\"\nb,\"(6, 4)\",\"(0, 0)\"\n",
        "start (x y);goal (x y)\n1 0;3 2\n6 4;0 0\n",
        "start,goal\n(0, 1),(2, 3)\n(4, 6),(0, 0)\n",
        r#"{"start":[0,1],"goal":[2,3],"id":7} {"from_xy":[6,4],"to_xy":[0,0]}"#,
        r#"[{"start":{"x":1,"y":0},"end":{"x":3,"y":2}}, {"sx":6,"sy":4,"gx":0,"gy":0}]"#,
        "id,r1,c1,r2,c2,note\n#1,0,1,2,3,\nroom 4,4,6,0,0,\"a, b\"\n",
        "Unnamed: 0,0,1,2,3\n0,0,1,2,3\n1,4,6,0,0\n",
        "goal,start\n\"(2, 3)\",\"(0, 1)\"\n\"(0, 0)\",\"(4, 6)\"\n",
        "| x1 | y1 | x2 | y2 |\n|---|---|---|---|\n| 1 | 0 | 3 | 2 |\n| 6 | 4 | 0 | 0 |\n",
        "version 1\n0\tmy map.map\t7\t5\t1\t0\t3\t2\t2.8\n\n1 m 7 5 6 4 0 0 7.6\n",
        "0\ta.map\t7\t5\t1\t0\t3\t2\t2.8\n1\ta.map\t7\t5\t6\t4\t0\t0\t7.6\n",
    ] {
        assert_eq!(
            read(text),
            Ok(vec![Query::new((0, 1), (2, 3)), Query::new((4, 6), (0, 0))]),
            "{text}"
        );
    }
}

#[test]
fn a_bad_row_is_named() {
    for (text, cause) in [
        ("0,0,1,1\n0,0,1\n", "line 2: this row has 3 values"),
        ("0,0,x,1\n", "line 1: 'x'"),
        ("x,0,1,1\n", "line 1: 'x'"),
        ("0,,1,1\n", "line 1: ''"),
        ("0,0,1,1\n\n0,-1,1,1\n", "line 3: '-1'"),
        ("0,0,1.5,1\n", "line 1: '1.5'"),
        ("0,0,1,1\n0,0,5,1\n", "line 2: the goal 5,1 is off"),
        ("version 1\n0 m 5 7 0 0 1 1 1.4\n", "line 2: this scenario is for a map of 7 rows"),
        ("version 1\n0 m 7 5 0 0 1\n", "line 2: this scenario row has 7 fields"),
        ("0,0,1,1\n#SPILL!,0,1,1\n", "line 2: '#SPILL!'"),
        ("#N/A,#N/A,#N/A,#N/A\n0,0,1,1\n", "line 1: '#N/A'"),
        ("0, 0, 1, #N/A\n", "line 1: '#N/A'"),
        ("O,O,4,0\n0,0,0,1\n", "line 1: 'O'"),
        ("x,y,z,w\n0,0,0,1\n", "line 1: these names"),
        ("start_x,start_y,from_x,from_y\n0,0,0,1\n", "line 1: these names"),
        ("0,1,2,3\n0,0,0,1\n", "line 1: 0,1,2,3 may be a query"),
        ("lon1,lat1,lon2,lat2\n0,0,0,1\n", "line 1: these names"),
        ("Mine\na,b,c,d\n0,0,0,1\n", "line 2: these names"),
        ("robotx,roboty,boxx,boxy\n0,0,0,1\n", "line 1: these names"),
        ("# all points are x,y\n0,0,0,1\n", "line 1: these names"),
        ("a_xy,b_xy\n0,0,0,1\n", "line 1: these names"),
        ("{\"a\":[0,0],\"b\":[0,1]}", "line 1: these names"),
        (
            "{\"start\":[0,0],\"goal\":[0,1]}\n{\"start\":[0,0],\"goal\":[9,1]}",
            "line 2: the goal 9,1",
        ),
        ("{\"start\":0,\"goal\":1}", "line 1: '' is not a row"),
        ("0,\u{FFFD}0,0,1\n", "line 1: '\u{FFFD}0'"),
        ("", "no query"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
