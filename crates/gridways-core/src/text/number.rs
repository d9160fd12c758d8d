//! Numbers in files, as programs and spreadsheets write them.

const WORDS: [(&[&str], f64); 5] = [
    (&["true", "wahr", "vrai"], 1.0),
    (&["false", "falsch", "faux"], 0.0),
    (&["inf", "+inf", "infinity", "np.inf", "math.inf", "∞"], f64::INFINITY),
    (&["-inf", "-infinity"], f64::NEG_INFINITY),
    (&["nan", "np.nan", "na", "n/a", "null", "none"], f64::NAN),
];

/// Reads `1`, `2.5`, `2,5`, `1e3`, `1.0f`, `true`, `inf` and `nan`.
///
/// The value is the nearest double, from which an integer up to 2^53, or a decimal of up to 15
/// digits, is recovered exactly. A number too large or small for a double is not read, since it
/// would turn into infinity or 0.
#[inline]
pub fn number(word: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some(f64::from(digit - b'0'));
    }
    let bare = word.strip_suffix(['f', 'F']).unwrap_or(word);
    if !bare.ends_with(|last: char| last.is_ascii_digit() || last == '.') {
        let names = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        return WORDS.iter().find(|entry| names(entry.0)).map(|entry| entry.1);
    }
    let value: f64 = bare.parse().or_else(|_| bare.replacen(',', ".", 1).parse()).ok()?;
    let is_zero = || !bare.split(['e', 'E']).take(1).any(|digits| digits.contains(NONZERO));
    // Adding 0 turns -0 into 0.
    (value.is_finite() && (value != 0.0 || is_zero())).then_some(value + 0.0)
}

const NONZERO: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// Reads an integer such as `3`, or `3.0` or `3e+00` as NumPy saves it. `None` if it does not fit
/// in `T`.
#[inline]
pub fn whole_number<T: TryFrom<i64>>(word: &str) -> Option<T> {
    let has_digit = || word.contains(|digit: char| digit.is_ascii_digit());
    let spelled = || number(word).filter(|value| value.fract() == 0.0 && has_digit());
    word.parse::<i64>().ok().or_else(|| spelled().map(|value| value as i64))?.try_into().ok()
}
