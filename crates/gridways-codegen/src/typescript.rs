//! The TypeScript types of the options and the answers, laid out as Biome would format them.

use gridways::api::{
    self, AnswerSpec, AnyVerb, FieldSpec, FieldType, Group, ItemType, Kind, LIMITS, Spec,
};
use gridways_core::internal::message;

const HEADER: &str =
    "// Generated from the option tables by `cargo run -p gridways-codegen`. Do not edit.\n";
const LINE_WIDTH: usize = 100;

/// The verbs of each board, with the prefix of that board's TypeScript types.
static BOARDS: &[(&str, &[&dyn AnyVerb])] = &[
    ("Maze", api::maze::VERBS),
    ("Tiles", api::tiles::VERBS),
    ("Tables", api::tiles::TABLE_VERBS),
    ("Walks", api::walks::VERBS),
];

/// Each file's path from the repository's root, and its text.
pub(crate) fn files() -> [(&'static str, String); 2] {
    [("js/src/generated-types.d.ts", types()), ("js/src/generated-kinds.js", kinds())]
}

fn verbs() -> impl Iterator<Item = &'static dyn AnyVerb> {
    BOARDS.iter().flat_map(|(_, verbs)| verbs.iter().copied())
}

/// Every option table, without duplicates.
fn groups() -> Vec<&'static Group> {
    let used = verbs().flat_map(|verb| verb.spec().groups.iter().chain(verb.spec().reading));
    let others = [&api::maze::PLANNER.group, &LIMITS.group];
    distinct(used.copied().chain(others), |group| group.name)
}

fn distinct<T, K: PartialEq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.iter().any(|other| key(other) == key(&item)) {
            kept.push(item);
        }
    }
    kept
}

/// The names of the options and fields whose values the package converts itself.
fn kinds() -> String {
    let list = |constant: &str, kinds: &[Kind]| {
        let specs = groups().into_iter().flat_map(|group| group.specs);
        let names = specs.filter(|spec| kinds.contains(&spec.kind)).map(|spec| quoted(spec.name));
        format!("export const {constant} = [{}];\n", distinct(names, String::clone).join(", "))
    };
    let lists = [
        list("TABLE_OPTIONS", &[Kind::Table, Kind::SwitchOrTable]),
        list("PUZZLE_OPTIONS", &[Kind::Puzzle]),
        list("CELL_OPTIONS", &[Kind::Cell]),
        list("LINK_OPTIONS", &[Kind::Link, Kind::Links]),
    ];
    [HEADER, "\n", &lists.concat(), &cell_fields()].concat()
}

/// The fields of the answers about mazes that hold rows and columns. Names that end in `xy` hold metres.
fn cell_fields() -> String {
    fn has_cells(field: FieldType) -> bool {
        match field {
            FieldType::List(&item) => has_cells(item),
            FieldType::Array(_, axes) => axes == 3,
            other => matches!(other, FieldType::Cell | FieldType::Path | FieldType::Points),
        }
    }
    let fields = api::maze::VERBS.iter().flat_map(|verb| verb.answer().fields);
    let fields = fields.filter(|field| has_cells(field.field_type) && !field.name.ends_with("xy"));
    let names = distinct(fields.map(|field| quoted(field.name)), String::clone);
    format!("export const CELL_FIELDS = [{}];\n", names.join(", "))
}

fn types() -> String {
    let mut blocks = vec![HEADER.into(), "import type * as V from \"./values.js\";\n".into()];
    blocks.extend(groups().into_iter().map(options));
    blocks.extend(BOARDS.iter().map(|(board, verbs)| board_types(board, verbs)));
    let answers = distinct(verbs().map(AnyVerb::answer), |answer| answer.name);
    blocks.extend(answers.into_iter().map(answer));
    blocks.join("\n")
}

fn options(group: &Group) -> String {
    // The WebAssembly module has one thread, and its own default for the memory limit.
    let is_limits = std::ptr::eq(group, &LIMITS.group);
    let specs = group.specs.iter().filter(|spec| !(is_limits && spec.name == "threads"));
    let option = |spec: &Spec| {
        let default = spec.default.filter(|_| !is_limits).map(|it| format!(" Default: {it}."));
        let help = in_javascript(&format!("{}.{}", spec.help, default.unwrap_or_default()));
        doc_comment(&help) + &member(&camel_case(spec.name), &option_type(spec))
    };
    let members: String = specs.map(option).collect();
    format!("export type {}Options = V.Optional<{{\n{members}}}>;\n", group.name)
}

