use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use gridways_core::internal::{Budget, Halt, LimitsExt};

use super::automaton::Ties;
use super::ranking::members;
use super::*;
use crate::{Board, Cell, Goal, Limits, Metric, Move, Outcome, Size, Stop};

impl Tables {
    fn database(
        &self,
        goal: &Board,
        set: Option<TableSet>,
        budget: &Budget,
    ) -> Result<Arc<Database>, Halt> {
        match self.get(SetKey::new(goal, goal, Metric::Stm)?.0, set, budget)? {
            Set::Additive(database) => Ok(database),
            Set::Projected(_) => panic!("{goal} is a permutation"),
        }
    }
}

fn of_size(rows: u32, cols: u32) -> TableOptions {
    TableOptions::new().size(Size::new(rows, cols))
}

fn build(tables: &Tables, options: &TableOptions) -> TableInfo {
    tables.build(options, &Limits::new()).unwrap().answer().unwrap()
}

/// The plain twin of a table: a search of the places of the blank and of a group's tiles, in which
/// only those tiles' moves cost anything.
fn plain_distances(size: Size, home: u32) -> HashMap<Vec<usize>, u32> {
    let start: Vec<usize> = [0].into_iter().chain(members(home)).collect();
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(start, 0)]));
    while let Some((places, distance)) = queue.pop_front() {
        if distances.contains_key(&places) {
            continue;
        }
        for to in Move::ALL.iter().filter_map(|step| step.neighbour(size, places[0])) {
            let mut next = places.clone();
            if let Some(tile) = places.iter().position(|&place| place == to) {
                next.swap(0, tile);
                queue.push_back((next, distance + 1));
            } else {
                next[0] = to;
                queue.push_front((next, distance));
            }
        }
        distances.insert(places, distance);
    }
    distances
}

#[test]
fn tables_hold_the_distances_of_a_plain_search() {
    let size = Size::new(5, 2);
    let goal = Goal::First.board(size).unwrap();
    let database = Tables::in_memory().database(&goal, None, &Limits::new().start()).unwrap();
    for pattern in &database.patterns {
        for (places, distance) in plain_distances(size, pattern.home) {
            // All other cells show the blank's home, which is in no group.
            let mut homes = vec![0; size.cells()];
            places[1..].iter().zip(members(pattern.home)).for_each(|(&at, h)| homes[at] = h as u32);
            assert_eq!(pattern.locate(&homes, places[0], 0).1, distance, "{places:?}");
        }
    }
}

/// How many runs of each length the automaton lets through from the corner.
fn runs_accepted(size: Size, ties: Ties, longest: usize) -> Vec<usize> {
    let automaton = Automaton::new(size, ties, 20_000, &Limits::new().start()).unwrap();
    let longer = |states: &Vec<u32>| {
        let next = states.iter().flat_map(|&state| automaton.after(state));
        Some(next.filter(|&state| state != Automaton::REJECT).collect())
    };
    std::iter::successors(Some(vec![0]), longer).take(longest + 1).map(|all| all.len()).collect()
}

#[test]
fn the_automaton_lets_one_run_through_to_each_board() {
    // The boards at each distance: OEIS A089473.
    let boards = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396];
    assert_eq!(runs_accepted(Size::new(3, 3), Ties::KeepFirst, 11), boards);
    // A ring of twelve boards, whose farthest is reached both ways.
    assert_eq!(runs_accepted(Size::new(2, 2), Ties::KeepFirst, 7), [1, 2, 2, 2, 2, 2, 1, 0]);
    assert_eq!(runs_accepted(Size::new(2, 2), Ties::KeepAll, 7), [1, 2, 2, 2, 2, 2, 2, 0]);
}

#[test]
fn goals_that_differ_by_names_or_symmetry_share_tables() {
    let tables = Tables::in_memory();
    for goal in ["1 2 3/4 5 0", "0 5 4/3 2 1", "3 0/1 2/5 4", "1 0 3/4 5 2", "1 2/3 0/5 4"] {
        build(&tables, &TableOptions::new().goal(goal.parse::<crate::Goal>().unwrap()));
    }
    let blanks = |options: TableOptions| -> Vec<Cell> {
        tables.list(&options).unwrap().iter().filter_map(|info| info.blank).collect()
    };
    assert_eq!(blanks(TableOptions::new()), [Cell::new(0, 0), Cell::new(1, 0)]);
    assert_eq!(blanks(of_size(2, 3).goal(Goal::First)), [Cell::new(0, 0)]);
    assert_eq!(blanks(of_size(3, 2).goal(Goal::Snail)), [Cell::new(1, 0)]);
    assert_eq!(blanks(of_size(3, 3)), []);
    assert_eq!(blanks(TableOptions::new().tables(TableSet::Large)), []);
}

