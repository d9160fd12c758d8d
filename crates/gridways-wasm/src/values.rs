//! Reading and making plain JavaScript values.

use std::borrow::Cow;
use std::cell::RefCell;

use gridways::{Cell, Error, Size};
use gridways_core::internal::{ErrorExt, SizeExt, cell_or_last};
use js_sys::{Array, ArrayBuffer, Float64Array, Number, Object};
use wasm_bindgen::prelude::*;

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

    #[wasm_bindgen(method, indexing_setter)]
    fn set_number(this: &Record, key: &JsValue, value: f64);

    /// A `Map` from strings to numbers. A missing key gives NaN.
    #[wasm_bindgen(js_name = Map)]
    type IndexMap;

    #[wasm_bindgen(constructor, js_class = Map)]
    fn new() -> IndexMap;

    #[wasm_bindgen(method, structural, js_name = get)]
    fn number_of(this: &IndexMap, key: &JsValue) -> f64;

    #[wasm_bindgen(method, structural, js_name = set)]
    fn insert(this: &IndexMap, key: &JsValue, number: f64);

    #[wasm_bindgen(js_name = String, catch)]
    fn stringify(value: &JsValue) -> Result<String, JsValue>;

    /// An array or a typed array.
    type Sequence;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Sequence) -> u32;

    #[wasm_bindgen(method, indexing_getter)]
    fn item(this: &Sequence, index: u32) -> JsValue;
}

impl Record {
    /// Adds a field, unless its value is `None`.
    pub(crate) fn with(self, key: &'static str, value: impl Into<JsValue>) -> Self {
        let value = value.into();
        if !value.is_undefined() {
            self.put(key, value);
        }
        self
    }

    #[inline(never)]
    pub(crate) fn put(&self, key: &'static str, value: JsValue) {
        with_interned(key, |key| self.set(key, value));
    }

    pub(crate) fn put_number(&self, key: &'static str, value: f64) {
        with_interned(key, |key| self.set_number(key, value));
    }

    /// A field that is neither `undefined` nor `null`, as the type that `js/src` has checked.
    pub(crate) fn field<T: JsCast>(&self, key: &'static str) -> Option<T> {
        let value = self.get(&interned(key));
        (!value.is_null_or_undefined()).then(|| value.unchecked_into())
    }

    /// The pairs of numbers in a field that is a `Float64Array`.
    pub(crate) fn pairs(&self, key: &'static str) -> Option<Vec<[f64; 2]>> {
        Some(self.field::<Float64Array>(key)?.to_vec().as_chunks().0.to_vec())
    }
}

/// `name` as a JavaScript string, with snake case turned into camel case. Each name is decoded only
/// once, since decoding the keys of an answer would take longer than a short search.
pub(crate) fn interned(name: &'static str) -> JsValue {
    with_interned(name, JsValue::clone)
}

