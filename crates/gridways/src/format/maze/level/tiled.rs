//! Maps of the Tiled editor. The types follow its JSON format, and [`tmx`] fills them from XML.

use gridways_core::internal::{Budget, ErrorExt, SizeExt, TableExt, excerpt};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Layer, choose, linked_text, not_json, tile_data, tmx, uses_names};
use crate::format::maze::options::MazeOptions;
use crate::maze::Hex;
use crate::{Cell, Error, Size, Table};

/// The four highest bits of a tile's number say how it is flipped or turned.
const NUMBER_BITS: u32 = 0x0FFF_FFFF;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) staggeraxis: String,
    pub(super) staggerindex: String,
    pub(super) layers: Vec<TileLayer>,
    pub(super) tilesets: Vec<Tileset>,
}

/// A layer of any kind. Only a tile layer has `data` or `chunks`, and only a group layer has `layers`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TileLayer {
    pub(super) name: String,
    pub(super) encoding: String,
    pub(super) compression: String,
    pub(super) width: u32,
    pub(super) height: u32,
    #[serde(deserialize_with = "some_text")]
    pub(super) data: Option<String>,
    pub(super) chunks: Option<Vec<Chunk>>,
    pub(super) layers: Vec<TileLayer>,
}

/// A rectangle of tiles. A finite layer is one chunk.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    /// Numbers with commas between them, or base64.
    #[serde(deserialize_with = "some_text")]
    pub(super) data: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(alias = "class")]
    pub(super) r#type: String,
    pub(super) properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: Value,
}

/// A string's content, or what stands between the brackets of a list.
fn some_text<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let json = <&RawValue>::deserialize(from)?.get();
    Ok(Some(serde_json::from_str(json).unwrap_or_else(|_| json.trim_matches(['[', ']']).into())))
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn parse(text: &str) -> Result<Map, Error> {
    match is_xml(text) {
        true => tmx::parse(text),
        false => serde_json::from_str(text).map_err(|cause| not_json("Tiled", &cause)),
    }
}

/// The external tilesets, which matter only if an option names a tile's property.
pub(super) fn linked_files(text: &str, options: &MazeOptions) -> Result<Vec<String>, Error> {
    let tilesets = if uses_names(options) { parse(text)?.tilesets } else { Vec::new() };
    Ok(tilesets.into_iter().filter_map(|tileset| tileset.source).collect())
}

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Layer, Error> {
    if options.extras().level.is_some() {
        return Err(Error::conflict("a Tiled map is one level; leave out <<level>>"));
    }
    let mut map = parse(text)?;
    let (hex, mut layers) = (map.hex()?, Vec::new());
    flatten(std::mem::take(&mut map.layers), "", &mut layers);
    let names = Vec::from_iter(layers.iter().map(|layer| layer.name.clone()));
    let layer = &layers[choose("layer", &names, options.extras().layer.as_deref())?];
    let ([top, left], size) = extent(&layers)?;
    budget.require(12 * size.cells() as u64, &format!("reading a {size} level"))?;
    let (mut tiles, mut cells_left) = (vec![0; size.cells()], size.cells());
    for chunk in layer.chunks.iter().flatten().filter(|chunk| chunk.width > 0) {
        let in_layer = |error: Error| {
            error.reworded(|fault| format!("the layer '{}' {fault}", excerpt(&layer.name)))
        };
        let count = chunk.width as usize * chunk.height as usize;
        let overlap = || Error::unreadable("has chunks that overlap; save it again from Tiled");
        cells_left = cells_left.checked_sub(count).ok_or_else(overlap).map_err(in_layer)?;
        let data = chunk.data.as_deref().unwrap_or_default();
        let numbers = tile_data::decode(data, &layer.encoding, &layer.compression, count)
            .map_err(in_layer)?;
        let (row, col) = ((i64::from(chunk.y) - top) as u32, (i64::from(chunk.x) - left) as u32);
        for (numbers, row) in numbers.chunks(chunk.width as usize).zip(row..) {
            let cells = tiles[size.index(Cell::new(row, col))..].iter_mut();
            cells.zip(numbers).for_each(|(tile, number)| *tile = number & NUMBER_BITS);
        }
    }
    let note = ([top, left] != [0, 0])
        .then(|| format!("the cell 0,0 is at x {left} and y {top} of this infinite map"));
    Ok(Layer { tiles: Table::new(size, tiles), names: map.tile_names(options)?, hex, note })
}

