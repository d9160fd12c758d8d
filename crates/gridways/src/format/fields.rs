//! Splitting a line into its fields, with CSV's quoting and empty fields.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// Splits the lines of one file. Where the separator is not a comma, a comma is a decimal mark.
pub(super) struct Splitter {
    pub(super) separator: char,
    csv: RefCell<Reader>,
}

impl Splitter {
    /// The splitter for a file that has these lines.
    pub(super) fn of<'a>(sample: impl Iterator<Item = &'a str> + Clone) -> Self {
        let inner = |line: &'a str| line.trim_matches([' ', '\t', ',', ';', '|', '"']);
        let splits = |mark: char| sample.clone().any(|line| inner(line).contains(mark));
        // In `1,5 2,5` the space is the separator, but in `1,\t5` the tab is only padding.
        let stands_alone = |blank: char, parts: fn(&str, &str) -> bool| {
            sample.clone().any(|line| {
                let words = || line.split(blank).map(str::trim).filter(|word| !word.is_empty());
                words().zip(words().skip(1)).any(|(left, right)| parts(left, right))
            })
        };
        let by_space = stands_alone(' ', |left, right| {
            left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric)
        });
        let by_tab =
            stands_alone('\t', |left, right| !left.ends_with(',') && !right.starts_with(','));
        let has_spaced_fields = || {
            let mut fields = sample.clone().flat_map(|line| line.split('\t').skip(1));
            fields.any(|field| field.trim().contains(' '))
        };
        Self::new(match [';', '|'].into_iter().find(|&mark| splits(mark)) {
            Some(mark) => mark,
            None if by_tab && !by_space && !has_spaced_fields() => '\t',
            None if !by_space
                && (splits(',') || sample.clone().any(|line| line.starts_with(','))) =>
            {
                ','
            }
            None => ' ',
        })
    }

    /// The splitter for a file with this header. `None` if only spaces separate its names.
    pub(super) fn of_header(header: &str) -> Option<Self> {
        ['\t', ';', '|', ','].into_iter().find(|&mark| header.contains(mark)).map(Self::new)
    }

    fn new(separator: char) -> Self {
        // A row of a pasted array may span lines, so no line end is a terminator.
        let csv =
            ReaderBuilder::new().delimiter(separator as u8).terminator(Terminator::Any(0)).build();
        Self { separator, csv: RefCell::new(csv) }
    }

    /// The fields of `line`, without their quotes and padding. Empty ones at the end are left out.
    pub(super) fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let (mut rest, mut fields) = (without_empty_tail(line), Vec::new());
        let is_padding = |c: char| c.is_whitespace() && (c != self.separator || c == ' ');
        loop {
            rest = rest.trim_start_matches(is_padding);
            if rest.is_empty() {
                return fields;
            }
            let field;
            (field, rest) = rest.split_at(self.field_length(rest));
            let field = field.strip_suffix(self.separator).unwrap_or(field);
            fields.push(field.trim_ascii().trim_matches(['"', '\'']).trim_ascii());
        }
    }

    /// The length in bytes of the first field of `text`, including its separator unless that is a
    /// space.
    fn field_length(&self, text: &str) -> usize {
        if self.separator == ' ' {
            let quoted = text.strip_prefix(['"', '\'']).and_then(|rest| rest.find(&text[..1]));
            let from = quoted.map_or(0, |length| length + 1);
            return text[from..].find(char::is_whitespace).map_or(text.len(), |end| from + end);
        }
        let (mut csv, mut length) = (self.csv.borrow_mut(), 0);
        csv.reset();
        loop {
            let (result, taken, _) = csv.read_field(&text.as_bytes()[length..], &mut [0; 32]);
            length += taken;
            if result != ReadFieldResult::OutputFull {
                return length;
            }
        }
    }

    /// The fast path for a row of single digits with one separator between them, such as `1,0,1`.
    /// Returns whether `line` is such a row, and if so fills `digits`. The loops vectorise.
    pub(super) fn single_digits(&self, line: &str, digits: &mut Vec<u8>) -> bool {
        let (pairs, [last]) = without_empty_tail(line).as_bytes().as_chunks::<2>() else {
            return false;
        };
        digits.clear();
        digits.extend(pairs.iter().map(|pair| pair[0].wrapping_sub(b'0')));
        digits.push(last.wrapping_sub(b'0'));
        pairs.iter().fold(true, |all, pair| all & (pair[1] == self.separator as u8))
            && digits.iter().fold(true, |all, &digit| all & (digit <= 9))
    }
}

pub(super) fn without_empty_tail(mut line: &str) -> &str {
    loop {
        line = line.trim_end_matches([' ', '\t', '\r', '\n', ',', ';', '|']);
        match line.strip_suffix("\"\"") {
            Some(shorter) => line = shorter,
            None => return line,
        }
    }
}