/// The alternatives of a union.
fn option_type(spec: &Spec) -> Vec<String> {
    let numbers = || spec.placeholder.split('|');
    let single = match spec.kind {
        Kind::Switch => vec!["boolean".into()],
        Kind::Whole if numbers().all(|it| it.parse::<u64>().is_ok()) => {
            numbers().map(String::from).collect()
        }
        Kind::Real => vec!["number".into()],
        Kind::Text => vec!["string".into()],
        Kind::Symbol => vec!["string".into(), "number".into()],
        Kind::Choice(names) => names.iter().map(|name| format!("\"{name}\"")).collect(),
        // `values.d.ts` has a type with the name of each other kind.
        kind => vec![format!("V.{kind:?}")],
    };
    match spec.repeats && spec.kind != Kind::Mapping {
        true => vec![format!("V.OneOrMany<{}>", single.join(" | "))],
        false => single,
    }
}

/// The options of each verb, and the options for reading the board.
fn board_types(board: &str, verbs: &[&dyn AnyVerb]) -> String {
    let all_of = |groups: &[&Group]| {
        let each = groups.iter().map(|group| format!("{}Options", group.name));
        each.reduce(|all, next| format!("{all} & {next}")).unwrap_or("unknown".into())
    };
    let verb = |verb: &&dyn AnyVerb| {
        let (spec, name) = (verb.spec(), camel_case(verb.spec().name));
        let except = Vec::from_iter(spec.except.iter().map(|name| quoted(name))).join(" | ");
        match except.is_empty() {
            true => format!("  {name}: {};\n", all_of(spec.groups)),
            false => format!("  {name}: Omit<{}, {except}>;\n", all_of(spec.groups)),
        }
    };
    let members: String = verbs.iter().map(verb).collect();
    let reading = match verbs[0].spec().reading {
        [] => String::new(),
        groups => format!("export type {board}Reading = {};\n", all_of(groups)),
    };
    format!("{reading}export interface {board}Verbs {{\n{members}}}\n")
}

fn answer(answer: &AnswerSpec) -> String {
    let field = |field: &FieldSpec| {
        let name = camel_case(field.name) + if field.is_optional { "?" } else { "" };
        doc_comment(field.doc) + &member(&name, &[field_type(&field.field_type)])
    };
    let mut members: String = answer.fields.iter().map(field).collect();
    if answer.fields.iter().any(|field| matches!(field.field_type, FieldType::Array(_, 2..))) {
        members += "  shape: V.Pair;\n";
    }
    format!("export interface {} {{\n{members}}}\n", answer.name)
}

/// What `crates/gridways-wasm/src/answers.rs` makes of a field.
fn field_type(field: &FieldType) -> String {
    match field {
        FieldType::Name(names) => {
            return Vec::from_iter(names.iter().map(|name| format!("\"{name}\""))).join(" | ");
        }
        FieldType::List(item) => {
            let item = field_type(item);
            return if item.contains('|') { format!("({item})[]") } else { item + "[]" };
        }
        FieldType::Bool => "boolean",
        FieldType::Whole | FieldType::Real => "number",
        FieldType::Text => "string",
        FieldType::Cell | FieldType::Size => "V.Pair",
        FieldType::Path => "Int32Array",
        FieldType::Walk => "Int32Array | Float64Array",
        FieldType::Integer => "bigint",
        FieldType::Array(ItemType::U8, _) => "Uint8Array",
        FieldType::Array(ItemType::Step, _) => "Int8Array | Int32Array",
        FieldType::Array(ItemType::I32, _) => "Int32Array",
        FieldType::Array(ItemType::U32, _) => "Uint32Array",
        FieldType::Array(ItemType::F64, _) | FieldType::Points => "Float64Array",
        FieldType::Array(ItemType::Integer, _) => "bigint[]",
    }
    .into()
}

/// A member whose type is a union, on as few lines as hold it.
fn member(name: &str, union: &[String]) -> String {
    let (on_one_line, on_many) = (union.join(" | "), union.join("\n    | "));
    let layouts =
        [format!("  {name}: {on_one_line};\n"), format!("  {name}:\n    {on_one_line};\n")];
    let fits = |layout: &String| layout.lines().all(|line| line.chars().count() <= LINE_WIDTH);
    layouts.into_iter().find(fits).unwrap_or_else(|| format!("  {name}:\n    | {on_many};\n"))
}

fn doc_comment(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("  /** {text} */\n") }
}

/// Help with the options that it names spelled as JavaScript takes them.
fn in_javascript(help: &str) -> String {
    message(help).worded(|hint| match (camel_case(hint.option()), hint.value()) {
        (name, Some(number)) if number.parse::<f64>().is_ok() => format!("`{name}: {number}`"),
        (name, Some(text)) => format!("`{name}: \"{text}\"`"),
        (name, None) => format!("`{name}`"),
    })
}

/// An option's name as a string literal.
fn quoted(name: &str) -> String {
    format!("\"{}\"", camel_case(name))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split(['-', '_']);
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
