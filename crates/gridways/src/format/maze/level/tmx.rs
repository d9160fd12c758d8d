//! Tiled's XML, for maps and for tilesets. It is read as a stream, so deep nesting cannot overflow the stack.

use std::str::FromStr;

use gridways_core::internal::{ErrorExt, excerpt};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tiled::{Chunk, Map, Property, Tile, TileLayer, Tileset};
use crate::Error;

const MAX_DEPTH: usize = 100;

/// The layers have their groups in their names. A tileset's own file gives a map with only that tileset.
pub(super) fn parse(text: &str) -> Result<Map, Error> {
    let (mut reader, mut builder) = (Reader::from_str(text), Builder::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let done = match reader.read_event() {
            Ok(Event::Start(element)) => builder.open(&element),
            Ok(Event::Eof) if builder.open.is_empty() => return Ok(builder.map),
            Ok(Event::Eof) => Err("it is cut off".into()),
            Ok(other) => {
                builder.take(other);
                Ok(())
            }
            Err(cause) => Err(cause.to_string()),
        };
        if let Err(cause) = done {
            let above = text.bytes().take(reader.buffer_position() as usize);
            let message = format!(
                "this Tiled file cannot be read ({}); save it again from Tiled",
                excerpt(&cause)
            );
            return Err(
                Error::unreadable(message).at_line(1 + above.filter(|&byte| byte == b'\n').count())
            );
        }
    }
}

#[derive(Default)]
struct Builder {
    map: Map,
    is_infinite: bool,
    /// The tags of the elements that are open, and the names of the groups among them.
    open: Vec<String>,
    groups: Vec<String>,
}

fn text(element: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let found = element.try_get_attribute(name).map_err(|cause| cause.to_string())?;
    let value = found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).map(String::from));
    value.transpose().map_err(|cause| cause.to_string())
}

/// An attribute that is missing has the type's default.
fn value<T: FromStr + Default>(element: &BytesStart, name: &str) -> Result<T, String> {
    let parse = |text: String| text.parse().map_err(|_| format!("{name} cannot be '{text}'"));
    text(element, name)?.map_or(Ok(T::default()), parse)
}

impl Builder {
    fn open(&mut self, it: &BytesStart) -> Result<(), String> {
        let (tag, parents) = (it.name().0, Vec::from_iter(self.open.iter().map(String::as_str)));
        let (layer, tileset) = (self.map.layers.last_mut(), self.map.tilesets.last_mut());
        match (&parents[..], tag) {
            _ if parents.len() >= MAX_DEPTH => return Err("its elements nest too deeply".into()),
            ([], "map") => {
                self.is_infinite = value::<u8>(it, "infinite")? == 1;
                self.map.orientation = value(it, "orientation")?;
                self.map.staggeraxis = value(it, "staggeraxis")?;
                self.map.staggerindex = value(it, "staggerindex")?;
            }
            ([] | ["map"], "tileset") => {
                let (firstgid, source) = (value(it, "firstgid")?, text(it, "source")?);
                self.map.tilesets.push(Tileset { firstgid, source, tiles: Vec::new() });
            }
            ([.., "tileset"], "tile") if let Some(tileset) = tileset => {
                let class = text(it, "type")?.or(text(it, "class")?).unwrap_or_default();
                tileset.tiles.push(Tile {
                    id: value(it, "id")?,
                    r#type: class,
                    properties: Vec::new(),
                });
            }
            ([.., "tileset", "tile", "properties"], "property")
                if let Some(tile) = tileset.and_then(|tileset| tileset.tiles.last_mut()) =>
            {
                let content = value::<String>(it, "value")?.into();
                tile.properties.push(Property { name: value(it, "name")?, value: content });
            }
            (_, "group") => self.groups.push(value::<String>(it, "name")? + "/"),
            ([.., "map" | "group"], "layer") => self.map.layers.push(TileLayer {
                name: self.groups.concat() + &value::<String>(it, "name")?,
                width: value(it, "width")?,
                height: value(it, "height")?,
                data: Some(String::new()),
                chunks: self.is_infinite.then(Vec::new),
                ..TileLayer::default()
            }),
            ([.., "layer"], "data") if let Some(layer) = layer => {
                (layer.encoding, layer.compression) =
                    (value(it, "encoding")?, value(it, "compression")?);
            }
            ([.., "layer", "data"], "chunk") if let Some(layer) = layer => {
                let (width, height) = (value(it, "width")?, value(it, "height")?);
                let chunk =
                    Chunk { x: value(it, "x")?, y: value(it, "y")?, width, height, data: None };
                layer.chunks.get_or_insert_default().push(chunk);
            }
            ([.., "data" | "chunk"], "tile") => {
                self.add_data(&format!("{},", value::<u32>(it, "gid")?))
            }
            _ => {}
        }
        self.open.push(tag.into());
        Ok(())
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) => self.add_data(&text),
            Event::CData(text) => self.add_data(&text),
            Event::End(_) if self.open.pop().is_some_and(|tag| tag == "group") => {
                self.groups.pop();
            }
            _ => {}
        }
    }

    /// Adds `text` to the tiles of the layer or the chunk that is open, if one is.
    fn add_data(&mut self, text: &str) {
        let Some(layer) = self.map.layers.last_mut() else { return };
        let chunk = layer.chunks.as_mut().and_then(|chunks| chunks.last_mut());
        let data = match (self.open.last().map(String::as_str), chunk) {
            (Some("chunk"), Some(chunk)) => &mut chunk.data,
            (Some("data"), _) => &mut layer.data,
            _ => return,
        };
        data.get_or_insert_default().push_str(text);
    }
}
