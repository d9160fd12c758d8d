use super::*;
use crate::Cell;

#[test]
fn a_drawn_grid_has_many_spellings() {
    check_all(
        &MazeOptions::new(),
        "S.##/#.#./#..E",
        &[
            "S.##\n#.#.\n#..E",
            "s.xx\r\nx.x.\r\nx..G\r\n",
            "S.@@\n@.@.\n@..e",
            "S ██\n█ █\n█  E\n",
            "S⬜⬛⬛\n⬛⬜⬛⬜\n⬛⬜⬜E\n",
            "Ｓ．＃＃\n＃．＃．\n＃．．Ｅ\n",
            "    S.##\n    #.#.  \n\n    #..E\n",
            "\tS.##\n\t#.#.\n\t#..E\n",
            "S . # #\n# . # .\n# . . E\n",
            "S,.,#,#\n#,.,#,.\n#,.,.,E\n",
            "S\t\t#\t#\n#\t\t#\t\n#\t\t\tE\n",
            "\"S.##\"\n\"#.#.\"\n\"#..E\"\n",
            "Maze 1;;\nS.##;;\n#.#.;;\n#..E;;\n;;\n",
            "Maze\nS.##\n#.#.\n#..E\n",
            "\u{FFFD}\u{FFFD}\u{FFFD}\nS ##\n# #\n#  E\n",
            "maze = \"\"\"\\\n    S.##\n    #.#.\n    #..E\n    \"\"\".split()\n",
            "const maze = `S.##\n#.#.\n#..E`;\n",
            "3 4\nS.##\n#.#.\n#..E\n",
            "# My first maze\n-----\nS.##\n#.#.\n#..E\n\nGood luck\n",
            "```\nS ##\n# #\n#  E\n```\n",
            ",0,1,2,3\n0,S,.,#,#\n1,#,.,#,.\n2,#,.,.,E\n",
            "0,1,2,3\nS,.,#,#\n#,.,#,.\n#,.,.,E\n",
            ",0\n0,S.##\n1,#.#.\n2,#..E\n",
            "maze = [\"S.##\",\n        \"#.#.\",\n        \"#..E\"]",
            "char m[3][5] = {\"S ##\", \"# # \", \"#  E\"};",
            "[['S','.','#','#'],['#','.','#','.'],['#','.','.','E']]",
            "[['S' ' ' '#' '#']\n ['#' ' ' '#' ' ']\n ['#' ' ' ' ' 'E']]",
            "[['S' '.' '#' '#']\n ['#' '.' '#' '.']\n ['#' '.' '.' 'E']]",
        ],
    );
}

#[test]
fn spaces_are_cells_only_where_that_is_plain() {
    check_each(
        &MazeOptions::new(),
        &[
            ("#####\n#S#E\n# #\n#\n#####\n", "#####/#S#E./#.#../#..../#####"),
            ("   \nS##\n  E\n", ".../S##/..E"),
            ("###\n###\n", "###/###"),
            ("#\n", "#"),
            ("SE\n", "SE"),
            ("S  E\n", "S..E"),
            ("##### \nS # E\n#  ##  \n#####\n", "#####/S.#.E/#..##/#####"),
            ("  #####\n  S # E\n  #  ##\n  #####\n", "#####/S.#.E/#..##/#####"),
            ("\t#####\n\tS # E\n\t#  ##\n\t#####\n", "#####/S.#.E/#..##/#####"),
            ("S O O\nX X E\n", "!unknown symbols 'O'"),
            ("##### \nS # E \n#  ## \n##### \n", "#####/S.#.E/#..##/#####"),
            ("####\n\n#SE#\n# ##\n", "!line 2: this line is empty"),
        ],
    );
    let told = |format| MazeOptions::new().format(format);
    check_each(&told(MazeFormat::Drawn), &[("S # #\n#   E\n", "S.#.#/#...E")]);
    check_each(&told(MazeFormat::Spaced), &[("S # #\n#   E\n", "S##/#.E"), ("S#\n", "!no space")]);
}

