//! Pictures with more than one reading are refused, and each reading's options give that reading.

use image::RgbImage;

use super::*;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [220, 0, 0];
const GREEN: [u8; 3] = [0, 170, 0];
const SCALE: u32 = 8;
const MARGIN: u32 = 16;

/// [`walls`] with a margin, and these colours for the outer wall, the inner walls and the floor.
fn coloured([outer, inner, floor]: [[u8; 3]; 3]) -> RgbImage {
    let grey = pictured(&walls(), SCALE, MARGIN);
    let is_inner = |at: u32, side: u32| (MARGIN + SCALE..side - MARGIN - SCALE).contains(&at);
    RgbImage::from_fn(grey.width(), grey.height(), |x, y| match grey[(x, y)][0] {
        0 if is_inner(x, grey.width()) && is_inner(y, grey.height()) => Rgb(inner),
        0 => Rgb(outer),
        _ => Rgb(floor),
    })
}

fn middle(cell: impl Into<Cell>) -> Cell {
    let Cell { row, col } = cell.into();
    Cell::new(MARGIN + row * SCALE + SCALE / 2, MARGIN + col * SCALE + SCALE / 2)
}

fn fill(picture: &mut RgbImage, cell: impl Into<Cell>, colour: [u8; 3]) {
    let Cell { row, col } = middle(cell);
    let square = RgbImage::from_pixel(SCALE, SCALE, Rgb(colour));
    imageops::replace(picture, &square, (col - SCALE / 2).into(), (row - SCALE / 2).into());
}

fn png_and_jpeg(picture: &RgbImage) -> [Vec<u8>; 2] {
    [ImageFormat::Png, ImageFormat::Jpeg].map(|format| saved(picture.clone(), format))
}

/// The maze that the refusal of `file` leads to, under the reading that contains `meaning`.
#[track_caller]
fn follow(file: &[u8], options: MazeOptions, meaning: &str) -> Maze {
    let ask = |maze| maze::reach(&maze, &ReachOptions::new(), &Limits::new());
    let refusal = read(file, &options).and_then(ask).map(drop).unwrap_err();
    let reading = refusal.readings().iter().find(|it| it.meaning().contains(meaning));
    let hints = reading.unwrap_or_else(|| panic!("no '{meaning}' in: {refusal}")).hints();
    let set = |options: MazeOptions, hint: &crate::Hint| {
        options.set(hint.option(), hint.value().unwrap()).unwrap()
    };
    read(file, &hints.fold(options, set)).unwrap()
}

/// The cells of the pictured maze, each read at its middle pixel.
fn cells_of(maze: &Maze) -> Grid {
    Grid::from_fn(walls().size(), |cell| maze.is_open(middle(cell))).unwrap()
}

#[test]
fn inner_walls_of_a_third_tone_are_refused_and_then_read_either_way() {
    let frame = Grid::from_fn(walls().size(), |cell| {
        walls().is_open(cell) || cell.row % 14 != 0 && cell.col % 20 != 0
    });
    for inner in [[180; 3], [210; 3], RED, [250, 210, 0], [255, 192, 203]] {
        for file in png_and_jpeg(&coloured([BLACK, inner, WHITE])) {
            let maze = follow(&file, MazeOptions::new(), "wall");
            assert_eq!(cells_of(&maze), walls(), "{inner:?}");
        }
    }
    let file = saved(coloured([BLACK, [180; 3], WHITE]), ImageFormat::Png);
    assert_eq!(Ok(cells_of(&follow(&file, MazeOptions::new(), "floor"))), frame);
}

#[test]
fn a_faint_wall_on_a_clean_floor_is_not_taken_for_noise() {
    let file = saved(coloured([BLACK, [234; 3], WHITE]), ImageFormat::Png);
    assert_eq!(cells_of(&follow(&file, MazeOptions::new(), "wall")), walls());
}

#[test]
fn a_drawn_path_is_floor_once_that_is_said() {
    let maze = Maze::new(walls());
    let options = maze::SolveOptions::new().from((0, 1)).to((14, 19));
    let mut picture = coloured([BLACK, BLACK, WHITE]);
    for cell in maze::solve(&maze, &options, &Limits::new()).unwrap().path.unwrap() {
        fill(&mut picture, cell, RED);
    }
    for file in png_and_jpeg(&picture) {
        assert_eq!(cells_of(&follow(&file, MazeOptions::new(), "floor")), walls());
    }
}

