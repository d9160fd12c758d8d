//! One field of many answers as one array, with no Python object for each answer.

use gridways::api::{Array, Field, FieldSpec, FieldType, ItemType, Items};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::Any;
use crate::fields::{Converted, all, array};

pub(crate) struct Stack {
    /// The number of answers so far, then the shape of one answer's field.
    shape: Vec<usize>,
    values: Values,
}

enum Values {
    Bool(Vec<bool>),
    /// -1 stands for a missing number.
    Whole(Vec<i64>),
    /// NaN stands for a missing number.
    Real(Vec<f64>),
    U8(Vec<u8>),
    U32(Vec<u32>),
    /// Any other field becomes an array of objects.
    Objects(Vec<Option<Field>>),
}

impl Stack {
    /// `is_ragged` says that the mazes, whose cells are bytes, differ in size.
    pub(crate) fn new(spec: &FieldSpec, is_ragged: bool) -> Self {
        let values = match (spec.field_type, spec.is_optional) {
            (FieldType::Array(ItemType::U8, _), _) if is_ragged => Values::Objects(Vec::new()),
            (FieldType::Whole, _) | (FieldType::Cell, false) => Values::Whole(Vec::new()),
            (FieldType::Real, _) => Values::Real(Vec::new()),
            (FieldType::Bool, false) => Values::Bool(Vec::new()),
            (FieldType::Array(ItemType::U8, 2), false) => Values::U8(Vec::new()),
            (FieldType::Array(ItemType::U32, 2), false) => Values::U32(Vec::new()),
            _ => Values::Objects(Vec::new()),
        };
        Self { shape: vec![0], values }
    }

    #[inline]
    pub(crate) fn push(&mut self, field: Option<Field>) {
        if self.shape[0] == 0 {
            match (&self.values, &field) {
                (Values::Objects(_), _) => {}
                (_, Some(Field::Array(array))) => self.shape.extend(&array.shape),
                (_, Some(Field::Cell(_))) => self.shape.push(2),
                _ => {}
            }
        }
        self.shape[0] += 1;
        match (&mut self.values, field) {
            (Values::Objects(all), field) => all.push(field),
            (Values::Bool(all), Some(Field::Bool(value))) => all.push(value),
            (Values::Whole(all), Some(Field::Whole(number))) => all.push(number as i64),
            (Values::Whole(all), Some(Field::Cell(cell))) => all.extend([cell.row, cell.col]),
            (Values::Whole(all), None) => all.push(-1),
            (Values::Real(all), Some(Field::Real(number))) => all.push(number),
            (Values::Real(all), None) => all.push(f64::NAN),
            (Values::U8(all), Some(Field::Array(Array { items: Items::U8(items), .. }))) => {
                all.extend(items)
            }
            (Values::U32(all), Some(Field::Array(Array { items: Items::U32(items), .. }))) => {
                all.extend(items)
            }
            _ => unreachable!("a field has the type that its answer declares"),
        }
    }

    /// Call this after the first `push`. It reserves memory for `count` answers and subtracts that
    /// from `bytes`, or returns false if `bytes` is too small.
    pub(crate) fn reserve(&mut self, count: usize, bytes: &mut u64) -> bool {
        fn reserve<T>(values: &mut Vec<T>, count: usize, bytes: &mut u64) -> Option<()> {
            let total = values.len().checked_mul(count)?;
            *bytes = bytes.checked_sub(total.checked_mul(size_of::<T>())? as u64)?;
            values.try_reserve_exact(total.saturating_sub(values.len())).ok()
        }
        let reserved = match &mut self.values {
            Values::Bool(values) => reserve(values, count, bytes),
            Values::Whole(values) => reserve(values, count, bytes),
            Values::Real(values) => reserve(values, count, bytes),
            Values::U8(values) => reserve(values, count, bytes),
            Values::U32(values) => reserve(values, count, bytes),
            Values::Objects(values) => reserve(values, count, bytes),
        };
        reserved.is_some()
    }

    pub(crate) fn into_array(self, py: Python<'_>) -> PyResult<Any<'_>> {
        Ok(match self.values {
            Values::Bool(values) => array(py, &self.shape, values),
            Values::Whole(values) => array(py, &self.shape, values),
            Values::Real(values) => array(py, &self.shape, values),
            Values::U8(values) => array(py, &self.shape, values),
            Values::U32(values) => array(py, &self.shape, values),
            Values::Objects(values) => {
                array(py, &self.shape, all(py, values, |it| it.map(Converted).into_py_any(py))?)
            }
        })
    }
}
