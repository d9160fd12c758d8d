//! Projects and levels of the LDtk editor.

use gridways_core::internal::{Budget, ErrorExt, SizeExt, TableExt, excerpt};
use serde::Deserialize;

use super::{Layer, choose, linked_text, not_json};
use crate::format::maze::options::MazeOptions;
use crate::{Cell, Error, Size, Table};

/// A project, a world and a level each have some of these fields. Any of them may be a file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    layer_instances: Option<Vec<LayerInstance>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    cols: u32,
    #[serde(rename = "__cHei")]
    rows: u32,
    #[serde(rename = "__gridSize")]
    pixels_per_cell: u32,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    layer_def_uid: i64,
    int_grid_csv: Vec<u32>,
    grid_tiles: Vec<PlacedTile>,
    auto_layer_tiles: Vec<PlacedTile>,
}

#[derive(Deserialize)]
struct PlacedTile {
    /// Its x and y in pixels.
    px: [i64; 2],
    /// Its number in the tileset, from 0.
    t: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
    tilesets: Vec<Definition>,
}

/// A layer's names for its numbers, or a tileset's tags for its tiles.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    uid: i64,
    int_grid_values: Vec<NamedValue>,
    enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct NamedValue {
    value: u32,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

fn parse(text: &str) -> Result<Node, Error> {
    serde_json::from_str(text).map_err(|cause| not_json("LDtk", &cause))
}

/// The level that the options ask for, and the project's definitions.
fn chosen_level(text: &str, options: &MazeOptions) -> Result<(Node, Definitions), Error> {
    let mut file = parse(text)?;
    let (definitions, mut levels) =
        (std::mem::take(&mut file.defs), std::mem::take(&mut file.levels));
    for Node { identifier: world, levels: own, .. } in std::mem::take(&mut file.worlds) {
        let in_world =
            |level: Node| Node { identifier: format!("{world}/{}", level.identifier), ..level };
        levels.extend(own.into_iter().map(in_world));
    }
    levels.extend(file.layer_instances.is_some().then_some(file));
    let names = Vec::from_iter(levels.iter().map(|level| level.identifier.clone()));
    let place = choose("level", &names, options.extras().level.as_deref())?;
    Ok((levels.swap_remove(place), definitions))
}

/// The level's own file, if the project saves its levels separately.
pub(super) fn linked_files(text: &str, options: &MazeOptions) -> Result<Vec<String>, Error> {
    let (level, _) = chosen_level(text, options)?;
    Ok(Vec::from_iter(level.external_rel_path.filter(|_| level.layer_instances.is_none())))
}

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Layer, Error> {
    let (mut level, definitions) = chosen_level(text, options)?;
    if let Some(path) = level.external_rel_path.filter(|_| level.layer_instances.is_none()) {
        level =
            parse(&linked_text(&path, "level", options)?).map_err(|error| error.in_file(path))?;
    }
    let mut layers = level.layer_instances.unwrap_or_default();
    layers.retain(|layer| layer.kind != "Entities");
    let names = Vec::from_iter(layers.iter().map(|layer| layer.name.clone()));
    let layer = layers.swap_remove(choose("layer", &names, options.extras().layer.as_deref())?);
    let size = Size::checked(layer.rows.into(), layer.cols.into())?;
    budget.require(4 * size.cells() as u64, &format!("reading a {size} level"))?;
    let names = layer.tile_names(definitions);
    Ok(Layer { tiles: layer.into_tiles(size)?, names, hex: None, note: None })
}

impl LayerInstance {
    fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn tile_names(&self, definitions: Definitions) -> Vec<(String, u32)> {
        if self.is_int_grid() {
            let own = definitions.layers.into_iter().filter(|it| it.uid == self.layer_def_uid);
            let values = own.flat_map(|it| it.int_grid_values);
            return values.filter_map(|it| Some((it.identifier?, it.value))).collect();
        }
        let own = definitions.tilesets.into_iter().filter(|it| Some(it.uid) == self.tileset);
        let tagged = |Tag { enum_value_id: name, tile_ids }| {
            tile_ids.into_iter().map(move |tile: u32| (name.clone(), tile.saturating_add(1)))
        };
        own.flat_map(|it| it.enum_tags).flat_map(tagged).collect()
    }

    /// A tile's number is 1 more than LDtk's, so that 0 can be an empty cell. Of stacked tiles, the top counts.
    fn into_tiles(self, size: Size) -> Result<Table<u32>, Error> {
        if self.is_int_grid() && self.int_grid_csv.len() == size.cells() {
            return Ok(Table::new(size, self.int_grid_csv));
        } else if self.is_int_grid() || self.pixels_per_cell == 0 {
            return Err(Error::unreadable(format!(
                "the layer '{}' does not hold the {size} cells that it declares; save it again from LDtk",
                excerpt(&self.name)
            )));
        }
        let mut tiles = vec![0; size.cells()];
        for PlacedTile { px, t } in self.auto_layer_tiles.iter().chain(&self.grid_tiles) {
            let along = |pixels: i64| {
                pixels.div_euclid(self.pixels_per_cell.into()).try_into().unwrap_or(u32::MAX)
            };
            let cell = Cell::new(along(px[1]), along(px[0]));
            if size.contains(cell) {
                tiles[size.index(cell)] = t.saturating_add(1);
            }
        }
        Ok(Table::new(size, tiles))
    }
}
