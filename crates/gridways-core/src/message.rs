//! Messages that refer to options in a neutral form, since each front end spells options
//! differently.

use std::fmt;

/// An option that a [`Message`] names, and perhaps a value for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    option: String,
    value: Option<String>,
}

impl Hint {
    /// The option's name in lower case with hyphens, such as `cut-corners`.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The value as text, such as `8` or `auto`.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// Reads `moves` or `moves=8`.
    fn parse(text: &str) -> Option<Self> {
        let (option, value) = text.split_once('=').map_or((text, None), |(o, v)| (o, Some(v)));
        let is_name = option.starts_with(char::is_alphabetic)
            && option.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        is_name.then(|| Self { option: option.into(), value: value.map(Into::into) })
    }
}

/// The options whose Rust methods take text, and not an enum or a number.
const TAKE_TEXT: [&str; 5] = ["wall", "open", "start-mark", "goal-mark", "encoding"];

/// The Rust method that sets the option, such as `` `method(Auto)` ``.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let method = match (self.option(), self.value()) {
            ("moves", Some("4")) => return f.write_str("`with_moves(Moves::Four)`"),
            ("moves", Some("8")) => return f.write_str("`with_moves(Moves::Eight(..))`"),
            ("moves", _) => "with_moves".into(),
            ("cut-corners", _) => "CutCorners".into(),
            ("mod", _) => "modulus".into(),
            ("offsets", _) => "Piece::from_offsets".into(),
            (option, _) => option.replace('-', "_"),
        };
        match self.value() {
            Some(value) if method == "CutCorners" => write!(f, "`{method}::{}`", variant(value)),
            Some(value) if TAKE_TEXT.contains(&self.option()) => write!(f, "`{method}({value:?})`"),
            Some(value)
                if let ("cost", Some((symbol, cost))) = (self.option(), value.rsplit_once('=')) =>
            {
                write!(f, "`cost({symbol:?}, {cost}.0)`")
            }
            Some(cell) if cell.contains(',') => write!(f, "`{method}(({cell}))`"),
            Some(value) => write!(f, "`{method}({})`", variant(value)),
            None => write!(f, "`{method}`"),
        }
    }
}

/// `thin-walls` as `ThinWalls`. Numbers stay as they are.
fn variant(name: &str) -> String {
    if !name.starts_with(|first: char| first.is_ascii_lowercase()) {
        return name.into();
    }
    let letters = name.split('-').flat_map(|word| word.chars().enumerate());
    letters.map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter }).collect()
}

/// The text of an error or a note. The options that it names are kept as data, so that a front
/// end can spell them its own way; `Display` spells them as Rust does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    /// Each hint, with the text before it. `ending` is the text after the last hint.
    hints: Vec<(String, Hint)>,
    ending: String,
}

impl Message {
    /// The options that it names, in order.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().map(|(_, hint)| hint)
    }

    /// The text, with each option spelled by `spell`.
    pub fn worded(&self, mut spell: impl FnMut(&Hint) -> String) -> String {
        let start = self.hints.iter().map(|(text, hint)| format!("{text}{}", spell(hint)));
        start.collect::<String>() + &self.ending
    }

    /// The text as [`message`] takes it.
    #[doc(hidden)]
    pub fn template(&self) -> String {
        self.worded(|Hint { option, value }| match value {
            Some(value) => format!("<<{option}={value}>>"),
            None => format!("<<{option}>>"),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Hint::to_string))
    }
}

/// Makes a message from a template, in which `<<index>>` names an option and `<<moves=8>>` gives it
/// a value too. A marker counts only at the start or after a space or `(`, so quoted user input is
/// not taken for one.
pub fn message(template: &str) -> Message {
    let (mut hints, mut taken) = (Vec::new(), 0);
    for (at, _) in template.match_indices("<<") {
        let begins_word = template[..at].chars().next_back().is_none_or(|c| " (".contains(c));
        if at >= taken
            && begins_word
            && let Some((marker, _)) = template[at + 2..].split_once(">>")
            && let Some(hint) = Hint::parse(marker)
        {
            hints.push((template[taken..at].into(), hint));
            taken = at + marker.len() + 4;
        }
    }
    Message { hints, ending: template[taken..].into() }
}

/// The user's input as it is shown in a message: cut to 32 characters, with control characters
/// escaped.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 32;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == MAX_CHARACTERS {
            shown.push('…');
            break;
        }
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_data_and_each_caller_spells_them() {
        let template = "<<method=thin-walls>> is wrong with <<at-most>>; pass <<mod=7>>";
        let text = message(template);
        let hints: Vec<_> = text.hints().map(|hint| (hint.option(), hint.value())).collect();
        assert_eq!(hints, [("method", Some("thin-walls")), ("at-most", None), ("mod", Some("7"))]);
        assert_eq!(
            text.to_string(),
            "`method(ThinWalls)` is wrong with `at_most`; pass `modulus(7)`"
        );
        assert_eq!(text.template(), template);
    }

    #[test]
    fn values_are_spelled_as_rust_takes_them() {
        let text = message("<<wall=red>> <<cost=W=4>> <<from=1,2>>").to_string();
        assert_eq!(text, r#"`wall("red")` `cost("W", 4.0)` `from((1,2))`"#);
    }

    #[test]
    fn the_users_own_text_names_no_option() {
        for text in ["'<<to>>' is not a cell", "a << b >> c", "<<>>", "<<to", "<<1=2>>"] {
            assert_eq!(message(text).hints().count(), 0, "{text}");
            assert_eq!(message(text).to_string(), text);
        }
    }
}
