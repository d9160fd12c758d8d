//! For the `walks` suite.
//!
//! `walks stencil BOARD` is the peer: the knight's walks of 1,000 moves from 500,500 to 507,507 on
//! a board drawn with `.` and `#`, modulo 1e9+7. `walks call` times the library on the 10x9 board.

use gridways::Limits;
use gridways::walks::{self, Question};
use gridways_bench::timed;
use multiversion::multiversion;

const MODULUS: u32 = 1_000_000_007;
const MARGIN: usize = 2;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [verb, board] if verb == "stencil" => println!("{}", stencil(board)),
        [verb] if verb == "call" => println!("{}", call()),
        _ => panic!("usage: walks stencil BOARD | walks call"),
    }
}

fn call() -> serde_json::Value {
    let question = Question::new().to((7, 7)).steps(10u64.pow(18)).modulus(998_244_353);
    let runs = (0..200).map(|_| timed(|| walks::count(&question, &Limits::new())));
    let (seconds, answer) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    serde_json::json!({ "seconds": seconds, "answer": answer.unwrap().answer().unwrap() })
}

fn stencil(path: &str) -> u32 {
    let text = std::fs::read_to_string(path).unwrap();
    let width = text.lines().next().unwrap().len() + 2 * MARGIN;
    let place = |row: usize, col: usize| (row + MARGIN) * width + col + MARGIN;
    let mut mask = vec![0u32; place(text.lines().count() + MARGIN, 0)];
    for (row, line) in text.lines().enumerate() {
        for (col, symbol) in line.bytes().enumerate() {
            mask[place(row, col)] = if symbol == b'#' { 0 } else { u32::MAX };
        }
    }
    let (mut old, mut new) = (vec![0; mask.len()], vec![0; mask.len()]);
    old[place(500, 500)] = 1;
    for _ in 0..1000 {
        step(&mut new, &old, &mask, width);
        std::mem::swap(&mut old, &mut new);
    }
    old[place(507, 507)]
}

/// Compiled for the same vector widths as the library's own kernel.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn step(new: &mut [u32], old: &[u32], mask: &[u32], width: usize) {
    let first = MARGIN * width + MARGIN;
    let count = old.len() - 2 * first;
    let (new, mask) = (&mut new[first..][..count], &mask[first..][..count]);
    let pair = |shift: usize| (&old[first - shift..][..count], &old[first + shift..][..count]);
    let ((a, b), (c, d)) = (pair(2 * width + 1), pair(2 * width - 1));
    let ((e, f), (g, h)) = (pair(width + 2), pair(width - 2));
    let fold = |value: u32, bound: u32| value.min(value.wrapping_sub(bound));
    for at in 0..count {
        let one = fold(a[at] + b[at] + c[at] + d[at], 2 * MODULUS);
        let other = fold(e[at] + f[at] + g[at] + h[at], 2 * MODULUS);
        new[at] = fold(fold(one + other, 2 * MODULUS), MODULUS) & mask[at];
    }
}
