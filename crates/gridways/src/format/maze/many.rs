//! A file of many mazes, as `maze generate --count` writes it.

use std::ops::Range;

use gridways_core::internal::{ErrorExt, LimitsExt};

use super::options::{MazeFormat, MazeOptions};
use super::{array, ends, text};
use crate::format::json::{Fields, each_object, field, is_json, lines_above, offset_in};
use crate::format::scanner::Scanner;
use crate::maze::{Maze, Mazes};
use crate::{Error, Limits};

/// JSON objects that each hold a maze, as JSON Lines or in any other layout. Each maze is parsed
/// when it is asked for, so an error in it is reported only then.
///
/// ```
/// use gridways::Limits;
/// use gridways::format::{MazeFile, MazeOptions};
/// use gridways::maze::Mazes;
///
/// let lines = b"{\"grid\":[[1,9]]}\n{\"grid\":[[1,0,9]]}\n";
/// let file = MazeFile::detect(lines, &MazeOptions::new(), &Limits::new())?.expect("two mazes");
/// assert_eq!(file.maze(1, &Limits::new())?.size().cols, 3);
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeFile {
    text: String,
    objects: Vec<Range<usize>>,
    options: MazeOptions,
    /// `options` without those for text, for [`read_quickly`](Self::read_quickly). `None` if a
    /// format or a header is given, which only the text reader handles.
    for_arrays: Option<MazeOptions>,
}

impl MazeFile {
    /// The mazes of `bytes`, if it holds more than one. Any other file is for
    /// [`read_maze`](super::read_maze). O(bytes).
    pub fn detect(
        bytes: &[u8],
        options: &MazeOptions,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let format = options.format_of(bytes);
        let is_text = !matches!(format, MazeFormat::Npy | MazeFormat::Picture | MazeFormat::Pixels);
        if !is_text || !bytes.contains(&b'{') {
            return Ok(None);
        }
        limits.start().require(
            bytes.len() as u64 * if bytes.is_ascii() { 2 } else { 4 },
            "reading these mazes",
        )?;
        options.text.read(bytes, |text| {
            if !is_json(text) || text.matches('{').nth(1).is_none() {
                return Ok(None);
            }
            let objects = json_lines(text).map_or_else(|| objects_in_any_layout(text), Ok)?;
            if objects.len() < 2 {
                return Ok(None);
            }
            options.check_kind(true, false)?;
            let place = |it: &&str| offset_in(it, text)..offset_in(it, text) + it.len();
            Ok(Some(Self {
                text: text.into(),
                objects: objects.iter().map(place).collect(),
                options: options.clone(),
                for_arrays: (options.format == MazeFormat::Auto
                    && options.header == Default::default())
                .then(|| options.clone().text(Default::default())),
            }))
        })
    }

    /// The fast path, for an object whose first field is a `grid` of single digits. It returns
    /// `None` for any other object and for any error, which the general reader then reports.
    fn read_quickly(&self, object: &str, limits: &Limits) -> Option<Maze> {
        let options = self.for_arrays.as_ref()?;
        let mut scanner = Scanner::new(object.strip_prefix("{\"grid\":")?);
        let (mut digits, mut cols) = (Vec::with_capacity(object.len() / 2), None);
        scanner.list(|scanner| {
            let before = digits.len();
            scanner.list(|scanner| {
                digits.push(scanner.next().filter(u8::is_ascii_digit)? - b'0');
                Some(())
            })?;
            (*cols.get_or_insert(digits.len() - before) == digits.len() - before).then_some(())
        })?;
        let (cols, rest) = (cols?, format!("{{\"\":0{}", scanner.rest()));
        let fields: Fields = serde_json::from_str(&rest).ok()?;
        if fields.contains_key("grid") || field(&fields, &["costs"]).is_some() {
            return None;
        }
        let shape = [digits.len() / cols, cols];
        let strides = [cols as isize, 1];
        let parsed =
            array::parse(&digits, "|u1", &shape, &strides, options, &limits.start()).ok()?;
        ends::settle(text::with_ends(parsed, &fields, options).ok()?, options).ok()
    }

