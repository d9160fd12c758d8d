mod doubts;

use std::io::Cursor;

use gridways_core::internal::GridExt;
use gridways_maze::internal::MazeExt;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgb, Rgba, RgbaImage};

use super::*;
use crate::draw::{Drawing, Medium};
use crate::maze::{self, GenerateOptions, ReachOptions};
use crate::{Cell, Grid, Size};

/// A maze with a gap at 0,1 and one at 14,19.
fn walls() -> Grid {
    let options = GenerateOptions::new().size(Size::new(15, 21));
    maze::generate(&options, &Limits::new()).unwrap().answer().unwrap().grid
}

fn painted(side: u32, is_wall: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(side, side, |x, y| Luma([if is_wall(y, x) { 0 } else { 255 }]))
}

fn pictured(grid: &Grid, scale: u32, margin: u32) -> GrayImage {
    let Size { rows, cols } = grid.size();
    GrayImage::from_fn(cols * scale + 2 * margin, rows * scale + 2 * margin, |x, y| {
        let cell = Cell::new(y.wrapping_sub(margin) / scale, x.wrapping_sub(margin) / scale);
        Luma([if grid.size().contains(cell) && !grid.is_open(cell) { 0 } else { 255 }])
    })
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn read_png(picture: impl Into<DynamicImage>) -> Maze {
    read(saved(picture, ImageFormat::Png), &MazeOptions::new()).unwrap()
}

fn is_solvable(maze: &Maze) -> bool {
    maze::reach(maze, &ReachOptions::new(), &Limits::new()).unwrap().answer().unwrap().reachable
}

#[track_caller]
fn assert_near(cell: Cell, (row, col): (u32, u32), within: u32) {
    assert!(cell.row.abs_diff(row).max(cell.col.abs_diff(col)) <= within, "{cell} for {row},{col}");
}

#[test]
fn every_format_and_palette_gives_the_same_maze() {
    let grey = pictured(&walls(), 1, 0);
    let inked = |wall: [u8; 4], floor: [u8; 4]| {
        RgbaImage::from_fn(21, 15, |x, y| Rgba(if grey[(x, y)][0] == 0 { wall } else { floor }))
    };
    let [black, white, clear] = [[0, 0, 0, 255], [255; 4], [0; 4]];
    let plain: String = grey.iter().map(|level| format!("{} ", level / 255)).collect();
    let mut files = vec![
        saved(grey.clone(), ImageFormat::Bmp),
        saved(grey.clone(), ImageFormat::Pnm),
        saved(inked(black, clear), ImageFormat::Gif),
        saved(DynamicImage::from(grey.clone()).into_luma16(), ImageFormat::Png),
        format!("P2\n# a comment\n21 15\n1\n{plain}").into(),
        format!("P2 21 15 255 {plain}").into(),
    ];
    let inks = [
        (black, white),
        (black, clear),
        (white, clear),
        ([0, 0, 200, 255], [255, 255, 150, 255]),
        ([255, 0, 0, 255], white),
        ([0x00, 0x72, 0xB2, 255], white),
        ([150, 150, 150, 255], white),
        (black, [90, 90, 90, 255]),
    ];
    files.extend(inks.map(|(wall, floor)| saved(inked(wall, floor), ImageFormat::Png)));
    for depth in [1, 2, 4, 8] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 21, 15);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::from_u8(depth).unwrap());
        encoder.set_palette(&[0; 6]);
        encoder.set_trns(&[255, 0]);
        let pack = |levels: &[u8]| {
            levels.iter().zip(1..).map(|(l, at)| (l / 255) << (8 - at * depth)).sum()
        };
        let rows = grey.chunks(21).flat_map(|row| row.chunks(8 / usize::from(depth)).map(pack));
        encoder.write_header().unwrap().write_image_data(&rows.collect::<Vec<u8>>()).unwrap();
        files.push(file);
    }
    for (number, file) in files.iter().enumerate() {
        let maze = read(file, &MazeOptions::new()).unwrap();
        assert_eq!(maze.grid(), &walls(), "file {number}");
        assert_eq!((maze.start(), maze.goals()), (Cell::new(0, 1), &[Cell::new(14, 19)][..]));
    }
    let swapped = read(saved(inked(white, black), ImageFormat::Png), &MazeOptions::new().wall(1));
    assert_eq!(swapped.unwrap().grid(), &walls());
}

