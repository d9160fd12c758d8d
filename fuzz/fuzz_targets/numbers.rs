//! Numbers, amounts of memory, sizes and cells: each prints as text that reads back.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use gridways::format::{parse_bytes, parse_number};
use gridways::walks::Place;
use gridways::{Cell, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(plain) = text.parse::<u64>() {
        assert_eq!(parse_number(text), Ok(plain));
    }
    if let Ok(number) = parse_number(text) {
        assert_eq!(parse_number(&number.to_string()), Ok(number));
    }
    assert_ne!(parse_bytes(text), Ok(0));
    reads_back::<Cell>(text);
    reads_back::<Size>(text);
    reads_back::<Place>(text);
});

fn reads_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}
