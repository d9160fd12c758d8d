use gridways_core::internal::SizeExt;
use gridways_core::internal::testing::{random_grid, seeded};
use gridways_maze::internal::MazeExt;
use proptest::prelude::*;

use super::*;
use crate::{Cell, Size};

const DTYPES: [&str; 13] =
    ["|b1", "|u1", "|i1", "<u2", ">i2", "<i4", ">u4", "<i8", "<f2", ">f2", "<f4", ">f8", "<U1"];

/// 0, 1, 9 or 255 as an item of `dtype`.
fn item(dtype: &str, number: u8) -> Vec<u8> {
    let place = [0, 1, 9, 255].iter().position(|&known| known == number).unwrap();
    let (bits, size) = match &dtype[1..] {
        "f2" => ([0, 0x3C00, 0x4880, 0x5BF8][place], 2),
        "f4" => (f32::from(number).to_bits().into(), 4),
        "f8" => (f64::from(number).to_bits(), 8),
        "U1" => (b"#.E."[place].into(), 4),
        _ => (number.into(), dtype[2..].parse().unwrap()),
    };
    let mut bytes = bits.to_le_bytes()[..size].to_vec();
    if dtype.starts_with('>') {
        bytes.reverse();
    }
    bytes
}

fn npy(dtype: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_dtype_and_any_strides_give_the_same_maze(
        rows in prop_oneof![1..5u32, 63..67u32, 129..131u32],
        cols in prop_oneof![1..5u32, 63..67u32, 129..131u32],
        dtype in prop::sample::select(&DTYPES[..]),
        by_columns: bool,
        steps in prop::array::uniform2(prop::sample::select(&[1isize, 1, 1, -1, 2, -3][..])),
        is_mask: bool,
        seed: u64,
    ) {
        let grid = random_grid(rows, cols, 60, seed);
        let is_mask = is_mask && dtype != "|i1";
        let has_goals = !is_mask && dtype != "|b1";
        let is_goal =
            |cell: &Cell| has_goals && grid.is_open(*cell) && (7 * cell.row + cell.col) % 97 == 3;
        let size = item(dtype, 0).len() as isize;
        let strides = match by_columns {
            true => [steps[0] * size, steps[1] * size * 3 * rows as isize],
            false => [steps[0] * size * 3 * cols as isize, steps[1] * size],
        };
        let offset = |cell: Cell| cell.row as isize * strides[0] + cell.col as isize * strides[1];
        let offsets = || grid.size().iter().map(offset);
        let lowest = offsets().min().unwrap();
        let mut bytes = vec![77; (offsets().max().unwrap() - lowest + size) as usize];
        for cell in grid.size().iter() {
            let open = if is_mask {
                255
            } else if is_goal(&cell) {
                9
            } else {
                1
            };
            let item = item(dtype, open * u8::from(grid.is_open(cell)));
            bytes[(offset(cell) - lowest) as usize..][..item.len()].copy_from_slice(&item);
        }
        let shape = [rows as usize, cols as usize];
        let maze = read_array(&bytes, dtype, &shape, &strides, &MazeOptions::new(), &Limits::new())
            .unwrap();
        prop_assert_eq!(maze.grid(), &grid);
        prop_assert_eq!(maze.goals(), grid.size().iter().filter(is_goal).collect::<Vec<_>>());
    }
}

#[test]
fn a_broadcast_array_repeats_its_items() {
    let read = |strides: [isize; 2]| {
        shown(read_array(&[1, 0], "|u1", &[2, 2], &strides, &MazeOptions::new(), &Limits::new()))
    };
    assert_eq!([read([0, 1]), read([1, 0])], ["S#/.#", "S./##"]);
}

#[test]
fn a_numpy_file_keeps_its_order_and_shape() {
    let read =
        |order, shape| read(npy("|u1", order, shape, &[1, 1, 0, 0, 1, 9]), &MazeOptions::new());
    assert_eq!(shown(read("False", "2, 3")), "S.#/#.E");
    assert_eq!(shown(read("True", "2, 3")), "S#./.#E");
    assert_eq!(read("False", "3, 2, 1").unwrap().size(), Size::new(3, 2));
}

