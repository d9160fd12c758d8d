//! A robot's occupancy map, as ROS's map_server reads it: a YAML file and the image that it names.

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt, message};
use gridways_maze::internal::{CostsExt, MazeExt, MissingEnds, cost_of_nav2_value};
use serde_json::Value;

use super::options::{MazeFormat, MazeHeader, MazeOptions, Unknown};
use super::picture::masks;
use crate::maze::{Costs, Frame, Maze};
use crate::picture::{Picture, Rgba, luma};
use crate::{Error, Limits};

const KEYS: [&str; 6] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
/// The grey level in which map_saver writes unknown space.
const SAVED_UNKNOWN: u8 = 205;
/// A map's YAML has about seven lines, so a file longer than this is not examined.
const MAX_BYTES: usize = 1 << 16;

/// The YAML file of a ROS map. The library opens no file, so the caller fetches the image.
///
/// ```
/// use gridways::Limits;
/// use gridways::format::{MazeOptions, RosMap};
///
/// let yaml = b"image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\n\
///     occupied_thresh: 0.65\nfree_thresh: 0.196";
/// let map = RosMap::detect(yaml, &MazeOptions::new())?.unwrap();
/// assert_eq!(map.image(), "a.pgm");
/// let maze = map.read(b"P2 2 1 255 254 205", &MazeOptions::new(), &Limits::new())?;
/// assert!(!maze.is_open(maze.cell_at([1.75, 2.25])?));
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("occupancy grid", "map_server"))]
pub struct RosMap {
    image: String,
    frame: Frame,
    negate: bool,
    occupied: f64,
    free: f64,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Trinary,
    /// What lies between the thresholds is partly occupied.
    Scale,
    /// A pixel's level is its occupancy in per cent, and above 100 is unknown.
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Space {
    Free,
    /// Between the thresholds, with one of nav2's cost values. Only a map that is read with costs has it.
    Partial(u8),
    Occupied,
    Unknown,
}

impl RosMap {
    /// `None` if `bytes` are some other file. One with two of a map's keys is taken for a map.
    pub fn detect(bytes: &[u8], options: &MazeOptions) -> Result<Option<Self>, Error> {
        if options.format_of(bytes) != MazeFormat::Auto
            || bytes.len() > MAX_BYTES
            || !bytes.contains(&b':')
        {
            return Ok(None);
        }
        // If the bytes are not text, the maze reader reports that.
        let Ok(text) = options.text.read(bytes, |text| Ok(text.to_owned())) else {
            return Ok(None);
        };
        let has_key = |key: &&str| {
            let is_key = |part: &str| {
                part.split_once(':')
                    .is_some_and(|(name, _)| name.trim_matches([' ', '\t', '"', '\'']) == *key)
            };
            text.lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(|line| line.split(['{', ',']))
                .any(is_key)
        };
        // A maze in JSON may have such keys beside its rows.
        let is_map = KEYS.into_iter().filter(has_key).count()
            >= if text.trim_start().starts_with('{') { 5 } else { 2 };
        is_map.then(|| Self::parse(&text)).transpose()
    }

