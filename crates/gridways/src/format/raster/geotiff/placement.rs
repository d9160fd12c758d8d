//! The tags that place a GeoTIFF in the world (OGC 19-008r4).

use gridways_core::internal::ErrorExt;
use gridways_maze::internal::Projection;
use tiff::tags::Tag;

use super::{Decoder, optional, text_of};
use crate::format::raster::{geo_key, looks_geographic};
use crate::maze::Frame;
use crate::{Error, Size};

const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// The EPSG codes of the metre, the foot, the US survey foot and the kilometre, with their metres.
const UNITS: [(u16, f64); 4] = [(9001, 1.0), (9002, 0.3048), (9003, 1200.0 / 3937.0), (9036, 1e3)];

/// From a column and a row, counted from the top left, to x and y: `[x, y]` of the origin, of a step to
/// the right, and of a step down.
pub(super) type Transform = [[f64; 2]; 3];

/// The offset of the transform's origin from the top left corner, in cells: 0.5 if it is a cell's
/// centre.
fn inset(projection: Option<&Projection>) -> f64 {
    let kind = projection.and_then(|projection| geo_key(projection, RASTER_TYPE));
    if kind == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 }
}

fn point([origin, right, down]: Transform, col: f64, row: f64) -> [f64; 2] {
    [0, 1].map(|axis| origin[axis] + col * right[axis] + row * down[axis])
}

pub(super) fn read(
    decoder: &mut Decoder,
    size: Size,
) -> Result<(Option<Frame>, Option<Projection>), Error> {
    let mut numbers =
        |tag| optional(decoder, tag, |value| value.into_f64_vec()).map(Option::unwrap_or_default);
    let (scale, ties) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let (matrix, numbers) =
        (numbers(Tag::ModelTransformationTag)?, numbers(Tag::GeoDoubleParamsTag)?);
    let text = text_of(decoder, Tag::GeoAsciiParamsTag)?.unwrap_or_default();
    let keys = optional(decoder, Tag::GeoKeyDirectoryTag, |value| value.into_u16_vec())?;
    let projection = keys.map(|keys| Projection { keys, numbers, text });
    let transform = match (&scale[..], &ties[..], &matrix[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..], _) => {
            [[x - col * width, y + row * height], [width, 0.0], [0.0, -height]]
        }
        (.., &[a, b, _, x, c, d, _, y, ..]) => [[x, y], [a, c], [b, d]],
        (_, [], []) => return Ok((None, None)),
        _ => return Err(not_a_grid()),
    };
    let [_, right, down] = transform;
    let sides = [right, down].map(|[x, y]| x.hypot(y));
    // This is 1 if the rows run downwards at a right angle to the columns.
    let sine = (right[1] * down[0] - right[0] * down[1]) / (sides[0] * sides[1]);
    if sine.is_nan() || sine < 1.0 - 1e-12 {
        return Err(not_a_grid());
    }
    let inset = inset(projection.as_ref());
    let [x, y] = point(transform, -inset, f64::from(size.rows) - inset);
    let frame = Frame::with_cell_size(sides, [x, y, right[1].atan2(right[0])])?;
    let guess = (!looks_geographic(frame, size)).then_some(1.0);
    let unit = projection.as_ref().map_or(Ok(guess), |projection| unit(projection, guess))?;
    Ok((Some(frame.with_unit(unit)), projection))
}

fn not_a_grid() -> Error {
    Error::unreadable(
        "this raster is mirrored, sheared, or placed only by control points; resample it with gdalwarp",
    )
}

/// The metres in the unit of the coordinates, or `None` for degrees. `guess` is for keys that name no system.
fn unit(projection: &Projection, guess: Option<f64>) -> Result<Option<f64>, Error> {
    let key = |id| geo_key(projection, id);
    let is_projected = key(MODEL_TYPE) == Some(1) || key(PROJECTED_SYSTEM).is_some();
    if key(MODEL_TYPE) == Some(GEOGRAPHIC) || !is_projected && key(GEOGRAPHIC_SYSTEM).is_some() {
        return Ok(None);
    }
    let Some(code) = key(LINEAR_UNIT) else { return Ok(guess.or(is_projected.then_some(1.0))) };
    let own = key(LINEAR_UNIT_SIZE).and_then(|at| projection.numbers.get(usize::from(at)).copied());
    let metres = UNITS.iter().find(|unit| unit.0 == code).map(|unit| unit.1).or(own);
    metres.map(Some).ok_or_else(|| {
        Error::unreadable(format!(
            "this raster's unit has the EPSG code {code}, which is not known; project it to metres with \
             gdalwarp -t_srs"
        ))
    })
}

/// The transform for a table of this `size`, in the convention that `projection` names.
pub(super) fn transform(frame: Frame, size: Size, projection: Option<&Projection>) -> Transform {
    let ([width, height], [x, y, yaw]) = (frame.cell_size(), frame.origin());
    let ((sin, cos), inset) = (yaw.sin_cos(), inset(projection));
    let (right, down) = ([width * cos, width * sin], [height * sin, -height * cos]);
    [point([[x, y], right, down], inset, inset - f64::from(size.rows)), right, down]
}