#[test]
fn large_tables_are_used_once_they_are_there() {
    let (tables, limits) = (Tables::in_memory(), Limits::new());
    let goal = Goal::Last.board(Size::new(2, 3)).unwrap();
    let used = |set| tables.database(&goal, set, &limits.start()).unwrap().key.set;
    assert_eq!(used(None), TableSet::Small);
    build(&tables, &of_size(2, 3).tables(TableSet::Large));
    assert_eq!([used(None), used(Some(TableSet::Small))], [TableSet::Large, TableSet::Small]);
    tables.clear(&TableOptions::new().tables(TableSet::Large)).unwrap();
    assert_eq!(used(None), TableSet::Small);
}

#[test]
fn building_heeds_its_limits() {
    let (tables, large) = (Tables::in_memory(), TableOptions::new().tables(TableSet::Large));
    let refused = tables.build(&large, &Limits::new().memory_limit(100 << 20)).unwrap_err();
    assert!(refused.code().is_limit());
    let stopped = tables.build(&large, &Limits::new().time_limit(Duration::ZERO));
    assert_eq!(stopped, Ok(Outcome::Stopped(Stop::Time)));
    assert_eq!(tables.list(&large), Ok(vec![]));
    for (rows, cols) in [(1, 5), (6, 6), (0, 0)] {
        assert!(tables.build(&of_size(rows, cols), &Limits::new()).is_err());
    }
}

#[cfg(feature = "system")]
mod files {
    use std::fs;
    use std::path::Path;

    use super::*;

    /// As a new process would: whether it had to build the tables for 3x2.
    fn has_to_build(folder: &Path) -> bool {
        let (built, was_built) = std::sync::mpsc::channel();
        let limits = Limits::new().progress(move |progress| built.send(progress.stage).unwrap());
        let goal = Goal::Last.board(Size::new(3, 2)).unwrap();
        Tables::in_folder(folder).database(&goal, None, &limits.start()).unwrap();
        was_built.try_iter().any(|stage| stage == "building tables")
    }

    #[test]
    fn any_damage_is_noticed_and_mended() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let path = build(&tables, &of_size(3, 2)).file.unwrap();
        let sound = fs::read(&path).unwrap();
        assert!(!has_to_build(folder.path()));

