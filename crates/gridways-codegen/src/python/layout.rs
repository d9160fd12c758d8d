//! Python code, laid out as `ruff format` would.

/// As in `ruff.toml`.
pub(super) const LINE_LENGTH: usize = 100;

/// The names that `$used` may import, each list in the order that `ruff` wants.
const TYPING: &[&str] = &["Any", "ClassVar", "Literal", "TypedDict", "overload"];
const TYPES: &[&str] = &[
    "BoolArray",
    "Cell",
    "Cells",
    "File",
    "FloatArray",
    "Grid",
    "Int8Array",
    "Int64Array",
    "Lengths",
    "Links",
    "Number",
    "ObjectArray",
    "Offsets",
    "Path",
    "Point",
    "Points",
    "Progress",
    "Quantities",
    "Size",
    "Symbols",
    "SymbolValues",
    "Uint8Array",
    "Uint32Array",
    "Unpack",
];

fn fits(line: &str) -> bool {
    line.chars().count() <= LINE_LENGTH
}

fn one_per_line(indent: &str, items: &[String]) -> Vec<String> {
    items.iter().map(|item| format!("{indent}    {item},")).collect()
}

/// Splits at the commas that are outside all brackets.
pub(super) fn split_parameters(text: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = text.split(|character| {
        depth += i32::from("[(".contains(character)) - i32::from("])".contains(character));
        character == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).map(Into::into).collect()
}

/// A `def`, where `tail` follows its arrow. A comment in the tail moves to the first line.
pub(super) fn definition(
    indent: &str,
    head: &str,
    parameters: &[String],
    tail: &str,
) -> Vec<String> {
    let (tail, comment) = tail.split_at(tail.find("  #").unwrap_or(tail.len()));
    let whole = format!("{indent}{head}({}) -> {tail}", parameters.join(", "));
    if fits(&whole) {
        return vec![whole + comment];
    }
    let hanging = format!("{indent}    {}", parameters.join(", "));
    let middle = if fits(&hanging) { vec![hanging] } else { one_per_line(indent, parameters) };
    [vec![format!("{indent}{head}({comment}")], middle, vec![format!("{indent}) -> {tail}")]]
        .concat()
}

/// `start`, such as `values = `, and then a tuple of two or more items.
pub(super) fn assignment(indent: &str, start: &str, items: &[String]) -> Vec<String> {
    let whole = format!("{indent}{start}({})", items.join(", "));
    if fits(&whole) {
        return vec![whole];
    }
    [vec![format!("{indent}{start}(")], one_per_line(indent, items), vec![format!("{indent})")]]
        .concat()
}

/// Completes `start`, which is `from … import `, with the names that `code` uses.
pub(super) fn import(start: &str, code: &str) -> String {
    let outside_docstrings = code.split("\"\"\"").step_by(2).flat_map(str::lines);
    let statements = outside_docstrings.filter_map(|line| line.split('#').next());
    let words =
        statements.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)));
    let words = Vec::from_iter(words);
    let offered = if start.contains("typing") { TYPING } else { TYPES };
    let used = offered.iter().filter(|name| words.contains(name));
    let names: Vec<String> = used.map(|&name| name.into()).collect();
    let whole = format!("{start}{}", names.join(", "));
    if fits(&whole) {
        whole
    } else {
        format!("{start}(\n{}\n)", one_per_line("", &names).join("\n"))
    }
}

/// Wraps prose at the line length, with a hanging indent.
pub(super) fn wrapped(indent: &str, text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{indent}    {word}")),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}
