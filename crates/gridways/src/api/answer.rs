//! Answers as their fields, so that Python and JavaScript convert each kind of value once.
//!
//! Serde would hand over a path as nested lists and a big integer as text. A [`Field`] keeps them
//! whole, and each front end converts them to its own arrays and integers.

use smallvec::{SmallVec, smallvec};

use crate::walks::Point;
use crate::{Cell, IBig, Message, Size, Status, Table, UBig};

/// One answer: an entry for each of its fields, which is `None` where that field does not apply.
pub type Fields = Vec<Option<Field>>;

/// The length of each axis of an [`Array`].
pub type Shape = SmallVec<[usize; 2]>;

/// One value of an answer.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Field {
    Bool(bool),
    Whole(u64),
    Real(f64),
    /// One of a few fixed words, such as a status.
    Name(&'static str),
    Text(String),
    /// Text that names options, which each front end writes in its own syntax.
    Message(Message),
    Cell(Point),
    Size(Size),
    Path(Vec<Cell>),
    /// A path whose cells may be negative or far out, on the infinite board.
    Walk(Vec<Point>),
    /// Pairs of floats: the corners of a polyline, or a path in metres.
    Points(Vec<[f64; 2]>),
    Integer(IBig),
    Array(Array),
    List(Vec<Field>),
}

/// Numbers in reading order.
#[derive(Clone, Debug)]
pub struct Array {
    /// For a table with a value for each cell, the first two axes are the rows and the columns.
    pub shape: Shape,
    /// The numbers.
    pub items: Items,
}

#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Items {
    U8(Vec<u8>),
    I8(Vec<i8>),
    I32(Vec<i32>),
    U32(Vec<u32>),
    F64(Vec<f64>),
    Integer(Vec<UBig>),
}

/// Which variant of [`Items`] an array has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ItemType {
    U8,
    /// `I8`, or `I32` if the values need that.
    Step,
    I32,
    U32,
    F64,
    Integer,
}

/// Which variant of [`Field`] a field has, for generated types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FieldType {
    Bool,
    Whole,
    Real,
    /// One of these words.
    Name(&'static [&'static str]),
    /// [`Field::Text`] or [`Field::Message`].
    Text,
    Cell,
    Size,
    Path,
    Walk,
    Points,
    Integer,
    /// With its number of axes.
    Array(ItemType, usize),
    List(&'static FieldType),
}

/// One field of an answer.
#[derive(Debug)]
pub struct FieldSpec {
    /// In snake case.
    pub name: &'static str,
    /// Empty where the name says it all.
    pub doc: &'static str,
    /// What it holds.
    pub field_type: FieldType,
    /// Whether some answers lack it.
    pub is_optional: bool,
}

/// The fields of one kind of answer.
#[derive(Debug)]
pub struct AnswerSpec {
    /// A name for generated types, such as `MazeSolution`.
    pub name: &'static str,
    /// In order.
    pub fields: &'static [FieldSpec],
}

/// An answer that Python and JavaScript can convert. Declare one with `answer!`.
pub trait Answer: Sized {
    /// The names and types of its fields.
    const SPEC: &'static AnswerSpec;

    /// Adds the values of those fields to `fields`.
    fn write_fields(self, fields: &mut Fields);

    /// The same values, in a new list.
    fn fields(self) -> Fields {
        let mut fields = Fields::new();
        self.write_fields(&mut fields);
        fields
    }
}

/// A type that a field may have.
pub(super) trait IntoField {
    const TYPE: FieldType;
    const IS_OPTIONAL: bool = false;

    fn into_field(self) -> Option<Field>;
}

impl<T: IntoField> IntoField for Option<T> {
    const TYPE: FieldType = T::TYPE;
    const IS_OPTIONAL: bool = true;

    fn into_field(self) -> Option<Field> {
        self?.into_field()
    }
}

/// Becomes a list of separate values in Python and JavaScript, where a `Vec` becomes one array.
pub(super) struct List<T>(pub(super) Vec<T>);

impl<T: IntoField> IntoField for List<T> {
    const TYPE: FieldType = FieldType::List(&T::TYPE);

    fn into_field(self) -> Option<Field> {
        Some(Field::List(self.0.into_iter().filter_map(T::into_field).collect()))
    }
}

macro_rules! field_types {
    ($($type:ty => $field_type:expr, |$value:ident| $field:expr;)+) => {$(
        impl IntoField for $type {
            const TYPE: FieldType = $field_type;

            fn into_field(self) -> Option<Field> {
                let $value = self;
                Some($field)
            }
        }
    )+};
}

