//! Level editors' files. One layer of tile numbers becomes the maze.

mod ldtk;
#[cfg(test)]
mod tests;
mod tile_data;
mod tiled;
mod tmx;

use std::collections::BTreeSet;

use gridways_core::internal::text::number;
use gridways_core::internal::{Budget, Doubt, ErrorExt, excerpt, message};
use gridways_maze::internal::MazeExt;

use super::cells::read_cells;
use super::editor::Editor;
use super::ends;
use super::legend::{Alphabet, Legend, Meaning, Numbers, Symbol};
use super::options::MazeOptions;
use crate::maze::{Hex, Maze};
use crate::{Error, Table};

/// The most names that a message lists.
const MAX_LISTED: usize = 40;

/// The layer that was asked for.
struct Layer {
    tiles: Table<u32>,
    /// The names of the tiles, such as their properties. A name may stand for many tiles.
    names: Vec<(String, u32)>,
    hex: Option<Hex>,
    note: Option<String>,
}

impl Editor {
    pub(super) fn read(
        self,
        text: &str,
        options: &MazeOptions,
        budget: &Budget,
    ) -> Result<Maze, Error> {
        budget.require(8 * text.len() as u64, "reading this level")?;
        let layer = match self {
            Self::Tiled => tiled::read(text, options, budget)?,
            Self::Ldtk => ldtk::read(text, options, budget)?,
        };
        layer.into_maze(options.clone(), budget)
    }

    /// The paths of the other files that [`read`](Self::read) will need.
    pub(super) fn linked_files(
        self,
        text: &str,
        options: &MazeOptions,
    ) -> Result<Vec<String>, Error> {
        match self {
            Self::Tiled => tiled::linked_files(text, options),
            Self::Ldtk => ldtk::linked_files(text, options),
        }
    }
}

/// Whether an option gives a tile by a name, and not by its number.
fn is_name(symbol: &str) -> bool {
    symbol != "other" && number(symbol).is_none()
}

fn uses_names(options: &MazeOptions) -> bool {
    let tagged = options.extras().tags.iter().flat_map(|tag| tag.names());
    options.legend.iter().map(|entry| &entry.0).chain(tagged).any(|symbol| is_name(symbol))
}

impl Layer {
    fn into_maze(self, mut options: MazeOptions, budget: &Budget) -> Result<Maze, Error> {
        let extras = options.extras_mut();
        (extras.layer, extras.level, extras.files) = (None, None, Vec::new());
        if let Some((own, given)) = self.hex.zip(extras.hex).filter(|(own, given)| own != given) {
            return Err(Error::conflict(format!(
                "this map's hexagons are {own}, and not {given}; leave out <<hex>>"
            )));
        }
        extras.hex = extras.hex.or(self.hex);
        for names in extras.tags.iter_mut().flat_map(|tag| tag.lists_mut()) {
            let lists: Result<Vec<_>, _> =
                names.iter().map(|name| self.tiles_named(name)).collect();
            *names = lists?.concat();
        }
        options.legend = self.numbered_legend(&options.legend)?;
        if options.legend.is_empty() && options.numbers() == Numbers::Symbols {
            return Err(self.lack_of_legend());
        }
        let legend = Legend::new(&options, Alphabet::Tiles)?;
        let mut parsed = read_cells(self.tiles.size(), legend, budget, |cells| {
            self.tiles.rows().zip(0..).try_for_each(|(tiles, row)| {
                cells.push(row, tiles.iter().map(|&tile| Symbol::Number(tile.into())), None)
            })
        })?;
        parsed.maze = parsed.maze.with_notes(self.note.as_deref().map(message));
        ends::settle(parsed, &options)
    }

    /// The numbers that `symbol` stands for, as text.
    fn tiles_named(&self, symbol: &str) -> Result<Vec<String>, Error> {
        if !is_name(symbol) {
            return Ok(vec![symbol.into()]);
        }
        let tiles = self.names.iter().filter(|(name, _)| name == symbol);
        let tiles = Vec::from_iter(tiles.map(|(_, tile)| tile.to_string()));
        if tiles.is_empty() {
            return Err(Error::invalid(format!(
                "no tile has the property '{}'; give a tile's number{}",
                excerpt(symbol),
                self.or_a_name()
            )));
        }
        Ok(tiles)
    }

