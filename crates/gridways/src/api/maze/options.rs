//! The option table of each verb of `maze`.

use std::sync::Arc;

use gridways_core::internal::unknown_name;

use crate::Wrap;
use crate::format::options::types::{RANGE, REAL, SIZE, SWITCH, TABLE, Type, WHOLE, choice};
use crate::format::options::{Kind, Value, option_table};
use crate::format::{PathOptions, Raster};
use crate::maze::{
    self, Anchor, CheckOptions, CountOptions, DistancesOptions, EndRule, GenerateOptions, Hex,
    Notation, PathForm, ReachMethod, ReachOptions, RegionsOptions, SolveMethod, SolveOptions,
    TraceMethod, TraceOptions,
};

const ANY_ANGLE: Type<bool> = SWITCH.conflicts(&["moves"]);
const ANCHOR: Type<Anchor> = choice!(Anchor, "PLACE").default("centre");
const PATH_FORM: Type<PathForm> = choice!(PathForm, "FORM").default("cells");

option_table! {
    pub(super) static REACH: ReachOptions as "MazeReach" {
        /// How to find the answer; all methods agree
        "method": choice!(ReachMethod, "METHOD").default("auto") => ReachOptions::method,
    }
}

option_table! {
    /// The options of `regions`.
    pub static REGIONS: RegionsOptions as "Regions" {
        /// 8 also joins cells that touch at a corner, as <<moves=8>> with <<cut-corners=always>> does
        "connectivity": WHOLE.placeholder("4|8").default("4") => RegionsOptions::connectivity,
        /// Give each cell's region, and not only the sizes
        "labels": SWITCH.default("true").no_flag() => RegionsOptions::labels,
    }
}

option_table! {
    pub(super) static SOLVE: SolveOptions as "MazeSolve" {
        /// How to search; every method gives a shortest path
        "method": choice!(SolveMethod, "METHOD").default("auto") => SolveOptions::method,
        /// Give every cell, only the ends and turns, a letter for each step, or only the cost
        "path": PATH_FORM => SolveOptions::path,
        /// A goal that costs more than this is unreachable, and the search goes no further
        "max-cost": REAL.placeholder("C") => SolveOptions::max_cost,
        /// If no goal is within reach, go to the cell nearest one
        "nearest": SWITCH => SolveOptions::nearest,
        /// Of the shortest paths, give one with the fewest turns
        "fewest-turns": SWITCH => SolveOptions::fewest_turns,
        /// Build an index, which may take seconds, and then answer each query in microseconds
        "index": SWITCH => SolveOptions::index,
        /// Find the shortest polyline, which may turn by any angle, in place of steps
        "any-angle": ANY_ANGLE => SolveOptions::any_angle,
        /// Where in their cells the ends of an any-angle path lie
        "anchor": ANCHOR => SolveOptions::anchor,
    }
}

option_table! {
    /// The options of a [`Planner`](maze::Planner).
    pub static PLANNER: SolveOptions as "Planner" {
        /// How to search
        "method": Type::<SolveMethod>::new(Kind::Choice(&["auto", "dijkstra", "astar"]), "METHOD", Value::parse).default("auto") => SolveOptions::method,
        /// Give every cell, only the ends and turns, a letter for each step, or only the cost
        "path": PATH_FORM => SolveOptions::path,
    }
}

option_table! {
    pub(super) static PREPARE: u64 as "Prepare" {
        /// Pause after about as much work as a search does to expand this many cells
        "nodes": WHOLE => |_, nodes| nodes,
    }
}

option_table! {
    pub(super) static TRACE: TraceOptions as "Trace" {
        /// The search to watch
        "method": choice!(TraceMethod, "METHOD").default("astar") => TraceOptions::method,
        /// List the cells, and not only count them
        "cells": SWITCH.default("true").no_flag() => TraceOptions::cells,
    }
}

option_table! {
    pub(super) static COUNT: CountOptions as "MazeCount" {
        /// Give the count's remainder on division by this number, such as 1e9+7
        "mod": WHOLE.placeholder("M") => CountOptions::modulus,
        /// Also give this many shortest paths, each drawn uniformly at random
        "sample": WHOLE => CountOptions::sample,
        /// The same seed draws the same paths
        "seed": WHOLE.default("0") => CountOptions::seed,
    }
}

