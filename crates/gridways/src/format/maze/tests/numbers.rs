use super::*;

const MAZE: &str = "S.##/#.#./#..E";

#[test]
fn any_separator_will_do() {
    check_all(
        &MazeOptions::new(),
        MAZE,
        &[
            "1 1 0 0\n0 1 0 1\n0 1 1 9",
            "  1  1  0  0 \n\n  0  1  0  1\n  0  1  1  9\n\n",
            "1\t1\t0\t0\t\n0\t1\t0\t1\t\n0\t1\t1\t9\t\n",
            "1 1\t0 0\n0\t1 0 1\n0 1 1\t9\n",
            "1, 1, 0, 0,\n0, 1, 0, 1,\n0, 1, 1, 9\n",
            "1 ; 1 ; 0 ; 0\n0 ; 1 ; 0 ; 1\n0 ; 1 ; 1 ; 9\n",
            "1,1,0,0;\n0,1,0,1;\n0,1,1,9;\n",
            "\"1\",\"1\",\"0\",\"0\"\n\"0\",\"1\",\"0\",\"1\"\n\"0\",\"1\",\"1\",\"9\"\n",
            "\"1 1 0 0\"\n\"0 1 0 1\"\n\"0 1 1 9\"\n",
            "\"1,1,0,0\"\n\"0,1,0,1\"\n\"0,1,1,9\"\n",
            "1100\n0101\n0119\n",
            "'1100\n'0101\n'0119\n",
            "S100\n0101\n011E\n",
            "S 1 0 0\n0 1 0 1\n0 1 1 G\n",
            "1.0 1.0 0.0 -0.0\n0.0 1.0 0.0 1.0\n0.0 1.0 1.0 9.0\n",
            "1,0;1,0;0,0;0,0\n0,0;1,0;0,0;1,0\n0,0;1,0;1,0;9,0\n",
            "1,0\t1,0\t0,0\t0,0\n0,0\t1,0\t0,0\t1,0\n0,0\t1,0\t1,0\t9,0\n",
            "TRUE,TRUE,FALSE,FALSE\nFALSE,TRUE,FALSE,TRUE\nFALSE,TRUE,TRUE,9\n",
            "１，１，０，０\r０，１，０，１\r０，１，１，９\r",
            "1\u{A0}1\u{A0}0\u{A0}0\n0\u{3000}1 0 1\n0 1 1 9\u{200B}\n",
            "| 1 | 1 | 0 | 0 |\n|---|---|---|---|\n| 0 | 1 | 0 | 1 |\n| 0 | 1 | 1 | 9 |\n",
            "+---+---+---+---+\n| 1 | 1 | 0 | 0 |\n+---+---+---+---+\n| 0 | 1 | 0 | 1 |\n| 0 | 1 | 1 | 9 |\n",
            "```text\n1 1 0 0\n0 1 0 1\n0 1 1 9\n```\n",
        ],
    );
}

#[test]
fn titles_sizes_and_comments_are_passed_over() {
    check_all(
        &MazeOptions::new(),
        MAZE,
        &[
            "3 4\n1 1 0 0\n0 1 0 1\n0 1 1 9\n",
            "4,3\n1,1,0,0\n0,1,0,1\n0,1,1,9\n",
            "3x4\n1100\n0101\n0119\n",
            "3\n4\n1100\n0101\n0119\n",
            "3\n1 1 0 0\n0 1 0 1\n0 1 1 9\n",
            "3,4,,\n1,1,0,0\n0,1,0,1\n0,1,1,9\n",
            "Maze 7 (hard)\n=====\n\n3 4\n1 1 0 0\n0 1 0 1\n0 1 1 9\nMade by hand\n",
            "Size: 3 4\n1 1 0 0\n0 1 0 1\n0 1 1 9\n",
            "Level 1\n1100\n0101\n0119\n",
            "2024-03-01\n1 1 0 0\n0 1 0 1\n0 1 1 9\n",
            "# 0 wall, 1 path\n1 1 0 0 # top\n#\n0 1 0 1 // middle\n% bottom\n0 1 1 9\n",
            "########\n# maze #\n########\n1 1 0 0\n0 1 0 1\n0 1 1 9\n",
            "sep=;\n1;1;0;0\n0;1;0;1\n0;1;1;9\n",
            ",,,,,\n,My maze,,,,\n,1,1,0,0,\n,0,1,0,1,\n,0,1,1,9,\n",
        ],
    );
}