field_types! {
    bool => FieldType::Bool, |value| Field::Bool(value);
    u64 => FieldType::Whole, |number| Field::Whole(number);
    usize => FieldType::Whole, |number| Field::Whole(number as u64);
    f64 => FieldType::Real, |number| Field::Real(number);
    Status => FieldType::Name(&["found", "unreachable", "stopped"]), |status| Field::Name(status.name());
    crate::tiles::TableSet => FieldType::Name(crate::tiles::TableSet::NAMES), |set| Field::Name(set.name());
    crate::tiles::Metric => FieldType::Name(crate::tiles::Metric::NAMES), |metric| Field::Name(metric.name());
    String => FieldType::Text, |text| Field::Text(text);
    crate::tiles::Moves => FieldType::Text, |moves| Field::Text(moves.to_string());
    Message => FieldType::Text, |message| Field::Message(message);
    Cell => FieldType::Cell, |cell| Field::Cell(cell.into());
    Point => FieldType::Cell, |point| Field::Cell(point);
    Size => FieldType::Size, |size| Field::Size(size);
    Vec<Cell> => FieldType::Path, |path| Field::Path(path);
    Vec<Point> => FieldType::Walk, |walk| Field::Walk(walk);
    Vec<[f64; 2]> => FieldType::Points, |points| Field::Points(points);
    UBig => FieldType::Integer, |number| Field::Integer(number.into());
    IBig => FieldType::Integer, |number| Field::Integer(number);
    Vec<u32> => FieldType::Array(ItemType::U32, 1), |items| array(smallvec![items.len()], Items::U32(items));
    Vec<f64> => FieldType::Array(ItemType::F64, 1), |items| array(smallvec![items.len()], Items::F64(items));
    Table<u8> => FieldType::Array(ItemType::U8, 2), |table| array(axes(&table), Items::U8(table.into_values()));
    Table<u32> => FieldType::Array(ItemType::U32, 2), |table| array(axes(&table), Items::U32(table.into_values()));
    Table<f64> => FieldType::Array(ItemType::F64, 2), |table| array(axes(&table), Items::F64(table.into_values()));
    Table<UBig> => FieldType::Array(ItemType::Integer, 2), |table| array(axes(&table), Items::Integer(table.into_values()));
    Table<i32> => FieldType::Array(ItemType::I32, 2), |table| array(axes(&table), Items::I32(table.into_values()));
    Flow => FieldType::Array(ItemType::Step, 3), |flow| Field::Array(flow.0);
    crate::VerdictCode => FieldType::Name(crate::VerdictCode::NAMES), |code| Field::Name(code.name());
    crate::maze::Hex => FieldType::Name(crate::maze::Hex::NAMES), |hex| Field::Name(hex.name());
    crate::Wrap => FieldType::Name(crate::Wrap::NAMES), |wrap| Field::Name(wrap.name());
}

/// A field's steps, as two numbers for each cell. If it has no flow, the last axis is empty.
pub(super) struct Flow(Array);

impl Flow {
    pub(super) fn of(field: &crate::maze::Distances) -> Self {
        let (numbers, items) = match (field.has_flow(), field.has_links()) {
            (false, _) => (0, Items::I8(Vec::new())),
            (true, false) => (2, Items::I8(field.flow().into_values().into_flattened())),
            (true, true) => (2, Items::I32(field.wide_flow().into_values().into_flattened())),
        };
        Self(Array { shape: axes(&field.distances).into_iter().chain([numbers]).collect(), items })
    }
}

fn array(shape: Shape, items: Items) -> Field {
    Field::Array(Array { shape, items })
}

fn axes<T>(table: &Table<T>) -> Shape {
    smallvec![table.size().rows as usize, table.size().cols as usize]
}

/// Implements [`Answer`]. Each entry is a field's optional doc comment, name, type and value. The
/// values are computed in order, after any statements in the `with` block.
macro_rules! answer {
    (
        $answer:ty as $name:literal, |$it:ident| $(with { $($before:stmt;)+ })? {
            $($(#[doc = $doc:literal])* $field:ident: $type:ty = $value:expr,)+
        }
    ) => {
        impl $crate::api::answer::Answer for $answer {
            const SPEC: &'static $crate::api::answer::AnswerSpec = {
                use $crate::api::answer::{AnswerSpec, FieldSpec, IntoField};
                &AnswerSpec {
                    name: $name,
                    fields: &[$(FieldSpec {
                        name: stringify!($field),
                        doc: concat!($($doc),*).trim_ascii(),
                        field_type: <$type>::TYPE,
                        is_optional: <$type>::IS_OPTIONAL,
                    }),+],
                }
            };

            #[inline]
            fn write_fields(self, fields: &mut $crate::api::answer::Fields) {
                let $it = self;
                $($($before)+)?
                fields.reserve_exact(Self::SPEC.fields.len());
                $(fields.push(<$type as $crate::api::answer::IntoField>::into_field($value));)+
            }
        }
    };
}
pub(super) use answer;
