//! `gridways::maze`

use std::fmt::Debug;
use std::ops::{ControlFlow, Range};

use gridways::maze::{
    Attempt, CheckOptions, Costs, Count, CountOptions, CutCorners, Distances, DistancesOptions,
    GenerateOptions, Generated, Kind, Maze, Moves, PathForm, Query, Reach, ReachMethod,
    ReachOptions, Regions, RegionsOptions, Searcher, Solution, SolveMethod, SolveOptions, Trace,
    TraceMethod, TraceOptions, Verdict, check, check_many, count, count_many, distances, generate,
    generate_many, reach, reach_many, regions, solve, solve_many, trace,
};
use gridways::{Cell, Grid, Limits, Outcome, Size, Status, Table, UBig};

use crate::{Auto, Data, Key, Result, Value};

implement! {
    Maze: Data;
    Searcher<'_>: Auto, Debug;
    Query, Moves: Key, Copy;
    Moves, CutCorners, Kind, PathForm, ReachMethod, SolveMethod, TraceMethod: Default;
    CheckOptions, CountOptions, DistancesOptions, ReachOptions: Value, Default;
    RegionsOptions, SolveOptions, TraceOptions: Value, Default;
    GenerateOptions: Data, PartialEq, Default;
    Attempt: Value, Default, From<Solution>;
    Costs, Generated, Reach, Regions, Trace: Value;
    Count, Distances, Solution, Verdict: Data, PartialEq;
}

serialize!(Count, Distances, Generated, Reach, Regions, Solution, Trace, Verdict);

names! {
    CutCorners { Never = "never", One = "one", Always = "always" }
    Kind { Backtracker = "backtracker", Wilson = "wilson", Braid = "braid", Scatter = "scatter" }
    PathForm { Cells = "cells", Waypoints = "waypoints", None = "none" }
    ReachMethod { Auto = "auto", Backtrack = "backtrack", UnionFind = "union-find" }
    SolveMethod { Auto = "auto", Bfs = "bfs", Dijkstra = "dijkstra", Astar = "astar", Jps = "jps" }
    TraceMethod {
        Backtrack = "backtrack", UnionFind = "union-find", Bfs = "bfs", Dijkstra = "dijkstra",
        Astar = "astar", Jps = "jps",
    }
}

fields! {
    Count {
        status: Status, cost: Option<f64>, count: Option<UBig>, samples: Option<Vec<Vec<Cell>>>,
        note: Option<String>,
    }
    Distances { distances: Table<f64>, note: Option<String> }
    Generated { grid: Grid, from: Cell, to: Cell, steps: u64 }
    Reach { reachable: bool, note: Option<String> }
    Regions { regions: usize, sizes: Vec<u32>, labels: Option<Table<u32>> }
    Solution {
        status: Status, cost: Option<f64>, steps: Option<u64>, turns: Option<u64>,
        path: Option<Vec<Cell>>, note: Option<String>,
    }
    Trace { reachable: bool, touched: u64, cells: Option<Vec<Cell>> }
    Verdict {
        valid: bool, optimal: bool, cost: Option<f64>, optimal_cost: Option<f64>,
        bad_step: Option<u64>, reason: Option<String>, note: Option<String>,
    }
}

// Users may write a query as a literal, so it can gain no field.
const _: fn(Cell, Cell) -> Query = |from, to| Query { from, to };

