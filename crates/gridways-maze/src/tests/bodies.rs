use gridways_core::internal::testing::random_grid;
use gridways_core::internal::{Random, SizeExt};

use super::random_cell;
use crate::{self as maze, Body, Cell, Costs, Frame, Grid, Limits, Maze, Size, SolveOptions};

/// Each body with the offsets that it covers, straight from its definition.
fn bodies() -> Vec<(Body, Vec<(i32, i32)>)> {
    let offsets = |covers: &dyn Fn(i32, i32) -> bool| {
        let square = (-6..7).flat_map(|down| (-80..80).map(move |right| (down, right)));
        square.filter(|&(down, right)| covers(down, right)).collect()
    };
    let disc = |radius: f64| {
        (
            Body::radius(radius),
            offsets(&|down, right| f64::from(down * down + right * right).sqrt() <= radius),
        )
    };
    let block = |(rows, cols): (i32, i32)| {
        let body = Body::footprint(Size::new(rows as u32, cols as u32));
        (body, offsets(&|down, right| (0..rows).contains(&down) && (0..cols).contains(&right)))
    };
    let discs = [0.0, 0.9, 1.0, 2f64.sqrt(), 2.3, 5.0].map(disc);
    discs.into_iter().chain([(1, 1), (2, 2), (4, 1), (3, 6), (1, 70)].map(block)).collect()
}

#[test]
fn every_body_fits_where_it_covers_no_wall_through_any_edits() {
    let bodies = bodies();
    for seed in 0..24 {
        let (mut random, cols) = (Random::new(seed), [9, 63, 64, 65, 130, 200][seed as usize % 6]);
        let mut maze = Maze::new(random_grid(13, cols, 98 + seed % 3, seed));
        let mut closed = Vec::new();
        for round in 0..8 {
            for (body, offsets) in &bodies {
                let seen = &maze.for_body(*body).unwrap();
                for cell in maze.size().iter() {
                    let at = |&(down, right)| {
                        Cell::new(
                            cell.row.wrapping_add_signed(down),
                            cell.col.wrapping_add_signed(right),
                        )
                    };
                    assert_eq!(
                        seen.is_open(cell),
                        offsets.iter().map(at).all(|cell| maze.is_open(cell)),
                        "{body} at {cell}"
                    );
                }
            }
            closed.push(random_cell(&maze, &mut random));
            maze.set_open(closed[round], false).unwrap();
            maze.set_open(closed[round / 2], round % 2 == 1).unwrap();
        }
    }
}

#[test]
fn a_prepared_body_follows_costs_and_walls() {
    let (size, body, limits) = (Size::new(20, 20), Body::radius(1.0), Limits::new());
    let costs = Costs::from_fn(size, |cell| f64::from(1 + cell.row * cell.col % 5)).unwrap();
    let (mut maze, mut random) = (Maze::from_costs(costs).unwrap(), Random::new(1));
    maze.for_body(body).unwrap().prepare(&limits).unwrap().answer().unwrap();
    for round in 0..60 {
        maze.set_cost(random_cell(&maze, &mut random), f64::from(round % 7) / 2.0).unwrap();
        let options = SolveOptions::new().from((1, 1)).to(random_cell(&maze, &mut random));
        let cost = |maze: &Maze, index| {
            maze::solve(maze, &options.clone().index(index), &limits).unwrap().cost
        };
        let fresh = maze.clone().with_body(body).unwrap();
        assert_eq!(cost(&maze.for_body(body).unwrap(), round % 5 == 0), cost(&fresh, false));
    }
}

#[test]
fn a_tight_end_is_told_its_room() {
    let hall = Maze::new(Grid::from_fn(Size::new(9, 9), |cell| cell != Cell::new(5, 6)).unwrap());
    let hall = hall.with_frame(Frame::new(0.05, [0.0; 3]).unwrap()).unwrap();
    for (body, wanted) in [
        (Body::radius(3.0), "a radius of 3: the nearest wall is 2.2361 away"),
        (Body::radius_in_metres(0.15), "a radius of 0.15m: the nearest wall is 0.1118 m away"),
        (Body::radius(1e300), "the nearest wall is 2.2361 away"),
        (Body::footprint(Size::new(3, 3)), "a footprint of 3x3: there is room for 3x2"),
    ] {
        let options = SolveOptions::new().from((4, 4)).to((3, 3));
        let note = maze::solve(&hall.for_body(body).unwrap(), &options, &Limits::new())
            .unwrap()
            .note
            .unwrap();
        assert!(note.starts_with("the start 4,4 is too tight") && note.ends_with(wanted), "{note}");
    }
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(hall.for_body(Body::radius(radius)).is_err());
    }
}

#[test]
fn a_turned_frame_takes_metres_to_cells_and_back() {
    let frame = Frame::new(0.5, [1.0, 2.0, std::f64::consts::FRAC_PI_2]).unwrap();
    let maze = Maze::new(Grid::open(Size::new(2, 3)).unwrap()).with_frame(frame).unwrap();
    let options = SolveOptions::new().from((1, 0)).to((1, 2));
    let solution = maze::solve(&maze, &options, &Limits::new()).unwrap();
    assert_eq!(solution.metres, Some(1.0));
    assert_eq!(solution.path_xy.unwrap(), [[0.75, 2.25], [0.75, 2.75], [0.75, 3.25]]);
    assert_eq!(maze.cell_at([0.25, 3.25]), Ok(Cell::new(0, 2)));
    assert!(maze.cell_at([1.25, 2.25]).is_err() && maze.cell_at([f64::NAN, 2.0]).is_err());
}