#[test]
fn a_margin_is_no_way_around_however_the_picture_was_treated() {
    let mut blocked = walls();
    blocked.set(Cell::new(13, 19), false);
    for (grid, solvable) in [(walls(), true), (blocked, false)] {
        let clean = pictured(&grid, 8, 20);
        let mut captioned = clean.clone();
        for (x, y) in (0..600).map(|at| (40 + at % 100, 147 + at / 100)).filter(|at| at.0 % 9 < 6) {
            captioned[(x, y)] = Luma([0]);
        }
        (captioned[(2, 2)], captioned[(100, 19)]) = (Luma([0]), Luma([0]));
        let tilted = GrayImage::from_fn(208, 160, |x, y| {
            let from = ((x + y / 30).wrapping_sub(2), (y + 3).wrapping_sub(x / 30));
            clean.get_pixel_checked(from.0, from.1).copied().unwrap_or(Luma([255]))
        });
        let blurred = imageops::resize(
            &imageops::resize(&clean, 91, 70, FilterType::Triangle),
            208,
            160,
            FilterType::Lanczos3,
        );
        let cropped = imageops::crop_imm(&clean, 0, 0, 188, 140).to_image();
        for (number, picture) in
            [clean, captioned, tilted, blurred, cropped].into_iter().enumerate()
        {
            for format in [ImageFormat::Png, ImageFormat::Jpeg] {
                let maze = read(saved(picture.clone(), format), &MazeOptions::new()).unwrap();
                assert!(!maze.is_open(Cell::new(80, 5)), "picture {number}");
                assert_near(maze.start(), (20, 32), 4);
                assert_near(maze.goals()[0], (139, 176), 4);
                assert_eq!(is_solvable(&maze), solvable, "picture {number}");
            }
        }
    }
}

#[test]
fn a_thin_margin_is_closed_exactly() {
    let maze = read_png(pictured(&walls(), 1, 1));
    let inner = |cell: Cell| Cell::new(cell.row.wrapping_sub(1), cell.col.wrapping_sub(1));
    let walls = walls();
    assert_eq!(
        maze.grid(),
        &Grid::from_fn(maze.size(), |cell| walls.is_open(inner(cell))).unwrap()
    );
    assert_eq!((maze.start(), maze.goals()), (Cell::new(1, 2), &[Cell::new(15, 20)][..]));
}

#[test]
fn a_round_or_jagged_wall_has_its_doors_found() {
    let round = |row: u32, col: u32| (f64::from(row) - 60.0).hypot(f64::from(col) - 60.0);
    let jagged = |row: u32, col: u32| {
        f64::from(row.abs_diff(60).max(col.abs_diff(60) + (row % 10).abs_diff(5)))
    };
    for distance in [&round as &dyn Fn(u32, u32) -> f64, &jagged] {
        let maze = read_png(painted(121, |row, col| {
            let is_outer = (47.0..50.0).contains(&distance(row, col)) && col.abs_diff(60) > 4;
            is_outer || row == 60 && distance(row, col) < 50.0
        }));
        assert_near(maze.start(), (11, 60), 3);
        assert_near(maze.goals()[0], (109, 60), 3);
        assert!(!is_solvable(&maze));
    }
}

#[test]
fn doors_on_the_sides_are_entered_from_the_left() {
    let is_door = |row, col| [(7, 0), (1, 8)].contains(&(row, col));
    let maze =
        read_png(painted(9, |row, col| (row % 8 == 0 || col % 8 == 0) && !is_door(row, col)));
    assert_eq!((maze.start(), maze.goals()), (Cell::new(7, 0), &[Cell::new(1, 8)][..]));
}

#[test]
fn three_doors_close_the_margin_but_are_no_ends() {
    let mut grid = walls();
    grid.set(Cell::new(7, 0), true);
    let file = saved(pictured(&grid, 3, 5), ImageFormat::Png);
    let maze = read(&file, &MazeOptions::new()).unwrap();
    assert!(maze.goals().is_empty() && !maze.is_open(Cell::new(0, 0)));
    assert!(
        read(&file, &MazeOptions::new().format(MazeFormat::Pixels))
            .unwrap()
            .is_open(Cell::new(0, 0))
    );
}

#[test]
fn open_ground_with_obstacles_is_read_as_it_is() {
    let noise = gridways_core::internal::testing::random_grid(40, 40, 59, 3);
    let shapes: [&dyn Fn(u32, u32) -> bool; 6] = [
        &|_, _| false,
        &|_, _| true,
        &|row, col| row / 10 == col / 10 && [1, 2].contains(&(row / 10)),
        &|row, col| row == 20 && (5..35).contains(&col) || col == 20 && (5..35).contains(&row),
        &|row, col| row.abs_diff(20).max(col.abs_diff(20)) == 12 && row != 8,
        &|row, col| !noise.is_open(Cell::new(row, col)),
    ];
    for (number, is_wall) in shapes.into_iter().enumerate() {
        let maze = read_png(painted(40, is_wall));
        let wanted = Grid::from_fn(maze.size(), |cell| !is_wall(cell.row, cell.col)).unwrap();
        assert!(maze.grid() == &wanted && maze.goals().is_empty(), "shape {number}");
    }
}