    fn parse(text: &str) -> Result<Self, Error> {
        let fields: Value = serde_saphyr::from_str(text).map_err(|fault| {
            let cause = fault.without_snippet().to_string();
            Error::unreadable(format!(
                "this ROS map is not YAML: {}; fix that place",
                cause.replace("<<", "<")
            ))
        })?;
        let as_number = |value: &Value| value.as_f64().or_else(|| number(value.as_str()?));
        let share = |value: &Value| as_number(value).filter(|share| (0.0..=1.0).contains(share));
        let pose = |value: &Value| {
            value.as_array()?.iter().map(as_number).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let switch = |value: &Value| {
            value.as_bool().or(share(value).filter(|it| it.fract() == 0.0).map(|it| it == 1.0))
        };
        let mode = |value: &Value| match &*value.as_str()?.to_lowercase() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let name = |value: &Value| value.as_str().filter(|name| !name.is_empty()).map(String::from);
        let map = Self {
            image: field(&fields, "image", "a file's name, such as map.pgm", name)?,
            frame: Frame::new(
                field(&fields, "resolution", "a cell's side in metres, such as 0.05", as_number)?,
                field(&fields, "origin", "x, y and yaw, such as [-10.0, -10.0, 0.0]", pose)?,
            )?,
            negate: field(&fields, "negate", "0 or 1", switch)?,
            occupied: field(&fields, "occupied_thresh", "from 0 to 1, such as 0.65", share)?,
            free: field(&fields, "free_thresh", "from 0 to 1, such as 0.196", share)?,
            mode: match fields.get("mode") {
                Some(_) => field(&fields, "mode", "trinary, scale or raw", mode)?,
                None => Mode::Trinary,
            },
        };
        if map.free > map.occupied {
            return Err(Error::unreadable(
                "free_thresh is above occupied_thresh; swap them, or lower it",
            ));
        }
        Ok(map)
    }

    /// The image's path. A relative path starts at the YAML file's folder.
    pub fn image(&self) -> &str {
        &self.image
    }

    /// The maze whose cells are the pixels of `image`, with the map's [`Frame`]. O(pixels).
    pub fn read(
        &self,
        image: &[u8],
        options: &MazeOptions,
        limits: &Limits,
    ) -> Result<Maze, Error> {
        refuse_other_readings(options)?;
        let budget = limits.start();
        let picture = Picture::decode_exactly(image, 1, &budget)?;
        let spaces: [Space; 256] =
            std::array::from_fn(|level| self.space(level as u8, options.costs));
        let space = |[red, green, blue, opacity]: Rgba| match self.mode {
            Mode::Trinary | Mode::Scale if opacity < 255 => Space::Unknown,
            _ => spaces[usize::from(luma([red, green, blue]))],
        };
        let [grid] = masks(&picture, |pixel| match space(pixel) {
            Space::Unknown => (options.unknown == Some(Unknown::Open)).into(),
            known => (known != Space::Occupied).into(),
        })?;

        let (mut unknown, mut freed) = (0, 0);
        picture.tally(|pixel, count| match space(pixel) {
            Space::Unknown => unknown += count,
            Space::Free if pixel[..3] == [SAVED_UNKNOWN; 3] => freed += count,
            _ => {}
        });
        let (cells, mut notes) = (picture.size.cells(), Vec::new());
        if options.unknown.is_none() && unknown > 0 {
            let what = if self.mode == Mode::Trinary || options.costs {
                "unknown"
            } else {
                "unknown or partly occupied"
            };
            notes.push(message(&format!(
                "{what} space is wall ({unknown} of {cells} cells); to cross it, pass <<unknown=open>>"
            )));
        }
        if freed > 0
            && self.mode == Mode::Trinary
            && !self.negate
            && options.unknown != Some(Unknown::Open)
        {
            notes.push(message(&format!(
                "free_thresh {} makes the grey that map_saver writes for unknown space free, as it does in nav2 ({freed} of {cells} cells); to keep it unknown, set free_thresh to 0.196",
                self.free
            )));
        }
        let mut maze = Maze::new(grid).with_frame(self.frame)?.with_notes(notes);
        if options.costs {
            budget.require(8 * cells as u64, "giving this map costs")?;
            let cost = |pixel| match space(pixel) {
                Space::Partial(value) => cost_of_nav2_value(value.into()),
                _ => 1.0,
            };
            let mut costs = Vec::with_capacity(cells);
            picture.map_rows(cost, |row| costs.extend_from_slice(row));
            maze = maze.with_costs(Costs::from_values(picture.size, costs)?)?;
        }
        options.finish(maze, MissingEnds::default(), &[])
    }

    /// What a grey level stands for. As in nav2, each threshold includes its own value, free wins
    /// where both apply, and the arithmetic is in 32-bit floats.
    fn space(&self, level: u8, has_costs: bool) -> Space {
        let occupancy = match self.mode {
            Mode::Raw if level > 100 => return Space::Unknown,
            Mode::Raw if level == 100 => return Space::Occupied,
            Mode::Raw => f32::from(level) / 100.0,
            _ if self.negate => f32::from(level) / 255.0,
            _ => 1.0 - f32::from(level) / 255.0,
        };
        if occupancy <= self.free as f32 {
            Space::Free
        } else if occupancy >= self.occupied as f32 {
            Space::Occupied
        } else if has_costs && self.mode != Mode::Trinary {
            let share = match self.mode {
                Mode::Scale => (f64::from(occupancy) - self.free) / (self.occupied - self.free),
                _ => occupancy.into(),
            };
            // nav2 rounds the occupancy to a per cent, and scales that to its value for an obstacle.
            Space::Partial(((share * 100.0).round() * 2.54).min(252.0) as u8)
        } else {
            Space::Unknown
        }
    }
}

fn field<T>(
    fields: &Value,
    key: &str,
    wanted: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<T, Error> {
    let Some(value) = fields.get(key) else {
        return Err(Error::unreadable(format!("this ROS map has no '{key}'; add it: {wanted}")));
    };
    read(value).ok_or_else(|| {
        Error::unreadable(format!(
            "this ROS map's '{key}' is {}; make it {wanted}",
            excerpt(&value.to_string())
        ))
    })
}

fn refuse_other_readings(options: &MazeOptions) -> Result<(), Error> {
    let option = match options {
        _ if options.threshold.is_some() => "<<threshold>>",
        _ if options.heights => "<<heights>>, or give it a second table",
        _ if options.is_costmap => "<<format>>",
        _ if !options.extras().tags.is_empty() => "<<portal>>, <<one-way>> and <<key>>",
        _ if options.header != MazeHeader::Auto => "<<header>>",
        _ if !options.legend.is_empty() => "<<wall>>, <<open>>, <<cost>> and the marks",
        _ => return Ok(()),
    };
    Err(Error::conflict(format!("a ROS map's YAML says what its pixels mean; leave out {option}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    const YAML: &str = "image: a.pgm\nresolution: 0.05\norigin: [-1, 2.5, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

    fn detect(yaml: &str) -> Result<Option<RosMap>, Error> {
        RosMap::detect(yaml.as_bytes(), &MazeOptions::new())
    }

    #[test]
    fn each_mode_sorts_the_levels() {
        for (from, to, wanted) in [
            ("", "", "##??.."),
            ("0.196", "0.25", "##?..."),
            ("negate: 0", "negate: true", ".??###"),
            ("negate: 0", "negate: 0\nmode: scale", "##??.."),
            ("negate: 0", "negate: 0\nmode: raw", ".?#???"),
        ] {
            let map = detect(&YAML.replacen(from, to, 1)).unwrap().unwrap();
            let [strict, lax] = [Unknown::Wall, Unknown::Open].map(|unknown| {
                let options = MazeOptions::new().unknown(unknown);
                map.read(b"P2 6 1 255 0 60 100 205 206 254", &options, &Limits::new()).unwrap()
            });
            let symbol = |cell| {
                ['#', '?', '.'][usize::from(strict.is_open(cell)) + usize::from(lax.is_open(cell))]
            };
            assert_eq!(
                (0..6).map(|col| symbol(Cell::new(0, col))).collect::<String>(),
                wanted,
                "{to}"
            );
        }
    }

    fn is_open(yaml: &str, image: &[u8]) -> bool {
        let options = MazeOptions::new();
        let maze = detect(yaml).unwrap().unwrap().read(image, &options, &Limits::new()).unwrap();
        maze.is_open(Cell::new(0, 0))
    }

    #[test]
    fn a_threshold_includes_its_own_value() {
        for mode in ["trinary", "scale"] {
            let yaml = format!("{}mode: {mode}", YAML.replace("0.196", "0").replace("0.65", "1"));
            let map = detect(&yaml).unwrap().unwrap();
            let wanted = [Space::Occupied, Space::Unknown, Space::Unknown, Space::Free];
            assert!([0, 1, 254, 255].map(|level| map.space(level, false)) == wanted, "{mode}");
        }
    }

    #[test]
    fn sixteen_bits_are_scaled_and_not_stretched() {
        for (level, wanted) in [(254, false), (30000, false), (65000, true)] {
            assert_eq!(is_open(YAML, format!("P2 1 1 65535 {level}").as_bytes()), wanted);
        }
    }

    #[test]
    fn a_colour_counts_by_its_luma() {
        assert!(is_open(YAML, b"P3 1 1 255 255 255 0"));
        assert!(!is_open(YAML, b"P3 1 1 255 255 140 255"));
    }

    #[test]
    fn transparency_is_unknown_except_in_raw_mode() {
        let header =
            b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
        for (mode, pixel, wanted) in [
            ("trinary", [254, 255], true),
            ("trinary", [254, 254], false),
            ("scale", [254, 0], false),
            ("raw", [0, 0], true),
        ] {
            let image = [&header[..], &pixel].concat();
            assert_eq!(is_open(&format!("{YAML}mode: {mode}"), &image), wanted, "{mode}");
        }
    }

    #[test]
    fn any_style_of_yaml_is_the_same_map() {
        for yaml in [
            format!("\u{FEFF}# saved\n---\n{}", YAML.replace('\n', "\r\n")),
            YAML.replace("[-1, 2.5, 0]", "\n- -1\n- 2.5\n- -0.0").replace("0.05", "5e-2 # metres"),
            YAML.replace("a.pgm", "\"a.pgm\"\nframe_id: map"),
            format!("{{{}}}", YAML.trim().replace('\n', ", ")),
        ] {
            assert_eq!(detect(&yaml), detect(YAML), "{yaml}");
        }
        assert_eq!(detect("origin: my game\n1 1\n0 9"), Ok(None));
    }

    #[test]
    fn a_fault_names_its_key() {
        for (from, to, cause) in [
            ("resolution: 0.05", "", "no 'resolution'"),
            ("0.05", "0", "resolution"),
            ("2.5, 0", "2.5", "'origin'"),
            ("0.65", "65", "'occupied_thresh' is 65"),
            ("0.65", "0.1", "free_thresh is above"),
            ("negate: 0", "negate: 0\nmode: fancy", "'mode'"),
            ("0]", "0", "not YAML"),
        ] {
            let message = detect(&YAML.replacen(from, to, 1)).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