    fn read_plainly(&self, object: &str, limits: &Limits) -> Result<Maze, Error> {
        text::read(object, &self.options, &limits.start())
            .map_err(|error| error.at_line(1).lower_by(lines_above(object, &self.text)))
    }
}

impl Mazes for MazeFile {
    fn count(&self) -> usize {
        self.objects.len()
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        let missing = || Error::invalid(format!("there are only {} mazes", self.count()));
        let object = &self.text[self.objects.get(number).ok_or_else(missing)?.clone()];
        self.read_quickly(object, limits).map_or_else(|| self.read_plainly(object, limits), Ok)
    }
}

/// The objects of JSON Lines, found without parsing them, which is left to the threads.
fn json_lines(text: &str) -> Option<Vec<&str>> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let objects: Option<Vec<_>> =
        lines.map(|line| (line.starts_with('{') && line.ends_with('}')).then_some(line)).collect();
    objects.filter(|objects| objects.len() > 1)
}

fn objects_in_any_layout(text: &str) -> Result<Vec<&str>, Error> {
    let mut objects = Vec::new();
    let found = each_object(text, |_, object| {
        objects.push(object);
        Ok(())
    });
    // If even the first object is not valid JSON, the text is left to the reader of one maze, which
    // also accepts `NaN` and `Infinity`.
    if objects.is_empty() { Ok(objects) } else { found.map(|()| objects) }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::Random;
    use gridways_maze::internal::MazeExt;

    use super::*;

    fn detect(text: &str, options: &MazeOptions) -> Option<MazeFile> {
        MazeFile::detect(text.as_bytes(), options, &Limits::new()).unwrap()
    }

    #[test]
    fn the_quick_reader_agrees_with_the_plain_one() {
        let (mut random, limits, mut taken) = (Random::new(1), Limits::new(), 0);
        let plain = MazeOptions::new;
        let rules =
            [plain(), plain().wall(1), plain().costs(true), plain().moves(8).start_mark("2")];
        for round in 0..2000 {
            let (rows, cols) = (1 + random.below(4), 1 + random.below(4));
            let mut row = |_| {
                (0..cols).map(|_| [0, 1, 1, 1, 0, 1, 0, 9, 2][random.below(9) as usize]).collect()
            };
            let grid: Vec<Vec<u8>> = (0..rows).map(&mut row).collect();
            let ends =
                ["", r#","from":[0,1],"to":[0,0],"steps":1"#, r#", "goal": [1, 1]"#][round % 3];
            let ends = if round % 7 == 0 { r#","costs":true"# } else { ends };
            let line = format!("{{\"grid\":{grid:?}{ends}}}");
            let file = detect(&format!("{line}\n{line}"), &rules[round % 4]).unwrap();
            if let Some(quick) = file.read_quickly(&line, &limits) {
                let facts = |maze: Maze| {
                    let costs = maze.costs().cloned();
                    (
                        maze.grid().clone(),
                        maze.start(),
                        maze.goals().to_vec(),
                        maze.moves(),
                        costs,
                        maze.notes().to_vec(),
                    )
                };
                assert_eq!(
                    file.read_plainly(&line, &limits).map(facts),
                    Ok(facts(quick)),
                    "{line}"
                );
                taken += 1;
            }
        }
        assert!(taken > 500, "{taken}");
    }

    #[test]
    fn any_layout_is_split_and_a_fault_names_its_line() {
        let options = MazeOptions::new();
        for text in [
            "{\"grid\":[[1]]}\r\n\r\n{\"grid\":[[1],[1,1]]}\r\n",
            "[{\"grid\":[[1]]},\n\n{\"grid\":[[1],[1,1]]}]",
            "# two\n{\"grid\":[[1]]} {\n\"grid\":[[1],[1,1]]}",
        ] {
            let file = detect(text, &options).unwrap();
            assert!(file.count() == 2 && file.maze(0, &Limits::new()).is_ok());
            assert_eq!(file.maze(1, &Limits::new()).unwrap_err().line(), Some(3), "{text}");
        }
        for one in ["{\"grid\":[[1]],\"by\":{}}", "{{1,1},{0,9}}", "S.E"] {
            assert!(detect(one, &options).is_none(), "{one}");
        }
    }
}