members! {
    impl for Maze where [C: Into<Cell>] {
        new: fn(Grid) -> Self;
        from_costs: fn(Costs) -> Result<Self>;
        with_moves: fn(Self, Moves) -> Result<Self>;
        with_start: fn(Self, Cell) -> Result<Self>;
        with_goals: fn(Self, Vec<Cell>) -> Result<Self>;
        set_open: fn(&mut Self, C, bool) -> Result<()>;
        set_cost: fn(&mut Self, C, f64) -> Result<()>;
        size: fn(&Self) -> Size;
        is_open: fn(&Self, Cell) -> bool;
        moves: fn(&Self) -> Moves;
        start: fn(&Self) -> Cell;
        goals: fn(&Self) -> &[Cell];
        has_costs: fn(&Self) -> bool;
        prepare: fn(&Self, &Limits) -> Result<Outcome<()>>;
        build_index: fn(&Self, &Limits) -> Result<Outcome<u64>>;
    }
    impl for Costs {
        new: fn(Size, Vec<u64>, u32) -> Result<Self>;
    }
    impl for Moves {
        Four: Self;
        Eight: fn(CutCorners) -> Self;
        new: fn(u64, CutCorners) -> Result<Self>;
    }
    impl for Query where [A: Into<Cell>, B: Into<Cell>] {
        new: fn(A, B) -> Self;
    }
    impl['a] for Searcher<'a> where [A: Into<Cell>, B: Into<Cell>] {
        new: fn(&'a Maze, &SolveOptions) -> Result<Self>;
        solve: fn(&mut Self, A, B, &Limits) -> Result<Solution>;
    }
    impl for Attempt {
        new: fn(Vec<Cell>) -> Self;
        path: fn(&Self) -> &[Cell];
        waypoints: fn(Self, bool) -> Self;
        steps: fn(Self, u64) -> Self;
        unreachable: fn(Self, bool) -> Self;
    }
    impl for Generated {
        into_maze: fn(Self) -> Result<Maze>;
    }
    impl for CheckOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
        to: fn(Self, C) -> Self;
    }
    impl for CountOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
        to: fn(Self, C) -> Self;
        modulus: fn(Self, u64) -> Self;
        sample: fn(Self, u64) -> Self;
        seed: fn(Self, u64) -> Self;
    }
    impl for DistancesOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
    }
    impl for GenerateOptions {
        new: fn() -> Self;
        size: fn(Self, Size) -> Self;
        kind: fn(Self, Kind) -> Self;
        seed: fn(Self, u64) -> Self;
        density: fn(Self, f64) -> Self;
    }
    impl for ReachOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
        to: fn(Self, C) -> Self;
        method: fn(Self, ReachMethod) -> Self;
    }
    impl for RegionsOptions {
        new: fn() -> Self;
        connectivity: fn(Self, u64) -> Self;
        labels: fn(Self, bool) -> Self;
    }
    impl for SolveOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
        to: fn(Self, C) -> Self;
        method: fn(Self, SolveMethod) -> Self;
        path: fn(Self, PathForm) -> Self;
        nearest: fn(Self, bool) -> Self;
        fewest_turns: fn(Self, bool) -> Self;
        index: fn(Self, bool) -> Self;
    }
    impl for TraceOptions where [C: Into<Cell>] {
        new: fn() -> Self;
        from: fn(Self, C) -> Self;
        to: fn(Self, C) -> Self;
        method: fn(Self, TraceMethod) -> Self;
        cells: fn(Self, bool) -> Self;
    }
}

functions! {
    check: fn(&Maze, &Attempt, &CheckOptions, &Limits) -> Result<Outcome<Verdict>>;
    count: fn(&Maze, &CountOptions, &Limits) -> Result<Count>;
    distances: fn(&Maze, &DistancesOptions, &Limits) -> Result<Outcome<Distances>>;
    generate: fn(&GenerateOptions, &Limits) -> Result<Outcome<Generated>>;
    reach: fn(&Maze, &ReachOptions, &Limits) -> Result<Outcome<Reach>>;
    regions: fn(&Maze, &RegionsOptions, &Limits) -> Result<Outcome<Regions>>;
    solve: fn(&Maze, &SolveOptions, &Limits) -> Result<Solution>;
    trace: fn(&Maze, &TraceOptions, &Limits) -> Result<Outcome<Trace>>;

    [F: FnMut(Outcome<Verdict>) -> ControlFlow<()>]
    check_many: fn(&Maze, &[Attempt], Option<&[Query]>, &CheckOptions, &Limits, F) -> Result<()>;
    [F: FnMut(Count) -> ControlFlow<()>]
    count_many: fn(&Maze, &[Query], &CountOptions, &Limits, F) -> Result<()>;
    [F: FnMut(Outcome<Generated>) -> ControlFlow<()>]
    generate_many: fn(&GenerateOptions, Range<u64>, &Limits, F) -> Result<()>;
    [F: FnMut(Outcome<Reach>) -> ControlFlow<()>]
    reach_many: fn(&Maze, &[Query], &ReachOptions, &Limits, F) -> Result<()>;
    [F: FnMut(Solution) -> ControlFlow<()>]
    solve_many: fn(&Maze, &[Query], &SolveOptions, &Limits, F) -> Result<()>;
}

fn covariant<'a>(searcher: Searcher<'static>) -> Searcher<'a> {
    searcher
}

#[test]
fn options_keep_their_defaults() {
    assert_eq!(Moves::default(), Moves::Four);
    assert_eq!(CutCorners::default(), CutCorners::Never);
    assert_eq!(Kind::default(), Kind::Backtracker);
    assert_eq!(PathForm::default(), PathForm::Cells);
    assert_eq!(ReachMethod::default(), ReachMethod::Auto);
    assert_eq!(SolveMethod::default(), SolveMethod::Auto);
    assert_eq!(TraceMethod::default(), TraceMethod::Astar);
}

#[test]
fn a_maze_is_solved_from_corner_to_corner() -> Result<()> {
    let maze = Maze::new(Grid::open(Size::new(3, 4))?).with_goals(vec![Cell::new(2, 3)])?;
    let limits = Limits::new();
    assert_eq!(solve(&maze, &SolveOptions::new(), &limits)?.steps, Some(5));
    assert_eq!(count(&maze, &CountOptions::new(), &limits)?.count, Some(UBig::from(10_u8)));
    Ok(())
}
