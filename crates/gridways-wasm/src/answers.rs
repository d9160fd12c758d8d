//! The library's answers as plain objects, converted field by field, the same way for every verb.

use gridways::api::{self, AnswerSpec, Field, FieldType, Items};
use gridways::walks::Point;
use gridways::{Error, IBig, Size, UBig};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, BigInt, Float64Array, Int8Array, Int32Array, Uint8Array, Uint32Array};
use wasm_bindgen::JsValue;

use crate::errors::worded;
use crate::values::{Record, array_of_two, interned};

/// An answer as an object, and the bytes that its arrays and strings take.
///
/// A table becomes a flat array, and the object gets its `shape`. Where the table was not asked
/// for, the `shape` is that of the `board`.
pub(crate) fn convert(
    spec: &AnswerSpec,
    fields: api::Fields,
    board: Option<Size>,
) -> Result<(JsValue, usize), Error> {
    let (record, mut converter) = (Record::new(), Converter::default());
    for (spec, field) in spec.fields.iter().zip(fields) {
        match field {
            // Passing an `f64` to JavaScript is faster than passing a `JsValue`.
            Some(Field::Whole(number)) => record.put_number(spec.name, number as f64),
            Some(Field::Real(number)) => record.put_number(spec.name, number),
            Some(field) => record.put(spec.name, converter.field(field)?),
            None if matches!(spec.field_type, FieldType::Array(_, 2..)) => {
                converter.shape = converter.shape.or(board);
            }
            None => {}
        }
    }
    if let Some(Size { rows, cols }) = converter.shape {
        record.put("shape", array_of_two(rows, cols).into());
    }
    Ok((record.into(), converter.bytes))
}

#[derive(Default)]
struct Converter {
    bytes: usize,
    shape: Option<Size>,
}

impl Converter {
    fn field(&mut self, field: Field) -> Result<JsValue, Error> {
        Ok(match field {
            Field::Bool(value) => value.into(),
            // A `u64` would become a `BigInt`.
            Field::Whole(number) => (number as f64).into(),
            Field::Real(number) => number.into(),
            Field::Name(name) => interned(name),
            Field::Text(text) => {
                self.bytes += text.len();
                text.into()
            }
            Field::Message(message) => worded(&message).into(),
            Field::Cell(Point { row, col }) => {
                array_of_two(coordinate(row)?, coordinate(col)?).into()
            }
            Field::Size(Size { rows, cols }) => array_of_two(rows, cols).into(),
            // The numbers are signed, so that the difference of two does not wrap.
            Field::Path(cells) => {
                let pairs = Vec::from_iter(cells.iter().map(|it| [it.row as i32, it.col as i32]));
                Int32Array::from(self.counted(pairs.as_flattened())).into()
            }
            Field::Walk(cells) => self.walk(&cells)?,
            Field::Points(points) => Float64Array::from(self.counted(points.as_flattened())).into(),
            Field::Integer(number) => {
                let is_negative = number < IBig::ZERO;
                let magnitude = self.natural(&number.into_parts().1)?;
                if is_negative { -magnitude } else { magnitude }.into()
            }
            Field::Array(array) => self.array(array)?,
            Field::List(fields) => {
                fields.into_iter().map(|it| self.field(it)).collect::<Result<Array, _>>()?.into()
            }
        })
    }

    fn counted<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        self.bytes += size_of_val(items);
        items
    }

    fn array(&mut self, api::Array { shape, items }: api::Array) -> Result<JsValue, Error> {
        if let [rows, cols, ..] = shape[..] {
            self.shape = Some(Size::new(rows as u32, cols as u32));
        }
        Ok(match items {
            Items::U8(items) => Uint8Array::from(self.counted(&items)).into(),
            Items::I8(items) => Int8Array::from(self.counted(&items)).into(),
            Items::I32(items) => Int32Array::from(self.counted(&items)).into(),
            Items::U32(items) => Uint32Array::from(self.counted(&items)).into(),
            Items::F64(items) => Float64Array::from(self.counted(&items)).into(),
            Items::Integer(items) => {
                items.iter().map(|it| self.natural(it)).collect::<Result<Array, _>>()?.into()
            }
        })
    }

    /// An `Int32Array` like a maze's path, or a `Float64Array` if a coordinate needs over 32 bits.
    fn walk(&mut self, cells: &[Point]) -> Result<JsValue, Error> {
        let numbers = || cells.iter().flat_map(|cell| [cell.row, cell.col]);
        if let Ok(near) = numbers().map(i32::try_from).collect::<Result<Vec<_>, _>>() {
            return Ok(Int32Array::from(self.counted(&near)).into());
        }
        let far = numbers().map(coordinate).collect::<Result<Vec<_>, _>>()?;
        Ok(Float64Array::from(self.counted(&far)).into())
    }

    /// Converts through hexadecimal text, which takes linear time in both Rust and JavaScript.
    fn natural(&mut self, number: &UBig) -> Result<BigInt, Error> {
        if let Ok(small) = u64::try_from(number) {
            return Ok(small.into());
        }
        let bytes = number.to_le_bytes();
        let digits = self.counted(&bytes).iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
        let mut text = String::from("0x");
        text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
        BigInt::new(&text.into())
            .map_err(|_| Error::too_large("this count is past the size of a BigInt; give <<mod>>"))
    }
}

/// A row or a column of the infinite board, which a `number` must hold exactly.
fn coordinate(value: i64) -> Result<f64, Error> {
    let far = "this answer has a cell past 2^53, which a number cannot hold; start nearer to 0,0";
    if value.unsigned_abs() < 1 << 53 { Ok(value as f64) } else { Err(Error::too_large(far)) }
}