fn with_interned<T>(name: &'static str, use_it: impl FnOnce(&JsValue) -> T) -> T {
    thread_local! {
        static KNOWN: RefCell<Vec<(&'static str, JsValue)>> = const { RefCell::new(Vec::new()) };
    }
    KNOWN.with_borrow_mut(|known| {
        let at = known.iter().position(|(own, _)| std::ptr::eq(*own, name)).unwrap_or_else(|| {
            known.push((name, camel_case(name, '_').into()));
            known.len() - 1
        });
        use_it(&known[at].1)
    })
}

/// The text of an option's name or of one of its choices, cached so that it is decoded only once.
pub(crate) fn name_text(name: &JsValue) -> Result<Cow<'static, str>, Error> {
    /// These bound the memory that mistyped names can take.
    const MAX_NAMES: usize = 512;
    const MAX_BYTES: usize = 32;
    thread_local! {
        static KNOWN: RefCell<(IndexMap, Vec<&'static str>)> =
            RefCell::new((IndexMap::new(), Vec::new()));
    }
    let known = KNOWN.with_borrow(|(numbers, texts)| {
        Some(numbers.number_of(name)).filter(|at| !at.is_nan()).map(|at| texts[at as usize])
    });
    if let Some(known) = known {
        return Ok(known.into());
    }
    let text = text(name)?;
    KNOWN.with_borrow_mut(|(numbers, texts)| {
        if name.is_string() && texts.len() < MAX_NAMES && text.len() <= MAX_BYTES {
            numbers.insert(name, texts.len() as f64);
            texts.push(text.clone().leak());
        }
    });
    Ok(text.into())
}

/// With the separator `-`, this turns `cut-corners` into `cutCorners`.
pub(crate) fn camel_case(name: &str, separator: char) -> String {
    let mut words = name.split(separator);
    let mut spelled = String::from(words.next().unwrap_or_default());
    for (at, letter) in words.flat_map(str::char_indices) {
        spelled.push(if at == 0 { letter.to_ascii_uppercase() } else { letter });
    }
    spelled
}

pub(crate) fn array_of_two(first: impl Into<f64>, second: impl Into<f64>) -> Array {
    Array::of2(&first.into().into(), &second.into().into())
}

/// The items of an array or a typed array.
pub(crate) fn items(value: &JsValue) -> Option<impl ExactSizeIterator<Item = JsValue>> {
    let sequence: &Sequence = value.unchecked_ref();
    (Array::is_array(value) || ArrayBuffer::is_view(value))
        .then(|| (0..sequence.length()).map(|index| sequence.item(index)))
}

/// Two finite numbers in an array or a typed array.
pub(crate) fn pair(value: &JsValue) -> Option<[f64; 2]> {
    let mut items = items(value).filter(|items| items.len() == 2)?;
    // This is faster than `as_f64`, whose result comes back through the module's memory.
    let mut number = || Some(items.next().filter(Number::is_finite)?.unchecked_into_f64());
    Some([number()?, number()?])
}

/// What `String(value)` gives, for the library's parsers to read.
pub(crate) fn text(value: &JsValue) -> Result<String, Error> {
    let shown = value.as_string().or_else(|| stringify(value).ok());
    shown.filter(|shown| shown != "[object Object]").ok_or_else(|| {
        Error::invalid("an object has no meaning here; give a string, a number or an array")
    })
}

pub(crate) fn switch(value: &JsValue) -> Result<bool, Error> {
    value.as_bool().ok_or_else(|| Error::invalid("this is a switch; give true or false"))
}

/// The cell with this row and column, if they are whole numbers in range.
pub(crate) fn exact_cell([row, col]: [f64; 2]) -> Option<Cell> {
    let cell = Cell::new(row as u32, col as u32);
    ((f64::from(cell.row), f64::from(cell.col)) == (row, col)).then_some(cell)
}

/// As [`exact_cell`], with the library's message for numbers that are no cell.
pub(crate) fn cell_at([row, col]: [f64; 2]) -> Result<Cell, Error> {
    exact_cell([row, col]).map_or_else(|| format!("{row},{col}").parse(), Ok)
}

/// A cell as text. An `{x, y}` is refused, since cells put the row, y, first.
pub(crate) fn cell_text(value: &JsValue) -> Result<String, Error> {
    text(value).map_err(|_| {
        Error::invalid(
            "a cell is [row, col]; write {x, y} as [y, x], or in a maze pass <<order=col-row>>",
        )
    })
}

/// As [`cell`], and `last` is the bottom right cell of this `size`.
pub(crate) fn cell_on(size: Size, value: &JsValue) -> Result<Cell, Error> {
    let from_text = || Ok(size.resolve(cell_or_last(&cell_text(value)?)?));
    pair(value).and_then(exact_cell).map_or_else(from_text, Ok)
}

pub(crate) fn cell(value: &JsValue) -> Result<Cell, Error> {
    pair(value).and_then(exact_cell).map_or_else(|| cell_text(value)?.parse(), Ok)
}

/// The items of a list of cells or points. `None` for a single one, which is an array of numbers.
pub(crate) fn list_of_pairs(value: &JsValue) -> Option<impl ExactSizeIterator<Item = JsValue>> {
    items(value)?.next().and_then(|first| first.as_f64()).is_none().then(|| items(value))?
}

/// One cell, or a list of cells.
pub(crate) fn cells(value: &JsValue) -> Result<Vec<Cell>, Error> {
    match list_of_pairs(value) {
        Some(list) => list.map(|item| cell(&item)).collect(),
        None => Ok(vec![cell(value)?]),
    }
}

/// `[rows, cols]`, a side or `ROWSxCOLS`, as text.
pub(crate) fn size_text(value: &JsValue) -> Result<String, Error> {
    Ok(if pair(value).is_some() { text(value)?.replace(',', "x") } else { text(value)? })
}

pub(crate) fn size(value: &JsValue) -> Result<Size, Error> {
    size_text(value)?.parse()
}
