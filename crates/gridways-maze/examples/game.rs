//! A game's use of the library: units cross terrain that changes, and search a little each frame.

use gridways_maze::{
    self as maze, Cell, Costs, CutCorners, DistancesOptions, Error, Limits, Maze, Moves, Planner,
    Size, SolveOptions, Status,
};

/// All units together expand this many nodes a frame.
const NODES_A_FRAME: u64 = 600;
const BRIDGE: Cell = Cell::new(20, 32);
const CASTLE: Cell = Cell::new(24, 60);

struct Unit {
    name: &'static str,
    place: Cell,
    planner: Planner,
    path: Vec<Cell>,
    is_planning: bool,
}

/// Grass, a swamp, and a river with a ford at the top and a bridge.
fn terrain(cell: Cell) -> f64 {
    match (cell.row, cell.col) {
        (0..3, 32) => 5.0,
        (_, 32) if cell != BRIDGE => 0.0,
        (10..30, 12..24) => 2.5,
        _ => 1.0,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let costs = Costs::from_fn(Size::new(48, 64), terrain)?;
    let mut map = Maze::from_costs(costs)?.with_moves(Moves::Eight(CutCorners::Never))?;
    let mut units = [("scout", (40, 2)), ("archer", (5, 5))].map(|(name, place)| {
        let mut planner = Planner::new(&SolveOptions::new());
        planner.start(place, CASTLE);
        Unit { name, place: place.into(), planner, path: Vec::new(), is_planning: true }
    });

    for frame in 0..100 {
        if frame == 2 {
            // The bridge falls. Searches that had come near it start over by themselves.
            map.set_open(BRIDGE, false)?;
        }
        let share = NODES_A_FRAME / units.len() as u64;
        for unit in units.iter_mut().filter(|unit| unit.is_planning) {
            plan(unit, &map, share, frame)?;
        }
    }

    let one_turn = DistancesOptions::new().from(units[0].place).max_cost(6.0);
    let range = maze::cells_within(&map, &one_turn, &Limits::new())?.answer()?;
    println!("with 6 movement points the {} reaches {} cells", units[0].name, range.len());
    Ok(())
}

fn plan(unit: &mut Unit, map: &Maze, nodes: u64, frame: u32) -> Result<(), Error> {
    let solution = unit.planner.advance(map, nodes, &Limits::new(), &mut unit.path)?;
    match (solution.status, solution.cost) {
        // `unit.path` leads towards the castle already, and the search goes on next frame.
        (Status::Stopped(_), _) => return Ok(()),
        (Status::Found, Some(cost)) => {
            println!("frame {frame}: the {} has a path that costs {cost:.1}", unit.name);
        }
        _ => println!("frame {frame}: the {} has no way through", unit.name),
    }
    unit.is_planning = false;
    Ok(())
}
