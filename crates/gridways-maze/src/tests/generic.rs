//! The generic searches on a rule that shares nothing with flat squares: one-way steps, links to
//! anywhere, free steps, and a second state for the walker.

use gridways_core::internal::{LimitsExt, Random, SizeExt};

use crate::graph::{Goals, Graph, LengthRange, Node, Step};
use crate::search::astar::{self, Heuristic, Scratch, Search, Sources};
use crate::search::path_dag::PathDag;
use crate::search::{bfs, path_count};
use crate::{Cell, Limits, Size, UBig};

const MAP: Size = Size::new(4, 5);
const NODES: Size = Size::new(2 * MAP.rows, MAP.cols);

/// Arcs from one node to another, with their lengths. Each is named by its place in the list.
#[derive(Clone, Copy)]
struct Arcs<'a>(&'a [(Node, Node, u64)]);

impl Graph for Arcs<'_> {
    type Length = u64;

    fn size(&self) -> Size {
        NODES
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Step> {
        let out = self.0.iter().zip(12..).filter(move |(arc, _)| arc.0 == node);
        out.map(|(arc, dir)| Step { node: arc.1, dir })
    }

    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step> {
        let into = self.0.iter().zip(12..).filter(move |(arc, _)| arc.1 == node);
        into.map(|(arc, dir)| Step { node: arc.0, dir })
    }

    fn extend(&self, length: u64, _: Node, step: Step) -> u64 {
        length + self.0[step.dir - 12].2
    }

    fn heuristic(&self, _: Node, _: &Goals) -> u64 {
        0
    }

    fn unit(&self) -> u64 {
        1
    }

    fn range(&self) -> LengthRange {
        LengthRange { least_step: 1.0, typical_step: 2.0, most: 1000.0 }
    }

    fn has_free_steps(&self) -> bool {
        self.0.iter().any(|arc| arc.2 == 0)
    }

    fn cell(&self, node: Node) -> Cell {
        Cell::new(node.row % MAP.rows, node.col)
    }
}

/// The Bellman-Ford algorithm.
fn distances(arcs: impl Iterator<Item = (Node, Node, u64)> + Clone, start: Node) -> Vec<f64> {
    let mut all = vec![f64::INFINITY; NODES.cells()];
    all[NODES.index(start)] = 0.0;
    for (from, to, length) in (0..NODES.cells()).flat_map(|_| arcs.clone()) {
        all[NODES.index(to)] = all[NODES.index(to)].min(all[NODES.index(from)] + length as f64);
    }
    all
}

/// The walks of exactly this `length` from `node` to the `goal` cell. No step is free.
fn walks(graph: Arcs, node: Node, goal: Cell, length: u64) -> u64 {
    let onward = graph.0.iter().filter(|arc| arc.0 == node && arc.2 <= length);
    u64::from(length == 0 && graph.cell(node) == goal)
        + onward.map(|arc| walks(graph, arc.1, goal, length - arc.2)).sum::<u64>()
}

#[test]
fn a_node_may_improve_more_nodes_than_one_group_holds() {
    let (limits, start) = (Limits::new(), Cell::new(0, 0));
    let arc = |number: usize| (start, NODES.cell(number % NODES.cells()), 500 - number as u64);
    let arcs: Vec<_> = (0..230).map(arc).collect();
    let sources = Sources { cells: &[start], initial: &[], max_cost: None, units_in_one: 1.0 };
    let field = astar::field(Arcs(&arcs), sources, &limits.start()).unwrap();
    assert_eq!(field.costs, distances(arcs.iter().copied(), start));
}

#[test]
fn every_generic_search_is_right_on_a_directed_graph_with_states() {
    let (limits, scratch, mut route) = (Limits::new(), &mut Scratch::default(), Vec::new());
    let budget = &limits.start();
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut any = |size: Size| size.cell(random.below(size.cells() as u64) as usize);
        let length = |number: u64| seed % 2 + number % 4;
        let arcs: Vec<_> =
            (0..30 + seed / 2).map(|n| (any(NODES), any(NODES), length(n))).collect();
        let (graph, start, goal) = (Arcs(&arcs), any(MAP), [any(MAP)]);
        let (goals, forward) = (Goals::new(&goal), distances(arcs.iter().copied(), start));
        let to_goal =
            |all: &[f64]| all[MAP.index(goal[0])].min(all[MAP.cells() + MAP.index(goal[0])]);

        let sources = Sources { cells: &[start], initial: &[], max_cost: None, units_in_one: 1.0 };
        assert_eq!(astar::field(graph, sources, budget).unwrap().costs, forward);
        let backward = distances(arcs.iter().map(|arc| (arc.1, arc.0, arc.2)), start);
        assert_eq!(astar::field(graph.reversed(), sources, budget).unwrap().costs, backward);

        // Every step has its own name, so a route lists every cell.
        let steps = to_goal(&distances(arcs.iter().map(|arc| (arc.0, arc.1, 1)), start));
        let memory = &mut bfs::Scratch::default();
        let is_found =
            bfs::search(&graph, start, goals, memory, &mut route, budget, |_| ()).unwrap();
        assert_eq!(if is_found { route.len() as f64 - 1.0 } else { f64::INFINITY }, steps);

        let mut search = Search::new(graph, goals, Heuristic::Distance, scratch, budget);
        search.begin(start).unwrap();
        while !search.advance(1, None).unwrap() {}
        assert_eq!(search.route(&mut route), is_found);
        if !is_found {
            continue;
        }
        route.dedup();
        let is_on_route = |arc: &(Node, Node, u64)| {
            let ends = [arc.0, arc.1].map(|node| graph.cell(node));
            ends[0] == ends[1] || route.windows(2).any(|leg| leg == ends)
        };
        let along_route = distances(arcs.iter().copied().filter(is_on_route), start);
        assert_eq!(to_goal(&along_route), to_goal(&forward), "seed {seed}");

        if !graph.has_free_steps() {
            let mut paths = PathDag::default();
            assert!(paths.gather(search, start).unwrap());
            let count: UBig =
                path_count::counts(&paths, false, budget).unwrap()[paths.goals()].iter().sum();
            assert_eq!(count, walks(graph, start, goal[0], to_goal(&forward) as u64).into());
        }
    }
}
