//! The library's values as JavaScript's.

use std::cell::RefCell;

use gridways::{Cell, Error, Size, UBig};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, BigInt, Float64Array, Int32Array, Object};
use wasm_bindgen::prelude::*;

use crate::fault::Result;

#[wasm_bindgen]
extern "C" {
    /// A plain object, so that an answer can be posted to or from a worker.
    #[wasm_bindgen(extends = Object, js_name = Object)]
    pub type Record;

    #[wasm_bindgen(constructor, js_class = Object)]
    pub(crate) fn new() -> Record;

    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn get(this: &Record, key: &JsValue) -> JsValue;

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Record, key: &JsValue, value: JsValue);
}

impl Record {
    /// Adds a field, unless its value is `None`.
    pub(crate) fn with(self, key: &'static str, value: impl Into<JsValue>) -> Self {
        self.put(key, value.into());
        self
    }

    #[inline(never)]
    fn put(&self, key: &'static str, value: JsValue) {
        if !value.is_undefined() {
            self.set(&word(key), value);
        }
    }

    pub(crate) fn field(&self, key: &'static str) -> JsValue {
        self.get(&word(key))
    }
}

/// A string that is decoded only once. Decoding an answer's keys takes longer than a short search.
pub(crate) fn word(text: &'static str) -> JsValue {
    thread_local! {
        static KNOWN: RefCell<Vec<(&'static str, JsValue)>> = const { RefCell::new(Vec::new()) };
    }
    KNOWN.with_borrow_mut(|known| {
        let at = known.iter().position(|(own, _)| std::ptr::eq(*own, text)).unwrap_or_else(|| {
            known.push((text, text.into()));
            known.len() - 1
        });
        known[at].1.clone()
    })
}

/// A length or a position, as a `number`: a `u64` would become a `BigInt`.
pub(crate) fn number(value: Option<u64>) -> Option<f64> {
    value.map(|value| value as f64)
}

pub(crate) fn pair(first: impl Into<f64>, second: impl Into<f64>) -> Array {
    Array::of2(&first.into().into(), &second.into().into())
}

pub(crate) fn cell(cell: Cell) -> Array {
    pair(cell.row, cell.col)
}

pub(crate) fn shape(size: Size) -> Array {
    pair(size.rows, size.cols)
}

pub(crate) fn list<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> Array {
    items.into_iter().map(Into::into).collect()
}

/// Row, column, row, column and so on. They are signed, so that a difference does not wrap.
pub(crate) fn path(cells: &[Cell]) -> Int32Array {
    let rows: Vec<_> = cells.iter().map(|cell| [cell.row as i32, cell.col as i32]).collect();
    rows.as_flattened().into()
}

pub(crate) fn points(points: &[[f64; 2]]) -> Float64Array {
    points.as_flattened().into()
}

/// By way of hexadecimal, which both sides convert in linear time.
pub(crate) fn natural(number: &UBig) -> Result<BigInt> {
    if let Ok(small) = u64::try_from(number) {
        return Ok(small.into());
    }
    let bytes = number.to_le_bytes();
    let digits = bytes.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut text = String::from("0x");
    text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
    let too_large = |_| Error::too_large("this count is past the size of a BigInt; give <<mod>>");
    Ok(BigInt::new(&text.into()).map_err(too_large)?)
}