#[test]
fn one_grey_cell_may_be_a_wall() {
    let mut picture = coloured([BLACK, BLACK, WHITE]);
    fill(&mut picture, (13, 19), [170; 3]);
    let file = saved(picture, ImageFormat::Png);
    assert!(!is_solvable(&follow(&file, MazeOptions::new(), "wall")));
    assert!(is_solvable(&follow(&file, MazeOptions::new(), "floor")));
}

#[test]
fn light_walls_are_refused_until_a_tone_or_a_colour_is_named() {
    for light in [WHITE, [40, 40, 255]] {
        let picture = coloured([light, light, BLACK]);
        let cropped = imageops::crop_imm(&picture, MARGIN, MARGIN, 21 * SCALE, 15 * SCALE);
        let maze =
            follow(&saved(cropped.to_image(), ImageFormat::Png), MazeOptions::new(), "light");
        assert!(is_solvable(&maze));
        for file in png_and_jpeg(&picture) {
            assert_eq!(cells_of(&follow(&file, MazeOptions::new(), "light")), walls());
            let wall = if light == WHITE { "White" } else { "#2828FF" };
            for (option, name) in [("wall", wall), ("open", "black"), ("open", "0")] {
                let maze = read(&file, &MazeOptions::new().set(option, name).unwrap());
                assert_eq!(cells_of(&maze.unwrap()), walls(), "{option} {name}");
            }
        }
    }
}

/// Small mazes, each with its name: closed, and with one, two and three doors.
fn small_mazes() -> impl Iterator<Item = (String, usize, Grid)> {
    let sizes = [(5, 5), (5, 9), (7, 7), (9, 9), (11, 7), (13, 13)];
    sizes.into_iter().flat_map(|(rows, cols)| {
        (0..24).map(move |case| {
            let (seed, doors) = (case / 4, case as usize % 4);
            let options = GenerateOptions::new().size(Size::new(rows, cols)).seed(seed);
            let mut grid = maze::generate(&options, &Limits::new()).unwrap().answer().unwrap().grid;
            for (index, door) in [(0, 1), (rows - 1, cols - 2), (3, 0)].into_iter().enumerate() {
                grid.set(door.into(), index < doors && (index < 2 || rows > 5));
            }
            (format!("{rows}x{cols}, seed {seed}, {doors} doors"), doors, grid)
        })
    })
}

