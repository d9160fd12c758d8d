//! The options and the fields that a placeholder selects, and their types in Python.

use gridways::api::{self, AnyVerb, FieldSpec, FieldType, Group, ItemType, Kind, Spec};
use gridways_core::internal::message;

use super::layout::LINE_LENGTH;
use super::spelling::{keyword, spelled, verbs};

/// What the brackets of a placeholder name.
#[derive(Default)]
pub(super) struct Selection {
    verb: Option<&'static dyn AnyVerb>,
    specs: Vec<&'static Spec>,
    /// The names of options and fields.
    left_out: Vec<String>,
}

impl Selection {
    pub(super) fn new(words: &str) -> Self {
        let mut selection = Self::default();
        for word in words.split_whitespace() {
            if let Some(name) = word.strip_prefix('-') {
                let specs = group(name).into_iter().flat_map(|group| group.specs);
                selection.left_out.extend(specs.map(|it| it.name).chain([name]).map(Into::into));
            } else if let Some(group) = group(word) {
                selection.specs.extend(group.specs);
            } else {
                let (_, verb) = verbs()
                    .find(|(module, verb)| format!("{module}.{}", verb.spec().name) == word)
                    .unwrap_or_else(|| {
                        panic!("a template names '{word}', which is no verb or table")
                    });
                selection.verb = Some(verb);
                selection.specs.extend(verb.spec().options());
            }
        }
        selection
    }

    pub(super) fn options(&self) -> impl Iterator<Item = &'static Spec> {
        self.specs.iter().copied().filter(|spec| self.keeps(spec.name))
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &'static FieldSpec> {
        let fields = self.verb.expect("only a verb has fields").answer().fields;
        fields.iter().filter(|field| self.keeps(field.name))
    }

    pub(super) fn is_positional(&self, spec: &Spec) -> bool {
        self.verb.is_some_and(|verb| verb.spec().positional.contains(&spec.name))
    }

    fn keeps(&self, name: &str) -> bool {
        !self.left_out.iter().any(|left_out| left_out == name)
    }
}

fn group(name: &str) -> Option<&'static Group> {
    let of_verbs = verbs().flat_map(|(_, it)| it.spec().groups.iter().chain(it.spec().reading));
    let others = [&api::LIMITS.group, &api::maze::PLANNER.group];
    of_verbs.copied().chain(others).find(|group| group.name == name)
}

fn literal(names: &[&str]) -> String {
    format!("Literal{names:?}")
}

/// The names of a choice, if they are too many for one line of a signature.
fn long_choice(spec: &Spec) -> Option<&'static [&'static str]> {
    let Kind::Choice(names) = spec.kind else { return None };
    let line = format!("        {}: {} | None = None,", keyword(spec.name), literal(names));
    (line.len() > LINE_LENGTH).then_some(names)
}

/// An option's type, and the default that leaves it unset.
pub(super) fn annotation(spec: &Spec) -> (String, &'static str) {
    let one = match (spec.kind, spec.repeats) {
        (Kind::Switch, _) if spec.default.is_none() => return ("bool".into(), "False"),
        (Kind::SwitchOrTable, _) => return ("bool | Grid".into(), "False"),
        (Kind::Link, _) => return ("Links | None".into(), "None"),
        (Kind::Cell, true) => return ("Cells | None".into(), "None"),
        (Kind::Point, true) => return ("Points | None".into(), "None"),
        (Kind::Symbol, _) => return ("Symbols | None".into(), "None"),
        (Kind::Mapping, _) => return ("SymbolValues | None".into(), "None"),
        (Kind::Switch, _) => "bool",
        (Kind::Whole, _) => "Number",
        (Kind::Real, _) => "float",
        (Kind::Quantity, _) => "float | str",
        (Kind::Quantities, _) => "Quantities",
        (Kind::Links, _) => "Links | File",
        (Kind::Choice(names), _) if long_choice(spec).is_none() => &literal(names),
        (Kind::Choice(_) | Kind::Text, _) => "str",
        (Kind::Cell, _) => "Cell",
        (Kind::Point, _) => "Point",
        (Kind::Size, _) => "Size",
        (Kind::Range, _) => "Lengths",
        (Kind::Offsets, _) => "Offsets",
        (Kind::Table | Kind::Puzzle, _) => "Grid",
        (Kind::Board, _) => "Size | Grid",
    };
    let many = if spec.repeats { format!(" | list[{one}]") } else { String::new() };
    (format!("{one}{many} | None"), "None")
}

/// An option's entry in a docstring.
pub(super) fn help(spec: &Spec) -> String {
    let choices = long_choice(spec).map(|names| format!(": {}", names.join(", ")));
    let default = spec.default.map(|it| format!(" Default: {}.", it.replace("true", "True")));
    let (choices, default) = (choices.unwrap_or_default(), default.unwrap_or_default());
    let text = message(&format!("{}{choices}.{default}", spec.help)).worded(spelled);
    format!("{}: {text}", keyword(spec.name))
}

pub(super) fn field_annotation(field: &FieldSpec) -> String {
    type_name(field.field_type) + if field.is_optional { " | None" } else { "" }
}

fn type_name(field_type: FieldType) -> String {
    let name = match field_type {
        FieldType::Bool => "bool",
        FieldType::Whole | FieldType::Integer => "int",
        FieldType::Real => "float",
        FieldType::Name(names) => &literal(names),
        FieldType::Text => "str",
        FieldType::Cell | FieldType::Size => "tuple[int, int]",
        FieldType::Path | FieldType::Walk => "Path",
        FieldType::Points | FieldType::Array(ItemType::F64, _) => "FloatArray",
        FieldType::Array(ItemType::U8, _) => "Uint8Array",
        FieldType::Array(ItemType::Step, _) => "StepArray",
        FieldType::Array(ItemType::I32, _) => "Int32Array",
        FieldType::Array(ItemType::U32, _) => "Uint32Array",
        FieldType::Array(ItemType::Integer, _) => "ObjectArray",
        FieldType::List(&item) => &format!("list[{}]", type_name(item)),
    };
    name.into()
}

/// The array that the binding's `Stack` makes of this field.
pub(super) fn stacked_annotation(field: &FieldSpec) -> String {
    match (field.field_type, field.is_optional) {
        (FieldType::Whole, _) | (FieldType::Cell, false) => "Int64Array".into(),
        (FieldType::Real, _) => "FloatArray".into(),
        (FieldType::Bool, false) => "BoolArray".into(),
        (FieldType::Array(ItemType::U8 | ItemType::U32, 2), false) => type_name(field.field_type),
        _ => "ObjectArray".into(),
    }
}