        let places = (0..48).chain((48..sound.len()).step_by(sound.len() / 16));
        let flipped = places.chain([sound.len() - 5, sound.len() - 1]).map(|place| {
            let mut bytes = sound.clone();
            bytes[place] ^= 1 << (place % 8);
            bytes
        });
        let cut = [0, 10, sound.len() / 2, sound.len() - 1].map(|end| sound[..end].to_vec());
        for damaged in flipped.chain(cut).chain([[&sound[..], b"\n"].concat()]) {
            fs::write(&path, damaged).unwrap();
            assert!(tables.list(&of_size(3, 2)).unwrap()[0].damaged);
            assert!(has_to_build(folder.path()));
            assert!(fs::read(&path).unwrap() == sound);
        }
    }

    #[test]
    fn a_stored_automaton_must_keep_the_blank_on_the_board() {
        let size = Size::new(2, 2);
        let sound = Automaton::new(size, Ties::KeepFirst, 100, &Limits::new().start()).unwrap();
        assert_eq!(Automaton::from_rows(size, sound.rows().to_vec()).as_ref(), Some(&sound));
        for (step, state) in [(Move::Up, 0), (Move::Down, 1), (Move::Down, 1 << 20)] {
            let mut rows = sound.rows().to_vec();
            rows[0][step as usize] = state;
            assert_eq!(Automaton::from_rows(size, rows), None);
        }
        assert_eq!(Automaton::from_rows(size, Vec::new()), None);
    }

    #[test]
    fn the_file_is_the_same_at_any_thread_count() {
        let [alone, shared] = [1, 3].map(|threads| {
            let folder = tempfile::tempdir().unwrap();
            let limits = Limits::new().threads(threads);
            let built = Tables::in_folder(folder.path()).build(&of_size(3, 4), &limits).unwrap();
            fs::read(built.answer().unwrap().file.unwrap()).unwrap()
        });
        assert!(alone == shared);
    }

    #[test]
    fn without_a_usable_folder_solving_works_from_memory_and_building_says_why() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let folder = file.path().join("cache");
        assert!(has_to_build(&folder));
        let refused = Tables::in_folder(folder).build(&of_size(3, 2), &Limits::new()).unwrap_err();
        assert_eq!(refused.code(), crate::ErrorCode::Io);
    }

    #[test]
    fn large_tables_that_do_not_fit_give_way_to_small_ones() {
        let folder = tempfile::tempdir().unwrap();
        let large =
            build(&Tables::in_folder(folder.path()), &of_size(5, 2).tables(TableSet::Large));
        let goal = Goal::Last.board(Size::new(5, 2)).unwrap();
        let limits = Limits::new().memory_limit(large.bytes * 9 / 10);
        let used = Tables::in_folder(folder.path()).database(&goal, None, &limits.start());
        assert_eq!(used.unwrap().key.set, TableSet::Small);
    }

    #[test]
    fn damaged_large_tables_are_rebuilt_unless_time_is_limited() {
        let folder = tempfile::tempdir().unwrap();
        let options = of_size(3, 2).tables(TableSet::Large);
        let path = build(&Tables::in_folder(folder.path()), &options).file.unwrap();
        let sound = fs::read(&path).unwrap();
        fs::write(&path, &sound[..sound.len() / 2]).unwrap();
        let goal = Goal::Last.board(Size::new(3, 2)).unwrap();
        let tables = Tables::in_folder(folder.path());
        let used = |limits: Limits| tables.database(&goal, None, &limits.start()).unwrap().key.set;
        assert_eq!(used(Limits::new().time_limit(Duration::from_secs(3600))), TableSet::Small);
        assert_eq!(used(Limits::new()), TableSet::Large);
        assert!(fs::read(&path).unwrap() == sound);
    }

    /// Files outlive releases. If this fails with the groups unchanged, raise `file::VERSION`.
    #[test]
    fn the_format_is_that_of_version_1() {
        let folder = tempfile::tempdir().unwrap();
        let checksums = [(2, 2), (3, 3), (3, 4)].map(|(rows, cols)| {
            let built = build(&Tables::in_folder(folder.path()), &of_size(rows, cols));
            let bytes = fs::read(built.file.unwrap()).unwrap();
            assert!(bytes.starts_with(b"gridways\x01\0\0\0"));
            u32::from_le_bytes(*bytes.last_chunk().unwrap())
        });
        assert_eq!(checksums, [3_402_652_530, 254_473_919, 3_780_463_313]);
    }

    #[test]
    fn projections_are_stored_listed_mended_and_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let fresh = || Tables::in_folder(folder.path());
        let first_row = of_size(3, 3).goal(Goal::FirstRow);
        let options = [of_size(3, 3), first_row.clone(), of_size(3, 3).metric(Metric::Mtm)];
        let built = options.map(|options| build(&fresh(), &options));
        assert_eq!(fresh().list(&TableOptions::new()).unwrap(), built);
        assert_eq!(fresh().list(&TableOptions::new().metric(Metric::Mtm)).unwrap(), built[2..]);
        assert!(built[1].to_string().starts_with("3x3  goal 1 2 3/* * */* * *  small"));

        let path = built[1].file.as_ref().unwrap();
        let sound = fs::read(path).unwrap();
        // Files outlive releases. If this fails with the same header, raise `file::VERSION`.
        assert_eq!(u32::from_le_bytes(*sound.last_chunk().unwrap()), 3_422_434_387);
        let board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
        for place in (0..sound.len()).step_by(23) {
            let mut damaged = sound.clone();
            damaged[place] ^= 4;
            fs::write(path, damaged).unwrap();
            assert!(fresh().list(&first_row).unwrap()[0].damaged);
            let options = crate::SolveOptions::new().goal(Goal::FirstRow).cache(fresh());
            crate::solve(&board, &options, &Limits::new()).unwrap();
            assert!(fs::read(path).unwrap() == sound);
        }
        assert_eq!(fresh().clear(&first_row).unwrap(), built[1..2]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn clearing_leaves_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let built = [build(&tables, &of_size(2, 2)), build(&tables, &of_size(2, 3))];
        let others = ["notes.txt", "mine.tables", "2x2-blank-0-0-small.tables.old"];
        others.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
        assert_eq!(tables.clear(&of_size(3, 2)).unwrap(), built[1..]);
        assert_eq!(tables.clear(&TableOptions::new()).unwrap(), built[..1]);
        assert_eq!(tables.list(&TableOptions::new()), Ok(vec![]));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), others.len());
    }
}