#[test]
fn header_rows_and_index_columns_are_no_cells() {
    check_all(
        &MazeOptions::new(),
        MAZE,
        &[
            ",0,1,2,3\n0,1,1,0,0\n1,0,1,0,1\n2,0,1,1,9\n",
            "0,1,2,3\n1,1,0,0\n0,1,0,1\n0,1,1,9\n",
            "   0  1  2  3\n0  1  1  0  0\n1  0  1  0  1\n2  0  1  1  9\n",
            "\t0\t1\t2\t3\n0\t1\t1\t0\t0\n1\t0\t1\t0\t1\n2\t0\t1\t1\t9\n",
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,1,0,0\n\"2\",0,1,0,1\n\"3\",0,1,1,9\n",
            "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 1 1 0 0\n\"2\" 0 1 0 1\n\"3\" 0 1 1 9\n",
            "A,B,C,D\n1,1,0,0\n0,1,0,1\n0,1,1,9\n",
            "Column 1;Column 2;Column 3;Column 4\n1;1;0;0\n0;1;0;1\n0;1;1;9\n",
            "row,a,b,c,d\nr1,1,1,0,0\nr2,0,1,0,1\nr3,0,1,1,9\n",
            "index,0,1,2,3\n0,1,1,0,0\n1,0,1,0,1\n2,0,1,1,9\n",
        ],
    );
    check_each(
        &MazeOptions::new(),
        &[
            (",0,1\n0,1,1\n1,0,9\n", "S./#E"),
            ("   0  1\n0  1  1\n1  0  9\n", "S./#E"),
            ("0,1\n1,1\n0,9\n", "#./../#E"),
            ("0,1,1\n1,0,1\n2,1,1\n3,9,0\n", "S./#./../E#"),
            ("0,11\n1,01\n2,11\n3,90\n", "S./#./../E#"),
            ("     [,1] [,2]\n[1,]    1    1\n[2,]    0    9\n", "S./#E"),
            (",Unnamed: 0,0,1\n0,0,1,1\n1,1,0,1\n2,2,0,9\n", "S./#./#E"),
        ],
    );
    let told = |header| MazeOptions::new().header(header);
    check_each(&told(MazeHeader::Row), &[("0,1\n1,1\n0,9\n", "S./#E"), ("0,1\n", "!no cells")]);
    check_each(&told(MazeHeader::Column), &[("0,1,1\n1,0,9\n", "S./#E")]);
    check_each(&told(MazeHeader::Both), &[("1,1,1\n1,1,1\n1,0,9\n", "S./#E")]);
    check_each(&told(MazeHeader::Size), &[("1\n9\n", "E"), ("1 1\n1 1\n", "!does not match")]);
    check_each(&told(MazeHeader::None), &[("2 2\n1 1\n0 9\n", "!line 1: unknown symbol 2")]);
}

#[test]
fn a_first_line_that_can_be_a_row_is_one() {
    check_each(
        &MazeOptions::new(),
        &[
            ("1 1\n1 9\n", "S./.E"),
            ("1\n9\n", "S/E"),
            ("1 1\n9\n", "E"),
            ("2 2\n1 1\n0 9\n", "S./#E"),
            ("11\n09\n", "S./#E"),
            ("1 0\n1 0\n1 9\n", "S#/.#/.E"),
            ("0 1 1\n1 1 9\n", "#../..E"),
            ("119\n", "S.E"),
            ("My maze\n0 1 1\n1 1 9\n", "#../..E"),
            ("255 0\n255 255\n", "S#/.."),
            ("255\n0\n", "S/#"),
        ],
    );
    check_each(&MazeOptions::new().wall(1), &[("0 1\n0 9\n", "S#/.E"), ("0 255\n0 0\n", "S#/..")]);
}