#[test]
fn light_walls_are_refused_however_small_the_maze() {
    let mut misread = Vec::new();
    for (name, _, grid) in small_mazes() {
        for (scale, margin) in [(1, 0), (1, 1), (1, 4), (6, 0), (6, 6), (6, 20)] {
            let mut picture = pictured(&grid, scale, margin);
            imageops::invert(&mut picture);
            let maze = read(saved(picture, ImageFormat::Png), &MazeOptions::new());
            if !shown(maze).contains("if the walls are light, pass --wall 1") {
                misread.push(format!("{name}, scale {scale}, margin {margin}"));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn dark_walls_with_two_doors_are_read_however_small_the_maze() {
    for (name, _, grid) in small_mazes().filter(|&(_, doors, _)| doors == 2) {
        for (scale, margin) in [(1, 0), (1, 1), (1, 4), (6, 0), (6, 6), (6, 20)] {
            let file = saved(pictured(&grid, scale, margin), ImageFormat::Png);
            let is_solved = read(file, &MazeOptions::new()).map(|maze| is_solvable(&maze));
            assert_eq!(is_solved, Ok(true), "{name}, scale {scale}, margin {margin}");
        }
    }
}

#[test]
fn one_message_settles_light_walls_and_the_doubts_that_follow() {
    let solving = || MazeOptions::new().for_ends(None, &[]);
    let mut picture = coloured([WHITE, WHITE, BLACK]);
    fill(&mut picture, (7, 7), GREEN);
    fill(&mut picture, (3, 15), RED);
    let file = saved(picture.clone(), ImageFormat::Png);
    let maze = follow(&file, solving(), "light and green is the start");
    assert_eq!(cells_of(&maze), walls());
    assert_near(maze.start(), (middle((7, 7)).row, middle((7, 7)).col), 2);

    let path = [(13, 19), (14, 19), (1, 1), (0, 1), (1, 3), (3, 1), (3, 3), (5, 5)];
    let mut drawn = coloured([WHITE, WHITE, BLACK]);
    path.into_iter().chain([(7, 7), (9, 9)]).for_each(|cell| fill(&mut drawn, cell, RED));
    let maze = follow(&saved(drawn, ImageFormat::Png), solving(), "light and red is floor");
    assert!(cells_of(&maze) == walls() && is_solvable(&maze));
}

#[test]
fn two_dark_ends_are_refused_but_one_is_not() {
    let file = saved(coloured([BLACK, BLACK, WHITE]), ImageFormat::Png);
    let ends = |from, to| MazeOptions::new().for_ends(Some(middle(from)), &[middle(to)]);
    assert_eq!(cells_of(&follow(&file, ends((2, 2), (4, 4)), "dark")), walls());
    assert_eq!(cells_of(&read(&file, &ends((1, 1), (4, 4))).unwrap()), walls());
}

#[test]
fn a_frame_round_the_page_is_not_the_outer_wall() {
    for inset in [0, 4] {
        let mut picture = coloured([BLACK, BLACK, WHITE]);
        let (width, height) = picture.dimensions();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if x.min(y).min(width - 1 - x).min(height - 1 - y) / 2 == inset / 2 {
                *pixel = Rgb(BLACK);
            }
        }
        let (file, margin) = (saved(picture, ImageFormat::Png), Cell::new(10, 10));
        let framed = follow(&file, MazeOptions::new(), "frame");
        assert!(is_solvable(&framed) && !framed.is_open(margin));
        assert!(follow(&file, MazeOptions::new(), "between").is_open(margin));
    }
}

#[test]
fn marks_away_from_the_gaps_may_be_the_ends() {
    let mut picture = coloured([BLACK, BLACK, WHITE]);
    fill(&mut picture, (7, 7), GREEN);
    fill(&mut picture, (3, 15), RED);
    for file in png_and_jpeg(&picture) {
        assert_eq!(cells_of(&read(&file, &MazeOptions::new()).unwrap()), walls());
        let maze = follow(&file, MazeOptions::new(), "green is the start");
        assert_near(maze.start(), (middle((7, 7)).row, middle((7, 7)).col), 2);
        assert_near(maze.goals()[0], (middle((3, 15)).row, middle((3, 15)).col), 2);
        assert!(is_solvable(&maze));
    }
}

#[test]
fn our_own_drawings_are_read_back_whatever_is_drawn_on_the_floor() {
    let maze = Maze::new(walls());
    let options = maze::SolveOptions::new().from((1, 1)).to((13, 19));
    let path = maze::solve(&maze, &options, &Limits::new()).unwrap().path.unwrap();
    let plain = || Drawing::of_maze(&maze);
    let read_back = |drawing: Drawing<'_>, medium| {
        read(drawing.render(medium, &Limits::new()).unwrap(), &MazeOptions::new()).unwrap()
    };
    let wanted = read_back(plain(), Medium::Png);
    for medium in [Medium::Png, Medium::Gif] {
        for drawing in [plain().path(&path), plain().heat(|cell| Some(cell.col.into()))] {
            assert_eq!(read_back(drawing, medium).grid(), wanted.grid());
        }
    }
    let file = saved(pictured(&walls(), 1, 0), ImageFormat::Png);
    assert_eq!(read_back(plain().over(&file).path(&path), Medium::Png).grid(), &walls());
}

#[test]
fn a_walled_in_maze_does_not_start_in_its_margin() {
    let mut picture = coloured([BLACK, BLACK, WHITE]);
    [(0, 1), (14, 19)].into_iter().for_each(|gap| fill(&mut picture, gap, BLACK));
    let options = ReachOptions::new().to(middle((1, 1)));
    let refusal = maze::reach(&read_png(picture), &options, &Limits::new()).unwrap_err();
    assert!(refusal.to_string().contains("no start"), "{refusal}");
}

#[test]
fn options_that_cannot_apply_are_refused() {
    for (options, cause) in [
        (&[("wall", "red")][..], "!no pixel is 'red'"),
        (&[("wall", "7")], "!is not a colour"),
        (&[("wall", "1"), ("open", "1")], "!give either"),
        (&[("open", "other"), ("threshold", "9")], "!give only one"),
    ] {
        let set = |options: MazeOptions, &(name, value)| options.set(name, value).unwrap();
        check_each(&options.iter().fold(MazeOptions::new(), set), &[("P1 2 1 0 1", cause)]);
    }
}
