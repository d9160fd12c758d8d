use gridways_core::internal::SizeExt;

use super::textbook::{Exact, dijkstra, successors};
use super::{for_mazes, random_cell};
use crate::{
    self as maze, Attempt, CheckOptions, Limits, Maze, PathForm, SolveOptions, Status, Verdict,
};

fn judge(maze: &Maze, attempt: &Attempt, options: &CheckOptions) -> Verdict {
    maze::check(maze, attempt, options, &Limits::new()).unwrap().answer().unwrap()
}

#[test]
fn what_solve_says_is_optimal_and_its_opposite_is_not_valid() {
    for_mazes(400, |maze, random| {
        let form = [PathForm::Cells, PathForm::Waypoints][random.below(2) as usize];
        let options = SolveOptions::new().path(form).nearest(random.below(2) == 0);
        let solution = maze::solve(&maze, &options, &Limits::new()).unwrap();
        let (found, attempt) = (solution.status == Status::Found, Attempt::from(solution));
        assert!(judge(&maze, &attempt, &CheckOptions::new()).optimal);
        assert!(!judge(&maze, &attempt.unreachable(found), &CheckOptions::new()).valid);
    });
}

#[test]
fn a_random_walk_is_valid_up_to_its_first_bad_step() {
    for_mazes(1000, |maze, random| {
        let mut path = vec![maze.start()];
        if !maze.is_open(path[0]) {
            return;
        }
        for _ in 0..random.below(6) {
            let next: Vec<_> =
                successors(&maze, path[path.len() - 1]).map(|(_, cell)| cell).collect();
            path.extend(next.get(random.below(next.len().max(1) as u64) as usize));
        }
        let end = path[path.len() - 1];
        let verdict = judge(&maze, &Attempt::new(path.clone()), &CheckOptions::new().to(end));
        let best = dijkstra(&maze, &path[..1]).swap_remove(maze.size().index(end)).unwrap();
        assert!(verdict.valid);
        assert_eq!(verdict.optimal, Exact::of_path(&maze, &path) == best.length);
        assert_eq!(verdict.optimal_cost, Some(best.length.cost(&maze)));

        let stray = random_cell(&maze, random);
        let is_legal = successors(&maze, end).any(|(_, cell)| cell == stray);
        let bad_step = (!is_legal).then_some(path.len() as u64);
        path.push(stray);
        let verdict = judge(&maze, &Attempt::new(path), &CheckOptions::new().to(stray));
        assert_eq!((verdict.valid, verdict.bad_step), (is_legal, bad_step));
    });
}
