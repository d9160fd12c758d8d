use gridways_core::internal::LimitsExt;

use super::multiset::{Multiset, arrangements};
use super::*;
use crate::{Board, Goal, Limits, Metric, Size, TableSet};

fn key(goal: &str, metric: Metric) -> ProjectedKey {
    let goal = goal.parse::<Goal>().unwrap();
    let size = if let Goal::Board(goal) = &goal { goal.size() } else { Size::new(4, 4) };
    let board: Board = Goal::Last.board(size).unwrap();
    ProjectedKey::new(&board, &goal.board(size).unwrap(), metric, TableSet::Small).0
}

#[test]
fn ranks_follow_dictionary_order() {
    for counts in [&[3][..], &[1, 1, 1, 1], &[2, 3, 1]] {
        let (multiset, length) = (Multiset::new(counts), counts.iter().sum::<u8>() as usize);
        let digits = |number: u32| (0..length).rev().map(move |at| (number >> (2 * at) & 3) as u8);
        let has_counts = |&number: &u32| {
            let count = |colour| digits(number).filter(|&digit| digit == colour).count() as u8;
            (0..).zip(counts).all(|(colour, &wanted)| count(colour) == wanted)
        };
        let rank = |number| {
            let tiles = digits(number).rfold(0, |tiles, digit| tiles << 4 | u128::from(digit));
            u64::from(multiset.locate(tiles, 0).0)
        };
        assert!((0..1 << (2 * length)).filter(has_counts).map(rank).eq(0..arrangements(counts)));
    }
}

#[test]
fn the_compact_builder_makes_the_same_table_as_the_general_one() {
    let goal = vec![table::BLANK, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, 0, 3];
    let projection = table::Projection { size: Size::new(4, 4), goal, counts: vec![10, 3, 1, 1] };
    let limits = Limits::new();
    let budget = limits.start();
    let progress = BuildProgress::start(TableSet::Small, 0, &budget).unwrap();
    let general = build::general_table(&projection, Metric::Mtm, &progress).unwrap();
    assert!(Compact::build(&projection, &progress).unwrap()[..] == general[..]);
}

#[test]
fn goals_that_differ_by_names_or_symmetry_have_one_key() {
    let first_row = key("1 2 3/* * *", Metric::Stm);
    assert_eq!(key("* 5/* 1/* 3", Metric::Stm), first_row);
    assert_ne!(key("1 2 3/* * 0", Metric::Stm), first_row);
    assert_ne!(key("1 2 3/* * *", Metric::Mtm), first_row);
}

#[test]
fn building_heeds_its_limits() {
    let (key, tight) = (key("fringe", Metric::Stm), Limits::new().memory_limit(1 << 16));
    assert!(matches!(Projections::build(key, &tight.start()), Err(Halt::Refused(_))));
    let timed = Limits::new().time_limit(std::time::Duration::ZERO);
    assert!(matches!(Projections::build(key, &timed.start()), Err(Halt::Stopped(_))));
}

#[cfg(feature = "system")]
#[test]
fn a_name_gives_its_key_back() {
    let fringe = key("fringe", Metric::Mtm);
    assert_eq!(fringe.name(), "4x4-mtm-12345xxx6xxx7xxx-11111118-small");
    assert_eq!(ProjectedKey::from_name(&fringe.name()), Some(fringe));
    for other in ["2x2-mtm-12xx-11-small", "2x2-stm-21xx-111-small", "1x2-stm-1x-1-small", "notes"]
    {
        assert_eq!(ProjectedKey::from_name(other), None);
    }
}