option_table! {
    pub(super) static DISTANCES: DistancesOptions as "Distances" {
        /// Cells past this cost are out of reach, and are not searched
        "max-cost": REAL.placeholder("C") => DistancesOptions::max_cost,
        /// Measure from each cell to the sources, not from the sources to each cell
        "reverse": SWITCH => DistancesOptions::reverse,
        /// Also number each cell by its nearest source, from 0; a tie goes to the lower number
        "nearest-source": SWITCH.no_flag() => DistancesOptions::nearest_source,
    }
}

option_table! {
    pub(super) static INITIAL: Option<Arc<Raster>> as "Initial" {
        /// A starting value of any sign for each cell; inf where a cell is no source
        "initial": TABLE => |_, table| Some(table),
    }
}

/// The options of `check`: those of the question, and how to read the solutions.
#[derive(Clone, Debug, Default)]
pub struct Checking {
    pub(super) question: CheckOptions,
    /// How to read the solutions.
    pub reading: PathOptions,
    pub(super) has_waypoints: bool,
}

const CELLS_OR_WAYPOINTS: &[&str] = &["cells", "waypoints"];
const WAYPOINTS: Type<bool> =
    Type::new(Kind::Choice(CELLS_OR_WAYPOINTS), "FORM", |value| match value.parse()? {
        PathForm::Cells => Ok(false),
        PathForm::Waypoints => Ok(true),
        other => Err(unknown_name("form of path", other.name(), CELLS_OR_WAYPOINTS)),
    });

option_table! {
    /// The options of `check`.
    pub static CHECK: Checking as "MazeCheck" {
        /// Check a polyline that may turn by any angle, in place of steps
        "any-angle": ANY_ANGLE => |it, is_on| Checking {
            question: it.question.any_angle(is_on),
            reading: it.reading.any_angle(is_on),
            ..it
        },
        /// Where in their cells the ends of an any-angle path lie
        "anchor": ANCHOR => |it, anchor| Checking { question: it.question.anchor(anchor), ..it },
        /// Grade an unreadable answer as invalid instead of failing; every line counts as an answer
        "lenient": SWITCH => |it, is_on| Checking { reading: it.reading.lenient(is_on), ..it },
        /// Take each answer out of prose: the last marked or readable one; implies <<lenient>>
        "extract": SWITCH => |it, is_on| Checking { reading: it.reading.extract(is_on), ..it },
        /// With <<lenient>> or <<extract>>, also grade a bare true or a bare cost, which gives no path
        "claims": SWITCH => |it, is_on| Checking { reading: it.reading.claims(is_on), ..it },
        /// With waypoints, a path may leave out the cells of a straight or diagonal line
        "path": WAYPOINTS.default("cells") => |it, has_waypoints| Checking { has_waypoints, ..it },
    }
}

option_table! {
    pub(super) static GENERATE: GenerateOptions as "MazeGenerate" {
        /// The size of the grid, walls included
        "size": SIZE.default("21x21") => GenerateOptions::size,
        /// How the maze is made
        "kind": choice!(maze::Kind, "KIND").default("backtracker") => GenerateOptions::kind,
        /// With <<kind=scatter>>, each cell's chance of being a wall
        "density": REAL.placeholder("CHANCE").default("0.3") => GenerateOptions::density,
        /// Where the start and the goal lie
        "ends": choice!(EndRule, "ENDS").default("corners") => GenerateOptions::ends,
        /// The steps of the shortest path: a number, or a range with both ends included
        "length": RANGE => GenerateOptions::lengths,
        /// The share of the mazes, from 0 to 1, whose goal cannot be reached
        "unreachable": REAL.placeholder("SHARE") => GenerateOptions::unreachable,
        /// Make a maze of hexagons in this layout
        "hex": choice!(Hex, "LAYOUT") => GenerateOptions::hex,
        /// Make a maze whose corridors cross these edges
        "wrap": choice!(Wrap, "EDGES") => GenerateOptions::wrap,
        /// Make every second maze one that catches the usual wrong programs, such as a single row
        "edge-cases": SWITCH => GenerateOptions::edge_cases,
        /// Make no maze twice
        "distinct": SWITCH => GenerateOptions::distinct,
        /// With numbers, 0 is a wall, 1 is open and 9 is the goal, and the start is 0,0
        "format": choice!(Notation, "FORMAT").default("drawn") => GenerateOptions::format,
        /// The same seed gives the same mazes
        "seed": WHOLE.default("0") => GenerateOptions::seed,
    }
}
