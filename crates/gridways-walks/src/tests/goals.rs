//! Walks to several marked goals, held to the walks to each goal alone.

use gridways_core::internal::{Random, SizeExt};

use super::{counted, listed};
use crate::{Board, Cell, Grid, Limits, Method, Question, Size, Steps, UBig};

fn count(question: &Question) -> UBig {
    counted(question).count.unwrap()
}

#[test]
fn several_goals_give_the_walks_to_each_of_them() {
    let (mut random, limits) = (Random::new(22), Limits::new());
    let mut with_walks = 0;
    for _ in 0..400 {
        let size = Size::new(2 + random.below(2) as u32, 3 + random.below(2) as u32);
        let mut cells: Vec<Cell> = size.iter().collect();
        random.shuffle(&mut cells);
        let mut board = Board::from(Grid::from_fn(size, |cell| cell != cells[4]).unwrap());
        board.start = Some(cells[random.below(4) as usize]);
        board.goals = cells[1..3 + random.below(3) as usize].to_vec();
        board.goals.sort();
        let piece = ["wazir", "knight", "rook", "horse"][random.below(4) as usize];
        let plain = Question::new().board(board.clone()).piece(piece.parse().unwrap());
        let fewest = |question: &Question| crate::solve(question, &limits).unwrap().steps;
        let (steps, kind) = (random.below(5), random.below(6));
        let question = match kind {
            0 => plain.clone(),
            1 => plain.clone().steps(steps),
            2 => plain.clone().steps(steps).at_most(true),
            3 => plain.clone().self_avoiding(true).steps(steps),
            4 => plain.clone().tour(true),
            _ => plain
                .clone()
                .piece(crate::Piece::parse_offsets("0,1 1,0").unwrap())
                .steps(Steps::Any),
        };
        let to_each = || board.goals.iter().map(|&goal| question.clone().to(goal));
        let least = board.goals.iter().filter_map(|&goal| fewest(&plain.clone().to(goal))).min();
        assert_eq!(fewest(&plain), least, "{plain:?}");
        let wanted = to_each().filter(|one| kind != 0 || fewest(one) == least);
        let mut walks: Vec<_> = wanted.flat_map(|one| listed(&one)).collect();
        walks.sort();
        let mut all = listed(&question);
        all.sort();
        assert_eq!(all, walks, "{question:?}");
        assert_eq!(count(&question), walks.len().into(), "{question:?}");
        let reach = crate::reach(&question, &limits).unwrap().answer().unwrap();
        assert_eq!(reach.reachable, !walks.is_empty(), "{question:?}");
        with_walks += usize::from(reach.reachable);
        if !matches!(kind, 3 | 4) {
            let drawn = crate::sample(&question, &limits).unwrap().path;
            assert!(drawn.map_or(walks.is_empty(), |walk| walks.contains(&walk)), "{question:?}");
        }
        for method in [Method::Recursion, Method::Dp, Method::Recurrence] {
            let steps = if method == Method::Recursion { 4 } else { 40 };
            let far = plain.clone().steps(steps).modulus(1 << 20).method(method);
            let sum: UBig = board.goals.iter().map(|&goal| count(&far.clone().to(goal))).sum();
            assert_eq!(count(&far), sum % UBig::from(1u32 << 20), "{far:?}");
        }
    }
    assert!(with_walks > 100, "{with_walks}");
}
