//! Separators, brackets, and the words between them.

/// The brackets that open a list or a tuple.
pub const OPENERS: [char; 3] = ['[', '{', '('];
/// Those that close one, in the same order.
pub const CLOSERS: [char; 3] = [']', '}', ')'];

/// Whether a character separates values: white space, `,`, `;`, `|`, a quote, or a box-drawing
/// character.
#[inline]
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '\'' | '─'..='╿')
}

/// The pieces of `text` between separators.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// As [`words`], but brackets are separators too.
pub fn bare_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)).flat_map(words)
}

/// Whether a line is an underline or a table's border, such as `-----` or `|---|---|`.
pub fn is_rule(line: &str) -> bool {
    line.chars().all(|character| "-=_*~:+".contains(character) || is_separator(character))
        && line.matches(['-', '=', '_', '*', '~']).nth(2).is_some()
}

/// The words and numbers of a name, in lower case: `startX2` is `start`, `x` and `2`.
pub fn name_words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for next in name.chars() {
        if last.is_lowercase() && next.is_uppercase() || last.is_numeric() != next.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(next);
        last = next;
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
