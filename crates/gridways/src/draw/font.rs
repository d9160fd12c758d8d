//! A bitmap font of digits, five dots wide and seven high.

const WIDTH: i64 = 5;
const HEIGHT: i64 = 7;

/// Each row's dots, the leftmost in bit 4.
const DIGITS: [[u8; HEIGHT as usize]; 10] = [
    [14, 17, 17, 17, 17, 17, 14],
    [4, 12, 4, 4, 4, 4, 14],
    [14, 17, 1, 2, 4, 8, 31],
    [14, 17, 1, 6, 1, 17, 14],
    [2, 6, 10, 18, 31, 2, 2],
    [31, 16, 30, 1, 1, 17, 14],
    [6, 8, 16, 30, 17, 17, 14],
    [31, 1, 2, 4, 4, 8, 8],
    [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 2, 12],
];

const ASTERISK: [u8; HEIGHT as usize] = [0, 4, 21, 14, 21, 4, 0];

/// The side of a dot, in pixels, at which `digits` digits fit in a square of this `side`, or 0 if
/// they cannot fit.
pub(super) fn dot_size(digits: usize, side: i64) -> i64 {
    let width = digits as i64 * (WIDTH + 1) + 1;
    (side / width).min((side / (2 * HEIGHT + 4)).max(i64::from(side > HEIGHT + 2)))
}

/// Calls `plot(x, y)` for each pixel of `number`, a string of digits or `*`, centred on `centre`.
pub(super) fn write(number: &str, centre: [i64; 2], dot: i64, mut plot: impl FnMut(i64, i64)) {
    let width = (number.len() as i64 * (WIDTH + 1) - 1) * dot;
    let (left, top) = (centre[0] - width / 2, centre[1] - HEIGHT * dot / 2);
    for (digit, place) in number.bytes().zip(0..) {
        let rows = if digit == b'*' { ASTERISK } else { DIGITS[usize::from(digit - b'0')] };
        for y in 0..HEIGHT * dot {
            let is_lit = |x: &i64| rows[(y / dot) as usize] >> (WIDTH - 1 - x / dot) & 1 == 1;
            for x in (0..WIDTH * dot).filter(is_lit) {
                plot(left + place * (WIDTH + 1) * dot + x, top + y);
            }
        }
    }
}
