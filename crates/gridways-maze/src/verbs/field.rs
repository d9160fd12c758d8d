//! Runs the algorithm that `plan` picks for a distance field.

use foldhash::fast::FixedState;
use gridways_core::Cell;
use gridways_core::internal::{Halt, SizeExt};

use crate::cache::{Context, Scratch};
use crate::graph::{CostRange, Graph, Terrain, with_graph};
use crate::model::CostsExt;
use crate::search::arrivals::Arrivals;
use crate::search::astar::{self, Field, Sources};
use crate::search::{tiled_field, uniform_field};
use crate::strategy::plan::{FieldStrategy, plan_field};

/// A field's question, which has been checked.
pub(super) struct Question<'a> {
    /// Positions on the grid at which a path may begin.
    pub(super) starts: Vec<Cell>,
    pub(super) is_reversed: bool,
    pub(super) max_cost: Option<f64>,
    /// The bits of a float for each cell of the map.
    pub(super) initial: Option<&'a [u64]>,
}

/// The field over the map's own cells. If the walker has states, it has no arrivals.
pub(super) fn whole(
    context: Context,
    scratch: &mut Scratch,
    question: &Question,
) -> Result<Field, Halt> {
    let (Context { map, budget, .. }, grid) = (context, context.map.grid.size());
    budget.check()?;
    let by_dijkstra = || {
        with_terrain(context, question, |terrain, sources| {
            with_graph!(terrain, |graph| astar::field(
                if question.is_reversed { graph.reversed() } else { graph },
                sources,
                budget
            ))
        })
    };
    // The uniform field counts steps on the grid, which must be divided by the maze's scale.
    // The costs of the others are already divided by it.
    let (field, scale) =
        match plan_field(map, question.max_cost.is_none() && question.initial.is_none()) {
            FieldStrategy::Uniform => (
                uniform_field::distances(
                    context.padded_grid()?,
                    grid,
                    map.moves,
                    &question.starts,
                    budget,
                )?,
                map.scale(),
            ),
            FieldStrategy::Tiles => {
                let field =
                    tiled_field::field(map, &question.starts, question.is_reversed, budget)?;
                (field.map_or_else(by_dijkstra, Ok)?, 1)
            }
            FieldStrategy::Dijkstra => (by_dijkstra()?, 1),
            FieldStrategy::States => {
                let mut costs = vec![f64::INFINITY; grid.cells()];
                each_node(context, scratch, question, &mut |_, cell, cost, _| {
                    costs[grid.index(cell)] = cost.min(costs[grid.index(cell)])
                })?;
                (Field { costs, arrivals: Arrivals::default() }, 1)
            }
        };
    if map.scale() == 1 {
        return Ok(field);
    }
    let places = map.size().iter().map(|cell| grid.index(map.to_grid(cell)));
    let (costs, directions) = places
        .map(|place| (field.costs[place] / f64::from(scale), field.arrivals.directions[place]))
        .unzip();
    Ok(Field { costs, arrivals: Arrivals::of_directions(directions) })
}

/// One `item` for each cell within reach: from the cell, its cost, and the cell before it.
pub(super) fn sparse<T>(
    context: Context,
    scratch: &mut Scratch,
    question: &Question,
    item: impl Fn(Cell, f64, Option<Cell>) -> T,
) -> Result<Vec<T>, Halt> {
    let (map, mut items) = (context.map, Vec::new());
    if map.has_states() {
        let (mut cells, mut costs) =
            (Vec::new(), std::collections::HashMap::with_hasher(FixedState::default()));
        each_node(context, scratch, question, &mut |_, cell, cost, _| {
            let least = costs.entry(cell).or_insert_with(|| {
                cells.push(cell);
                cost
            });
            *least = cost.min(*least);
        })?;
        return Ok(cells.into_iter().map(|cell| item(cell, costs[&cell], None)).collect());
    }
    let scale = map.scale();
    each_node(context, scratch, question, &mut |count, place, cost, before| {
        items.reserve_exact(count - items.len());
        if (place.row | place.col) & (scale - 1) == 0 {
            // With thin walls, the position before a cell is halfway to the next cell.
            let beyond = |half: Cell| Cell::new(half.row - place.row / 2, half.col - place.col / 2);
            items.push(item(
                map.to_map(place),
                cost,
                if scale == 1 { before } else { before.map(beyond) },
            ));
        }
    })?;
    Ok(items)
}

/// See [`astar::sparse_field`].
fn each_node(
    context: Context,
    scratch: &mut Scratch,
    question: &Question,
    each: &mut impl FnMut(usize, Cell, f64, Option<Cell>),
) -> Result<(), Halt> {
    let scratch = &mut scratch.searches.astar;
    with_terrain(context, question, |terrain, sources| {
        with_graph!(terrain, |graph| {
            astar::sparse_field(
                if question.is_reversed { graph.reversed() } else { graph },
                sources,
                scratch,
                context.budget,
                each,
            )
        })
    })
}

#[inline]
fn with_terrain<T>(
    context: Context,
    question: &Question,
    run: impl FnOnce(Terrain, Sources) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let Context { map, budget, .. } = context;
    budget.check()?;
    let (mut terrain, mut initial, mut floats) = (context.terrain()?, Vec::new(), None);
    if let Some(values) = question.initial {
        budget.require(25 * terrain.size.cells() as u64, "a field from starting values")?;
        initial.resize(terrain.size.cells(), f64::INFINITY);
        for (cell, &bits) in map.size().iter().zip(values).filter(|&(cell, _)| map.is_open(cell)) {
            initial[terrain.size.index(map.to_grid(cell))] = f64::from_bits(bits);
        }
        terrain.needs_floats = true;
        floats = map
            .costs
            .as_ref()
            .filter(|costs| costs.is_exact())
            .map(|costs| costs.units_as_floats());
    }
    if let Some(costs) = &floats {
        (terrain.units, terrain.range) = (costs.units(), CostRange::of(costs));
    }
    let units_in_one = map.units_in_one() * f64::from(map.scale());
    run(
        terrain,
        Sources {
            cells: &question.starts,
            initial: &initial,
            max_cost: question.max_cost,
            size: terrain.size,
            units_in_one,
        },
    )
}