#[test]
fn arrays_are_pasted_from_any_language() {
    check_all(
        &MazeOptions::new(),
        MAZE,
        &[
            "[[1,1,0,0],[0,1,0,1],[0,1,1,9]]",
            "[\n  [\n    1,\n    1,\n    0,\n    0\n  ],\n  [0, 1, 0, 1],\n  [0, 1, 1, 9],\n]\n",
            "int[][] maze = new int[][] {\n  {1, 1, 0, 0}, // top (start)\n  {0, 1, 0, 1},\n  {0, 1, 1, 9}\n};",
            "#define N 4\nstatic const int maze[3][N] = {{1,1,0,0}, /* {9} */ {0,1,0,1},{0,1,1,9}};",
            "vector<vector<int>> m{{1,1,0,0},{0,1,0,1},{0,1,1,9}};",
            "let maze: [[u8; 4]; 3] = [[1,1,0,0],[0,1,0,1],[0,1,1,9]];",
            "maze = ((1, 1, 0, 0),  # it's [0]\n        (0, 1, 0, 1),\n        (0, 1, 1, 9))",
            "[[1 1 0 0]\n [0 1\n  0 1]\n [0 1 1 9]]",
            "array([[1., 1., 0., 0.],\n       [0., 1., 0., 1.],\n       [0., 1., 1., 9.]], shape=(3, 4), dtype=float32)",
            "tensor([[1, 1, 0, 0],\n        [0, 1, 0, 1],\n        [0, 1, 1, 9]], device='cuda:0')",
            "```json\n// mine\n{\"maze\": [[1,1,0,0],[0,1,0,1],[0,1,1,1]], \"goal\": [2.0, \"3\"]}\n```\n",
            "maze = '''1100\n0101\n0119'''\n",
            "start = (0, 0)\nmaze = [[1,1,0,0],[0,1,0,1],[0,1,1,9]]\ngoal = [2, 3]\n",
            "[1, 1, 0, 0]\n[0, 1, 0, 1]\n[0, 1, 1, 9]\n",
            "A = [1 1 0 0; 0 1 0 1; 0 1 1 9];",
            "[\"1100\", \"0101\", \"0119\"]",
            "[['1','1','0','0'],['0','1','0','1'],['0','1','1','9']]",
            "{\"name\": \"x\", \"grid\": [[1,1,0,0],[0,1,0,1],[0,1,1,1]], \"from\": [0,0], \"to\": [2,3]}",
        ],
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    check_each(
        &MazeOptions::new(),
        &[
            ("", "!empty"),
            ("# nothing\n", "!empty"),
            ("1 1 1\n1 1\n1 1 9\n", "!line 2: this row has 2 cells, the rows above have 3"),
            ("1 1\n1 1\n1 1 1\n", "!line"),
            ("110\n11\n119\n", "!line 2: this row has 2 cells"),
            ("1 1 1\n1 1 1\n9\n", "!line 3"),
            ("1\n1 1 1\n1 1 9\n", "!line"),
            ("1,1,1\n1,,1\n", "!line 2: this row has an empty cell"),
            ("1\t1\t1\n1\t\t1\n", "!line 2: this row has an empty cell"),
            ("1,1,1\n,1,1\n", "!line 2: this row has an empty cell"),
            (",1,1\n1,1,1\n1,1,9\n", "!line 1"),
            ("1 1\n1 5\n", "!line 2: unknown symbol 5"),
            ("1 1\n-1 10\n", "!line 2: unknown symbols -1 (once, line 2) and 10"),
            ("1 1 1\n2 0 3\n", "!add --wall 1"),
            ("1 0.5\n", "!or pass --costs"),
            ("1 255\n", "!unknown symbol 255"),
            ("1 1 1\n- - -\n1 1 9\n", "!line 2"),
            ("* * *\n1 1 1\n1 1 9\n", "!line 1"),
            ("111\n119\n---\n", "!line 3"),
            ("1\t1\n\t\n1\t9\n", "!line 2: this row is empty"),
            ("oops 1\n1 9\n", "!line 1: 'oops'"),
            ("1Ol1\n1119\n", "!line 1"),
            ("1 O 1\n1 1 9\n", "!line 1: unknown symbol 'O'"),
            ("l 1 1\n1 1 9\n", "!line 1: unknown symbol 'l'"),
            ("1 1 1\n1 1 l\n", "!line 2: unknown symbol 'l'"),
            ("about 1,1,1\n1,1,9\n", "!line 1: 'about 1'"),
            ("1 1 1\n1 1 9 the cheese is here\n", "!line 2: 'the'"),
            ("110 first row\n119\n", "!line 1: 'first'"),
            ("a,b,c\n1,#REF!,1\n1,1,9\n", "!line 2"),
            ("a,b,c\n1,1,\n1,9,\n", "!line 1: this header names 3 columns"),
            ("1O1\n119\n", "!line 1"),
            ("1,1,1\n1,oops,9\n", "!line 2: 'oops'"),
            ("1,1\n#N/A,9\n", "!line 2"),
            ("1,1\n#NUM!,0\n1,9\n", "!line 2: '#NUM!' is a spreadsheet's error"),
            ("1,1,#NAME?\n1,9,#NAME?\n", "!line 1: '#NAME?' is a spreadsheet's error"),
            ("#N/A,#N/A\n1,1\n1,9\n", "!line 1: '#N/A' is a spreadsheet's error"),
            ("1,1\n1,9\n#NV,#NV\n", "!line 3: '#NV' is a spreadsheet's error"),
            ("#N/A,1\n#N/A,9\n", "!line 1: '#N/A' is a spreadsheet's error"),
            ("[[1,1],\n[#NUM!,0],\n[1,9]]", "!line 2: '#NUM!' is a spreadsheet's error"),
            ("1 1\nsecond maze\n1 9\n", "!line 2"),
            ("1 1 1\n1 1 # 1\n", "!line 2"),
            (
                "4 3\n1 1 1\n1 1 9\n",
                "!line 1: this line is no row, and it does not match the size of the 2x3 grid",
            ),
            ("1\n2 3\n1 1 1\n1 1 9\n", "!--skip-lines 2"),
            ("1 1 1\n# # #\n1 1 9\n", "!line 2: this line begins with #"),
            ("W T W\n1 1 1\n1 1 9\n", "!line 1: unknown symbols 'W'"),
            ("S 1\n1 S\n", "S./.S"),
            ("[[1,1],\n[1,9]", "!line 1: this bracket is never closed"),
            ("[[1,1],\n[1,9]]]", "!line 2: this bracket closes none"),
            ("[[1,1],\n[],\n[1,9]]", "!line 2: this row is empty"),
            ("[[],[1,9]]", "!this row is empty"),
            ("[[1,1],\n1,9]", "!line 2: this number is outside"),
            ("[[1,1],[x,9]]", "!'x'"),
            ("[[oops,1],[1,9]]", "!'oops'"),
            ("[[1,1],[1,9]]\n[[1,1],[1,9]]", "!line 2: a second array"),
            ("[[1 1 ... 1]\n ...\n [1 1 ... 9]]", "!left out"),
            ("{\"grid\": [[1]]}\n{\"grid\": [[1]]}", "!more than one maze"),
            ("{\n\"grid\":\n[[1,1],\n[1]]}", "!line 4"),
            ("{\"grid\": [[1]], \"to\": [0, 1]}", "!off the 1x1"),
            (&"[".repeat(1_000_000), "!nested too deeply"),
            ("99999999999 99999999999\n1 1 1\n", "!line"),
        ],
    );
}

#[test]
fn costs_are_exact_decimals() {
    let options = MazeOptions::new().costs(true);
    check_all(
        &options,
        "[[1.5, 2, 0], [9, 0.25, 10]]",
        &[
            "1.5 2 0\n9 0.25 10\n",
            "1.5,2,inf\n9,.25,1e1\n",
            "1,5;2;0\n9;0,25;10\n",
            "1,5\t2\t0\n9\t0,25\t10\n",
            "1,5 2 0\n9 0,25 10\n",
            "\"1,5\",2,0\n9,\"0,25\",10\n",
            "2 3\n1.5 2 0\n9 0.25 10\n",
            ",0,1,2\n0,1.5,2.0,0.0\n1,9.0,0.25,10.0\n",
            ";0;1;2\n0;1,5;2,0;0,0\n1;9,0;0,25;10,0\n",
            "a,b,c\n1.5,2,0\n9,0.25,10\n",
            "{{1.5f, 2.0f, 0}, {9, 0.25f, 10}}",
            "1.500000000000000000e+00 2 0\n9 2.500000000000000000e-01 10\n",
        ],
    );
    check_each(
        &options,
        &[
            ("1 2 3\n4 5 6\n7 8 9\n", "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"),
            ("1 1\n2 1\n3 1\n", "[[1, 1], [2, 1], [3, 1]]"),
            ("1231\n4560\n", "[[1, 2, 3, 1], [4, 5, 6, 0]]"),
            ("1.0000000000000001e-01 1\n", "[[0.1, 1]]"),
            ("1,250 3\n1 2\n", "!may group thousands"),
            ("1.250;3\n1;2\n", "!may group thousands"),
            ("1 -3\n", "!line 1: a cost cannot be negative: -3"),
            ("1 1\n1 nan\n", "[[1, 1], [1, 0]]"),
            ("1 1e-999\n", "!not a cell"),
        ],
    );
    check_each(&options.clone().format(MazeFormat::Digits), &[("12\n34\n", "[[1, 2], [3, 4]]")]);
    check_each(&options.format(MazeFormat::Numbers), &[("12\n34\n", "[[12.0], [34.0]]")]);
}