#[test]
fn a_gap_in_a_spike_is_not_two_doors() {
    let rows = [
        "#####################....#............#",
        "#..............#.....#",
        &format!("#......#{}#....#", ".".repeat(114)),
        "###.####............#",
        "#......#......#.....#",
        "#.............#.....#",
        "#####################",
        "",
    ];
    let level = |x: u32, y: u32| match rows[y as usize].as_bytes().get(x as usize) {
        Some(b'#') => Luma([0]),
        _ => Luma([255]),
    };
    let maze = read_png(GrayImage::from_fn(128, 8, level));
    assert!(maze.goals().iter().all(|&goal| goal != maze.start() && maze.is_open(goal)));
}

#[test]
fn coloured_marks_are_floor() {
    let mut picture = DynamicImage::from(pictured(&walls(), 1, 0)).into_rgb8();
    (picture[(1, 0)], picture[(1, 1)], picture[(19, 14)]) =
        (Rgb([0, 128, 0]), Rgb([0, 0, 255]), Rgb([255, 0, 0]));
    assert_eq!(read_png(picture).grid(), &walls());
}

#[test]
fn a_photograph_is_read_and_drawn_over_as_a_viewer_shows_it() {
    let upright = pictured(&walls(), 8, 0);
    let (stored, mut file) = (imageops::rotate270(&upright), Vec::new());
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    let turn_right = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.write_image(&stored, 120, 168, image::ExtendedColorType::L8).unwrap();
    let maze = read(&file, &MazeOptions::new()).unwrap();
    assert_eq!(maze.grid(), read_png(upright).grid());
    let drawn = Drawing::of_maze(&maze).over(&file).render(Medium::Png, &Limits::new()).unwrap();
    assert_eq!(read(drawn, &MazeOptions::new()).unwrap().grid(), maze.grid());
}

#[test]
fn a_damaged_or_huge_picture_is_refused() {
    let picture = || DynamicImage::from(pictured(&walls(), 8, 0)).into_rgb8();
    let formats =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm];
    let paletted =
        Drawing::of_maze(&Maze::new(walls())).render(Medium::Png, &Limits::new()).unwrap();
    for file in formats.map(|format| saved(picture(), format)).into_iter().chain([paletted]) {
        let cut = shown(read(&file[..file.len() * 3 / 4], &MazeOptions::new()));
        assert!(cut.contains("cut off"), "{cut:.80}");
        let refusal = read_maze(&file, &MazeOptions::new(), &Limits::new().memory_limit(10_000));
        assert!(refusal.unwrap_err().code().is_limit());
    }
    check_each(
        &MazeOptions::new(),
        &[("P5 99999 99999 255 x", "!2^31"), ("RIFF....WEBPVP8 ", "!save it as PNG")],
    );
    check_each(&MazeOptions::new().costs(true), &[("P2 1 1 9 5", "!not costs")]);
}

#[test]
fn data_after_the_end_of_a_picture_is_no_damage() {
    let jpeg = saved(pictured(&walls(), 8, 0), ImageFormat::Jpeg);
    let with_video = [&jpeg[..], b"motion \xFF\xDA photo"].concat();
    assert_eq!(
        shown(read(with_video, &MazeOptions::new())),
        shown(read(jpeg, &MazeOptions::new()))
    );
    check_each(&MazeOptions::new(), &[("P2 2 1 9\n# pixels\n9 0 # end\n", "S#")]);
}

#[test]
fn an_end_painted_in_the_margin_stands_for_the_gap_beside_it() {
    let mut picture = DynamicImage::from(pictured(&walls(), 4, 8)).into_rgb8();
    picture[(86, 72)] = Rgb([20, 160, 40]);
    let options = MazeOptions::new().start_mark("green");
    let maze = read(saved(picture, ImageFormat::Png), &options).unwrap();
    assert_near(maze.start(), (67, 86), 1);
    assert_near(maze.goals()[0], (8, 14), 1);
}

#[test]
fn a_small_goal_beside_a_large_one_is_kept_and_a_speck_is_not() {
    let mut picture = DynamicImage::from(pictured(&walls(), 12, 0)).into_rgb8();
    // Squares at the top left corners of three rooms.
    for (top, left, side) in [(36, 36, 10), (60, 108, 4), (108, 60, 2)] {
        let square = (0..side * side).map(|at| (left + at % side, top + at / side));
        square.for_each(|pixel| picture[pixel] = Rgb([220, 30, 30]));
    }
    let maze =
        read(saved(picture, ImageFormat::Png), &MazeOptions::new().goal_mark("red")).unwrap();
    assert_eq!(maze.goals().len(), 2);
    assert_near(maze.goals()[1], (61, 109), 1);
}
