//! Heights, special cells, costmaps and links as options of the reader.

use super::*;
use crate::format::{Raster, read_links};
use crate::maze::{Link, SolveOptions, solve};
use crate::{Cell, Size};

fn cost(file: &str, options: &MazeOptions) -> Option<f64> {
    let maze = read(file, options).unwrap();
    let options = SolveOptions::new();
    let options = if maze.goals().is_empty() { options.to(maze.size().last()) } else { options };
    solve(&maze, &options, &Limits::new()).unwrap().cost
}

fn row(values: &[f64]) -> Raster {
    Raster::new(Size::new(1, values.len() as u32), values.into()).unwrap()
}

#[test]
fn heights_are_numbers_or_letters() {
    let heights =
        |file: &str| format!("{:?}", read(file, &told("heights")).unwrap().heights().unwrap());
    assert_eq!(heights("heights in metres\n0,-1.5\n9,nan"), "[0.0, -1.5, 9.0, NaN]");
    assert_eq!(heights("0123\n9870"), "[0.0, 1.0, 2.0, 3.0, 9.0, 8.0, 7.0, 0.0]");
    assert_eq!(heights("Sgx\nesE\n#oo"), "[0.0, 6.0, 23.0, 4.0, 18.0, 25.0, NaN, 14.0, 14.0]");
    assert_eq!(read("Sgx\nesE", &told("heights")).unwrap().goals(), [Cell::new(1, 2)]);
    assert_eq!(
        read("Sba\nazE", &told("heights start-mark=a start-mark=S")).unwrap().starts().len(),
        3
    );
    check_each(&told("heights"), &[("S,1\n2,3", "!'S' at 0,0 has no height")]);
    check_each(&told("heights costs"), &[("1,2", "!a second table")]);
    check_each(&told("max-climb=1"), &[("S.E", "!add --heights")]);
}

#[test]
fn a_second_table_gives_heights_or_costs() {
    let steep = told("max-climb=1").heights_from(row(&[0.0, 5.0, 1.0, 2.0]));
    assert_eq!(cost("SE\n..", &steep), None);
    assert_eq!(cost("S.\n.E", &steep.costs_from(row(&[1.0, 1.0, 3.0, 4.0]))), Some(7.0));
    check_each(
        &told("").costs_from(row(&[1.0; 3])),
        &[("SE", "!table is 1x3, and the maze is 1x2")],
    );
    check_each(&told("costs").costs_from(row(&[1.0; 2])), &[("1,1", "!in one place")]);
}

#[test]
fn special_cells_keep_the_meanings_of_the_rest() {
    assert_eq!(cost("1,5,1,1,5,1", &told("portal=5")), Some(3.0));
    assert_eq!(cost("SP#PE", &told("portal=P cost=P=4")), Some(6.0));
    assert_eq!(cost("S>E", &told("one-way=>=r")), Some(2.0));
    assert_eq!(cost("S=E", &told("one-way===L")), None);
    assert_eq!(cost("S.E", &told("").exits(row(&[8.0, 7.0, 15.0]))), None);
    assert_eq!(cost("aSABE", &told("key=a=A key=a=B")), Some(5.0));
    assert_eq!(cost("+-+-+-+\n|a|S|E|\n+ + + +\n|    A|\n+-+-+-+", &told("key=a=A")), Some(7.0));
    check_each(&told("one-way=>=UR"), &[("S>E", "!names UR, and this maze's steps are U,D,L,R")]);
    check_each(&told("key=a=A key=b=A"), &[("SabAE", "!two meanings")]);
    check_each(&told("portal=P wall=P"), &[("SPE", "!two meanings")]);
}

#[test]
fn a_costmap_is_not_taken_for_plain_costs() {
    let costmap = "0,126,0\n253,254,255";
    check_each(
        &told("format=costmap"),
        &[(costmap, "[[1, 2, 1], [0, 0, 0]]"), ("0,-1", "!occupancy grid")],
    );
    check_each(&told("format=costmap unknown=open"), &[(costmap, "[[1, 2, 1], [0, 0, 1]]")]);
    check_each(&told("costs"), &[(costmap, "!--format costmap"), ("0,250,254", "[[0, 250, 254]]")]);
    check_each(&told(""), &[(costmap, "!--format costmap")]);
    check_each(&told("costs wall=0"), &[("0,254", "[[0, 254]]")]);
}

#[test]
fn inflation_follows_the_formula_of_nav2() {
    let hall = ".........\n".repeat(9);
    let maze = read(hall, &told("cell-size=0.1 radius=0.1m inflate=0.3m")).unwrap();
    let costs = [0, 1, 2, 3].map(|row| maze.cost(Cell::new(row, 4)));
    // 252 / e and 252 / e² are 92.7 and 34.1.
    assert_eq!(costs, [None, Some(1.0 + 184.0 / 252.0), Some(1.0 + 68.0 / 252.0), Some(1.0)]);
}

#[test]
fn links_as_people_save_them() {
    let wanted = [Link::new((0, 3), (7, 1)).cost(2.5), Link::new((2, 2), (5, 5))];
    let files = [
        "0,3,7,1,2.5\n2,2,5,5",
        "Stairs of 2 floors\nr1,c1,r2,c2,cost\r\n0,3,7,1,2.5\r\n2,2,5,5,\r\n",
        "0;3;7;1;2,5\n2;2;5;5;1",
        "# stairs\n0 3 7 1 2.5\n\n2.0 2.0 5.0 5.0 # up",
        "[(0, 3, 7, 1, 2.5),\n (2, 2, 5, 5)]",
        "[[0, 3, 7, 1, 2.5], [2, 2, 5, 5]]",
        "[(0, 3, 7, 1, 2.5), (2, 2, 5, 5)]",
        "(0, 3), (7, 1), 2.5\n(2, 2), (5, 5)",
        "# x1,y1,x2,y2,cost\n3,0,1,7,2.5\n2,2,5,5,1",
        "row1,row2,col1,col2,weight\n0,7,3,1,2.5\n2,5,2,5,1",
        ",cost,to_row,to_col,from_row,from_col,name\n0,2.5,7,1,0,3,lift\n1,,5,5,2,2,back stairs",
        "from,to,cost\n\"(0, 3)\",\"(7, 1)\",2.5\n\"(2, 2)\",\"(5, 5)\",1",
    ];
    for file in files {
        assert_eq!(
            read_links(file.as_bytes(), &Limits::new()).as_deref(),
            Ok(&wanted[..]),
            "{file}"
        );
    }
    for file in [
        "",
        "x,y,u,v\n0,3,7,1",
        "r1,c1,r2,c2,floor\n0,3,7,1,2",
        "0,3,7,1,nan",
        ",a,b,c,d\n0,0,3,7,1",
        "0,3\n0,3,7,1",
        "0,3,7,1\n0,3,7",
        "0,3,7,-1",
    ] {
        assert!(read_links(file.as_bytes(), &Limits::new()).is_err(), "{file}");
    }
}