#[test]
fn a_fault_in_a_drawing_is_named() {
    check_each(
        &MazeOptions::new(),
        &[
            ("S..\n..\n..E\n", "!line 2: this row has 2 cells"),
            ("S..\n.o.\n..E\n", "!line 2: unknown symbol 'o'"),
            ("A..\n...\n..E\n", "!line 1: unknown symbol 'A'"),
            ("S..\n...\n..B\n", "!line 3: unknown symbol 'B'"),
            ("S.\n.S\n", "S./.S"),
            ("S..\nnext one\n..E\n", "!line 2"),
            ("3 3\nS..\n..E\n", "!line 1: this line is no row"),
            ("S..\n..E\ngoal 0,1\n", "!line 3: the grid marks the goal at 1,2"),
            (
                "RPPW\nWWPW\nCPPW\n",
                "!'R' (once, line 1), 'P' (5 times, first line 1), 'W' (5 times, first line 1) and 'C'",
            ),
            ("2 3\nOAK\nOOK\n", "!line 2: unknown symbols 'O'"),
            ("*****\n*S E*\n*****\n", "!line 1: unknown symbol '*' (12 times"),
            ("TTW\nS  #\n## E\n", "!line 1: unknown symbols 'T'"),
            ("T,W,P\nS,.,E\n.,.,.\n", "!pass --skip-lines 1"),
            ("#X#\nS.E\n", "!unknown symbol 'X'"),
            ("%%%\nS@E\n", "!'%' (3 times, first line 1) and '@'"),
            ("SGG\n..E\n", "!'G' (2 times, first line 1) and 'E'"),
            ("S\u{FFFD}E\n...\n", "!--encoding"),
            ("S.#  <- the first row\n..E\n", "!line 1: '<-' is not a cell"),
            ("WWWW\nS..E\nWWWW\n", "!line 1: unknown symbol 'W' (8 times"),
            ("┌──┐\n│SE│\n└──┘\n", "!line 1"),
        ],
    );
}

#[test]
fn thin_walls_part_the_cells() {
    check_all(
        &MazeOptions::new(),
        "+---+---+/| S     |/+---+   +/| E     |/+---+---+",
        &[
            "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n",
            "+-+-+\r\n|S  |\r\n+-+ +\r\n|G  |\r\n+-+-+",
            "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
            "Maze 3\n\n  +--+--+ \n  |S    |\n  +--+  +\n  |E    |\n  +--+--+\n\n",
            "+---+---+\n| S     |\n|       |\n+---+   +\n|       |\n| E     |\n+---+---+\n",
            "+  +--+\n|     |\n+--+  +\n|     |\n+  +--+\n",
            "+--+--+\n      |\n+--+  +\n      |\n+--+--+\n",
            "[\"+--+--+\", \"|S    |\", \"+--+  +\", \"|E    |\", \"+--+--+\"]",
        ],
    );
    check_each(
        &MazeOptions::new(),
        &[
            ("+--+--+\n|     |\n+--+  +\n|     |\n", "!line 4: this row is outside"),
            ("+--+--+\n|     |\n+--+ \n", "!line 3"),
            ("+--+--+\n|   |  |\n+--+--+\n", "!line 2"),
            ("+--+--+\n| |   |\n+--+--+\n", "!line 2: a wall stands between two posts"),
            ("+--+---+\n|      |\n+--+---+\n", "!line 1: these posts are not evenly spaced"),
            ("+--+--+\n| ?   |\n+--+--+\n", "!line 2: unknown symbol '?'"),
        ],
    );
    let micromouse = "o---o---o\n| G | G |\no   o   o\n| S     |\no---o---o\n";
    let maze = read(micromouse, &MazeOptions::new()).unwrap();
    assert_eq!(
        (maze.start(), maze.goals()),
        (Cell::new(1, 0), &[(0, 0), (0, 1)].map(Cell::from)[..])
    );
}

#[test]
fn a_moving_ai_map_has_its_own_terrain() {
    let map = |rest: &str| format!("type octile\nheight 2\nwidth 4\nmap\n{rest}");
    check_each(
        &MazeOptions::new(),
        &[
            (&map(".GS@\nTWO.\n"), "S..#/###."),
            (&map(".GS@\n\nTWO. \n\n").replace('\n', "\r\n"), "S..#/###."),
            (&map(".GS@\n"), "!line 5: the map has 1 rows, and its height is 2"),
            (&map(".GS@\n...\n"), "!line 6: this row is 3 wide"),
            (&map(".AB.\n....\n"), "!line 5: unknown symbols 'A'"),
            (&map("1100\n0110\n"), "!line 5: unknown symbols 1"),
            ("type octile\nheight 99999\nwidth 99999\nmap\n.\n", "!2^31"),
            ("type octile\nheight 40000\nwidth 40000\nmap\n.\n", "!line 5"),
            ("type octile\nheight two\nwidth 1\nmap\n.\n", "!line 2: 'two'"),
            ("type octile\nheight 1\nwidth 1\n.\n", "!add 'map'"),
        ],
    );
}