/// Adds the layers of tiles to `all`, each with its groups in its name and its tiles in chunks.
fn flatten(layers: Vec<TileLayer>, path: &str, all: &mut Vec<TileLayer>) {
    for mut layer in layers {
        layer.name = format!("{path}{}", layer.name);
        flatten(std::mem::take(&mut layer.layers), &format!("{}/", layer.name), all);
        let (width, height, data) = (layer.width, layer.height, layer.data.take());
        if layer.chunks.is_none() && data.is_some() {
            layer.chunks = Some(vec![Chunk { x: 0, y: 0, width, height, data }]);
        }
        all.extend(layer.chunks.is_some().then_some(layer));
    }
}

/// The y and x of the top left cell, and the size. All layers count, so that they share their cells. The
/// corner is Tiled's own unless there are tiles above or left of it.
fn extent(layers: &[TileLayer]) -> Result<([i64; 2], Size), Error> {
    let chunks = || layers.iter().flat_map(|layer| layer.chunks.iter().flatten());
    let span = |along: fn(&Chunk) -> (i32, u32)| {
        // An even corner keeps the rows and columns of hexagons even or odd.
        let first = chunks().map(|it| i64::from(along(it).0)).fold(0, i64::min) & !1;
        let end = chunks().map(along).map(|(at, length)| i64::from(at) + i64::from(length)).max();
        (first, end.unwrap_or(0).abs_diff(first))
    };
    let ((top, rows), (left, cols)) = (span(|it| (it.y, it.height)), span(|it| (it.x, it.width)));
    Ok(([top, left], Size::checked(rows, cols)?))
}

impl Map {
    fn hex(&self) -> Result<Option<Hex>, Error> {
        Ok(match (&*self.orientation, self.staggeraxis == "x", self.staggerindex == "even") {
            // An isometric map is a grid of squares that is drawn turned.
            ("orthogonal" | "isometric" | "", ..) => None,
            ("hexagonal", false, false) => Some(Hex::OddR),
            ("hexagonal", false, true) => Some(Hex::EvenR),
            ("hexagonal", true, false) => Some(Hex::OddQ),
            ("hexagonal", true, true) => Some(Hex::EvenQ),
            (other, ..) => {
                return Err(Error::unreadable(format!(
                    "this map's orientation is '{}', in which a tile's neighbours are not those of a \
                     square or a hexagon; make it orthogonal, isometric or hexagonal",
                    excerpt(other)
                )));
            }
        })
    }

    /// A tile is named by its class, by each property that is set, and by `property=value`.
    fn tile_names(self, options: &MazeOptions) -> Result<Vec<(String, u32)>, Error> {
        let mut names = Vec::new();
        for tileset in self.tilesets {
            let tiles = match tileset.source.filter(|_| uses_names(options)) {
                Some(path) => external_tiles(&linked_text(&path, "map's tileset", options)?)
                    .map_err(|error| error.in_file(path))?,
                None => tileset.tiles,
            };
            for tile in tiles {
                let number = tileset.firstgid.saturating_add(tile.id);
                names.extend((!tile.r#type.is_empty()).then_some((tile.r#type, number)));
                for Property { name, value } in tile.properties {
                    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
                    names.push((format!("{name}={value}"), number));
                    names
                        .extend((!["", "false", "0"].contains(&&*value)).then_some((name, number)));
                }
            }
        }
        Ok(names)
    }
}

fn external_tiles(text: &str) -> Result<Vec<Tile>, Error> {
    let tileset = match is_xml(text) {
        true => tmx::parse(text)?.tilesets.pop(),
        false => Some(serde_json::from_str(text).map_err(|cause| not_json("Tiled", &cause))?),
    };
    tileset
        .map(|it| it.tiles)
        .ok_or_else(|| Error::unreadable("this is no tileset; check the map's link"))
}