#[test]
fn a_float_costs_the_decimal_that_it_prints_as() {
    let options = MazeOptions::new().costs(true);
    let singles = [0.1f32, 2.5, f32::INFINITY, 1e-3].map(f32::to_le_bytes);
    let maze = read(npy("<f4", "False", "2, 2", singles.as_flattened()), &options);
    assert_eq!(shown(maze), "[[0.1, 2.5], [0, 0.001]]");
    assert_eq!(
        shown(read(npy("<f2", "False", "1, 2", &[0x66, 0x2E, 0, 0x3C]), &options)),
        "[[0.1, 1]]"
    );
}

#[test]
fn a_fault_in_an_array_is_named() {
    let mut tall = vec![1; 200];
    (tall[70], tall[101]) = (3, 4);
    for (file, cause) in [
        (npy("|u1", "False", "1, 2", &[1, 10]), "symbol 10 (once, at 0,1)"),
        (npy("|i1", "False", "1, 2", &[0, 255]), "symbol -1 (once, at 0,1)"),
        (npy("|u1", "True", "100, 2", &tall), "4 (once, at 1,1) and 3 (once, at 70,0)"),
        (npy("|u1", "False", "1, 2", &[1, 255]), "symbol 255"),
        (npy("<f4", "False", "1, 1", &f32::NAN.to_le_bytes()), "NaN (once, at 0,0)"),
        (npy("|S1", "False", "1, 2", b"#?"), "'?' (once, at 0,1)"),
        (npy("|u1", "False", "2, 2", &[1, 1, 1]), "cut off"),
        (npy("|u1", "False", "40000, 40000", &[1]), "cut off"),
        (npy("|u1", "False", "99999, 99999", &[1]), "cut off"),
        (npy("|u1", "False", "0, 3", &[]), "empty"),
        (npy("|u1", "False", "3,", &[1, 1, 1]), "two dimensions"),
        (npy("|O", "False", "1, 1", &[1]), "astype"),
        (b"\x93NUMPY\x01\x00\xFF\x00{".to_vec(), "cut off"),
    ] {
        let message = read(file, &MazeOptions::new()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn threads_share_a_large_array() {
    let read = |bytes: &[u8], threads| {
        let limits = Limits::new().threads(threads);
        read_array(bytes, "|u1", &[2101, 2000], &[2000, 1], &MazeOptions::new(), &limits)
    };
    let mut bytes: Vec<u8> = (0..2101 * 2000).map(|at| u8::from(at % 7 > 2)).collect();
    (bytes[5], bytes[2100 * 2000]) = (9, 9);
    let (alone, shared) = (read(&bytes, 1).unwrap(), read(&bytes, 2).unwrap());
    assert!(alone.grid() == shared.grid());
    assert_eq!(shared.goals(), [Cell::new(0, 5), Cell::new(2100, 0)]);
    bytes[1051 * 2000..].fill(255);
    assert!(shown(read(&bytes, 2)).contains("symbol 255"));
}

#[test]
fn no_data_is_compared_in_the_arrays_own_type() {
    for no_data in ["1e20", "-3.4028235e38", "99999999", "0.3"] {
        let items = [1.0 / 3.0, no_data.parse().unwrap(), 2.0f32].map(f32::to_le_bytes);
        let options = MazeOptions::new().costs(true).wall(no_data);
        let maze = read(npy("<f4", "False", "1, 3", items.as_flattened()), &options).unwrap();
        assert_eq!([0, 1, 2].map(|col| maze.is_open(Cell::new(0, col))), [true, false, true]);
    }
    let half = npy("<f2", "False", "1, 2", &[0xE2, 0x70, 0, 0x3C]);
    assert_eq!(shown(read(half, &MazeOptions::new().costs(true).wall(9999))), "[[0, 1]]");
}
