use gridways_core::internal::TableExt;
use gridways_maze::internal::MazeExt;

use super::colour::Colour;
use super::{Drawing, Medium};
use crate::maze::Maze;
use crate::{Cell, Grid, Limits, Size, Table};

fn grid(rows: &[&str]) -> Grid {
    let size = Size::new(rows.len() as u32, rows[0].len() as u32);
    Grid::from_fn(size, |cell| rows[cell.row as usize].as_bytes()[cell.col as usize] != b'#')
        .unwrap()
}

fn cells(pairs: &[(u32, u32)]) -> Vec<Cell> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

fn text(drawing: &Drawing<'_>, medium: Medium) -> String {
    String::from_utf8(drawing.render(medium, &Limits::new()).unwrap()).unwrap()
}

#[test]
fn thin_walls_get_their_outer_wall_back() {
    let maze = Maze::from_thin_walls(grid(&["...", "##.", "..."]));
    let drawing = Drawing::of_maze(&maze).path(&cells(&[(0, 0), (0, 1), (1, 1), (1, 0)]));
    assert_eq!(text(&drawing, Medium::Text), "#####\n#S**#\n###*#\n#E**#\n#####\n");
}

#[test]
fn a_walk_is_numbered() {
    let board = grid(&["...", "#..", "..."]);
    let drawing = Drawing::of_board(&board).path(&cells(&[(0, 0), (2, 1), (0, 2)]));
    assert_eq!(text(&drawing, Medium::Text), " 0 . 2\n # . .\n . 1 .\n");
    assert!(text(&drawing, Medium::Svg).contains("points=\"28,28 84,140 140,28\""));
}

#[test]
fn regions_and_heat_show_without_colour() {
    let maze = Maze::new(grid(&["..#."]));
    let labels = Table::new(maze.size(), vec![1, 1, 0, 2]);
    assert_eq!(text(&Drawing::of_maze(&maze).regions(&labels), Medium::Text), "11#2\n");
    let heat = Drawing::of_maze(&maze).heat(|cell| (cell.col < 2).then_some(cell.col.into()));
    assert_eq!(text(&heat, Medium::Text), "09#.\n");
}

#[test]
fn the_first_240_regions_have_colours_of_their_own() {
    let colours: std::collections::HashSet<_> = (1..=240).map(Colour::of_region).collect();
    assert_eq!(colours.len(), 240);
}

#[test]
fn a_drawing_past_the_memory_limit_is_refused() {
    let maze = Maze::new(gridways_core::internal::testing::random_grid(200, 200, 50, 1));
    for medium in [Medium::Text, Medium::Svg] {
        let refusal = Drawing::of_maze(&maze).render(medium, &Limits::new().memory_limit(9999));
        assert!(refusal.unwrap_err().code().is_limit());
    }
}

#[cfg(feature = "pictures")]
#[test]
fn pictures_show_walls_path_and_marks() {
    let maze = Maze::new(grid(&["...", "#.."]));
    let drawing = Drawing::of_maze(&maze).path(&cells(&[(0, 0), (0, 2)]));
    for medium in [Medium::Png, Medium::Gif] {
        let file = drawing.render(medium, &Limits::new()).unwrap();
        let picture = image::load_from_memory(&file).unwrap().into_rgb8();
        let seen = [(28, 28), (84, 28), (140, 28), (28, 84), (84, 84)]
            .map(|(x, y)| Colour(picture[(x, y)].0));
        assert_eq!(seen, [Colour::START, Colour::PATH, Colour::GOAL, Colour::WALL, Colour::FLOOR]);
    }
}

#[cfg(feature = "pictures")]
#[test]
fn a_solution_is_drawn_over_the_original() {
    let original = image::RgbImage::from_pixel(20, 9, image::Rgb([200, 250, 210]));
    let mut file = std::io::Cursor::new(Vec::new());
    original.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let maze = Maze::new(Grid::open(Size::new(9, 20)).unwrap());
    let drawing = Drawing::of_maze(&maze).over(file.get_ref()).path(&cells(&[(0, 0), (0, 19)]));
    let drawn = image::load_from_memory(&drawing.render(Medium::Png, &Limits::new()).unwrap());
    let drawn = drawn.unwrap().into_rgb8();
    assert_eq!(drawn.dimensions(), (20, 9));
    assert_eq!((drawn[(10, 0)].0, drawn[(10, 8)].0), (Colour::PATH.0, [200, 250, 210]));
}
