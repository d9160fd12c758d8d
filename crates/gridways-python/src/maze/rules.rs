//! The rules of a maze that its text cannot hold, as plain data for a pickle.

use gridways::api::{Args, Value, WALKER};
use gridways::maze::{self, Costs, Exits, Frame, Link, Walker};
use gridways::{Cell, Error};
use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_maze::internal::{CostsExt, MazeExt, Projection};

use super::kept::{Pair, pair};
use super::pickle::Setting;

/// The ends, the cost, and whether it is one-way.
pub(super) type PlainLink = (Pair, Pair, f64, bool);

/// A cell's width and height, the origin with its yaw, and the metres in a unit.
type PlainFrame = ((f64, f64), (f64, f64, f64), Option<f64>);

/// The exits, the heights, and the costs between thin walls, each as little-endian numbers.
type Tables = (Option<Vec<u8>>, Option<Vec<u8>>, Option<Vec<u8>>);

/// The options of the shape and the walker, the marked starts, the links, each kind of key's cells and
/// doors, the tables, the frame, and the projection.
pub(super) type Rules = (
    Vec<Setting>,
    Vec<Pair>,
    Vec<PlainLink>,
    Vec<(Vec<Pair>, Vec<Pair>)>,
    Tables,
    Option<PlainFrame>,
    Option<(Vec<u16>, Vec<f64>, String)>,
);

pub(super) fn plain_link(link: Link) -> PlainLink {
    (pair(link.from), pair(link.to), link.cost, link.is_one_way)
}

/// The options for the shape and the walker.
pub(super) fn settings(maze: &maze::Maze) -> impl Iterator<Item = Setting> {
    let all = maze.shape_settings().into_iter().chain(maze.walker().settings());
    all.map(|(name, value)| (name.into(), value))
}

pub(super) fn save(maze: &maze::Maze) -> Rules {
    let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
    let cost = |cell| maze.stored_cost(cell).unwrap_or(f64::NAN).to_le_bytes();
    let has_thin_costs = maze.has_costs() && maze.thin_walls_as_rule().is_some();
    let tables = (
        maze.exits().map(|all| all.iter().flat_map(|exits| exits.0.to_le_bytes()).collect()),
        maze.heights().map(|all| all.iter().flat_map(|height| height.to_le_bytes()).collect()),
        has_thin_costs.then(|| maze.size().iter().flat_map(cost).collect()),
    );
    let step_cost = has_thin_costs.then(|| ("step-cost".into(), maze.step_cost().to_string()));
    (
        settings(maze).chain(step_cost).collect(),
        pairs(maze.starts()),
        maze.links().map(plain_link).collect(),
        maze.keys().iter().map(|key| (pairs(&key.cells), pairs(&key.doors))).collect(),
        tables,
        maze.frame().map(|it| (it.cell_size().into(), it.origin().into(), it.unit())),
        maze.projection().cloned().map(|it| (it.keys, it.numbers, it.text)),
    )
}

pub(super) fn load(mut maze: maze::Maze, rules: Rules) -> Result<maze::Maze, Error> {
    let (settings, starts, links, keys, (exits, heights, costs), frame, projection) = rules;
    let cells = |pairs: Vec<Pair>| Vec::from_iter(pairs.into_iter().map(Cell::from));
    let floats = |bytes: Vec<u8>| {
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes))
    };
    if let Some((sides, origin, unit)) = frame {
        maze =
            maze.with_frame(Frame::with_cell_size(sides.into(), origin.into())?.with_unit(unit))?;
    }
    if let Some(costs) = costs.map(floats).filter(|costs| costs.len() == maze.size().cells()) {
        let costs = Costs::from_values_keeping_zeros(maze.size(), costs)?;
        maze = maze.with_costs(costs)?;
    }
    if let Some(bytes) = exits {
        maze = maze.with_exits(
            bytes.as_chunks().0.iter().map(|&it| Exits(u16::from_le_bytes(it))).collect(),
        )?;
    }
    let link = |(from, to, cost, is_one_way): PlainLink| {
        Link::new(from, to).cost(cost).one_way(is_one_way)
    };
    maze = heights.map(floats).into_iter().try_fold(maze, maze::Maze::with_heights)?;
    maze = maze
        .with_starts(cells(starts))?
        .with_links(&Vec::from_iter(links.into_iter().map(link)))?;
    for (places, doors) in keys {
        maze = maze.with_key(&cells(places), &cells(doors))?;
    }
    let mut walker = Args::new();
    for (name, value) in settings {
        let damaged = || Error::unreadable("this pickle is damaged; build the maze again");
        maze = match name.as_str() {
            "hex" => maze.with_hex(value.parse()?)?,
            "wrap" => maze.with_wrap(value.parse()?)?,
            "slope" => maze.with_slope(value.parse()?)?,
            "step-cost" => maze.with_step_cost(value.parse()?)?,
            "max-climb" => maze.with_max_climb(value.parse().map_err(|_| damaged())?)?,
            "max-drop" => maze.with_max_drop(value.parse().map_err(|_| damaged())?)?,
            _ => {
                let spec = WALKER.group.specs.iter().find(|spec| spec.name == name);
                walker.push(spec.ok_or_else(damaged)?, Value::Text(value))?;
                maze
            }
        };
    }
    let projection = projection.map(|(keys, numbers, text)| Projection { keys, numbers, text });
    Ok(maze.with_walker(WALKER.take(Walker::new(), &mut walker)?)?.with_projection(projection))
}