    /// The `given` legend, with each tile name replaced by the tile numbers that it stands for. If a
    /// tile gets several meanings, one given by number wins over one given by name. Among names, a wall
    /// wins.
    fn numbered_legend(
        &self,
        given: &[(String, Meaning)],
    ) -> Result<Vec<(String, Meaning)>, Error> {
        let (named, mut legend): (Vec<_>, Vec<_>) =
            given.iter().cloned().partition(|it| is_name(&it.0));
        let (walls, others): (Vec<_>, Vec<_>) = named.iter().partition(|it| it.1 == Meaning::Wall);
        for group in [&walls, &others] {
            let settled = BTreeSet::from_iter(legend.iter().map(|it| it.0.clone()));
            for (name, meaning) in group {
                let tiles =
                    self.tiles_named(name)?.into_iter().filter(|tile| !settled.contains(tile));
                legend.extend(tiles.map(|tile| (tile, *meaning)));
            }
        }
        // If names select only walls, all other tiles are open. If names select open tiles and no wall
        // is given, all other tiles are walls.
        let is_given = |meaning| given.iter().any(|entry| entry.1 == meaning);
        let rest = match (!walls.is_empty(), others.iter().any(|it| it.1 == Meaning::Open)) {
            _ if given.iter().any(|entry| entry.0 == "other") => None,
            (true, false) => Some(Meaning::Open),
            (false, true) if !is_given(Meaning::Wall) => Some(Meaning::Wall),
            _ => None,
        };
        legend.extend(rest.map(|meaning| ("other".into(), meaning)));
        Ok(legend)
    }

    /// The names that an option can give in place of numbers.
    fn usable_names(&self) -> BTreeSet<&str> {
        self.names
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| !name.ends_with("=true"))
            .collect()
    }

    fn or_a_name(&self) -> String {
        let names = self.usable_names();
        if names.is_empty() {
            String::new()
        } else {
            format!(", or one of the names {}", listed(names))
        }
    }

    fn lack_of_legend(&self) -> Error {
        let tiles = BTreeSet::from_iter(self.tiles.values());
        let tiles = Vec::from_iter(tiles.into_iter().map(u32::to_string));
        let more = if tiles.len() > MAX_LISTED { " and more" } else { "" };
        Error::new(
            crate::ErrorCode::UnknownSymbol,
            format!(
                "this layer holds the tiles {}{more}, where 0 is an empty cell; if every tile is a wall, \
                 pass <<open=0>> <<wall=other>>. Otherwise give <<wall>> a tile's number{}",
                tiles[..tiles.len().min(MAX_LISTED)].join(", "),
                self.or_a_name()
            ),
        )
        .with_symbols(self.usable_names().into_iter().map(String::from).chain(tiles).collect())
    }
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(
        names
            .into_iter()
            .take(MAX_LISTED)
            .map(|name| format!("'{:.100}'", name.replace(char::is_control, " "))),
    )
    .join(", ")
}

/// The place among `names` of the layer or the level that `option` asks for, or of the only one. A name
/// such as `walls` also matches the path `ground floor/walls`.
fn choose(option: &str, names: &[String], wanted: Option<&str>) -> Result<usize, Error> {
    let places = |matches: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..names.len()).filter(|&at| matches(&names[at])))
    };
    let mut found = places(&|name| wanted.is_none_or(|wanted| name == wanted));
    if let Some(wanted) = wanted.filter(|_| found.is_empty()) {
        found = places(&|name| name.strip_suffix(wanted).is_some_and(|path| path.ends_with('/')));
    }
    let all = listed(names.iter().map(String::as_str));
    let reading = |doubt: Doubt, name: &String| {
        let name = name.replace(|mark: char| mark.is_control() || "<>".contains(mark), " ");
        doubt.reading(format!("the map is '{name:.100}'"), format!("pass <<{option}={name:.100}>>"))
    };
    Err(match (&found[..], wanted.map(excerpt)) {
        (&[only], _) => return Ok(only),
        _ if names.is_empty() => {
            Error::unreadable(format!("this file has no {option} of tiles; add one"))
        }
        (_, None) => {
            let doubt = Doubt::new(format!("this file has {} {option}s", names.len()));
            names.iter().take(MAX_LISTED).fold(doubt, reading).into()
        }
        ([], Some(name)) => Error::invalid(format!(
            "no {option} of tiles is called '{name}'; give <<{option}>> one of {all}"
        )),
        (_, Some(name)) => Error::invalid(format!(
            "several {option}s are called '{name}'; give <<{option}>> one of {all} in full, or rename them"
        )),
    })
}

/// The text of a file that the level names by this `path`.
fn linked_text(path: &str, what: &str, options: &MazeOptions) -> Result<String, Error> {
    let file = options.extras().files.iter().find(|file| file.0 == path).ok_or_else(|| {
        Error::missing(format!(
            "this {what} is in '{}', which was not given with the map; give that file too, or have the \
             editor embed it",
            excerpt(path)
        ))
    })?;
    Ok(options.text.named_encoding()?.decode(&file.1).0.into_owned())
}

fn not_json(editor: &str, cause: &serde_json::Error) -> Error {
    let text = cause.to_string();
    let fault = excerpt(text.split(" at line ").next().unwrap_or_default());
    Error::unreadable(format!(
        "this {editor} file cannot be read ({fault}); save it again from {editor}"
    ))
    .at_line(cause.line())
}
