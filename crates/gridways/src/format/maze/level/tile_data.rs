//! The encodings of a Tiled layer. Each error completes a sentence that begins with the layer's name.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use gridways_core::internal::{ErrorExt, excerpt};
use ruzstd::decoding::StreamingDecoder;

use crate::Error;

/// zstd's levels up to 19 use a window of at most this many bytes, however short the data.
const USUAL_WINDOW: u64 = 1 << 23;

/// Exactly `count` tile numbers. The caller has checked that so many fit in memory.
pub(super) fn decode(
    data: &str,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, Error> {
    let numbers = match encoding {
        "" | "csv" => {
            let fields = data.split(',').map(str::trim).filter(|field| !field.is_empty());
            let number =
                |field: &str| field.parse().map_err(|_| damaged(&format!("'{field}' is no tile")));
            fields.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        "base64" => {
            let packed = BASE64_STANDARD.decode(String::from_iter(data.split_ascii_whitespace()));
            let packed = packed.map_err(|cause| damaged(&cause.to_string()))?;
            let bytes = unpack(&packed, compression, 4 * count as u64)?;
            Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes))
        }
        other => return Err(unknown("encoding", other)),
    };
    if numbers.len() != count {
        let found = if numbers.len() > count { "more".into() } else { numbers.len().to_string() };
        return Err(Error::unreadable(format!(
            "declares {count} tiles, and holds {found}; save it again from Tiled"
        )));
    }
    Ok(numbers)
}

/// Stops one tile past the `declared` number of bytes, however many more the data would give.
fn unpack(packed: &[u8], compression: &str, declared: u64) -> Result<Vec<u8>, Error> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(packed, declared.max(USUAL_WINDOW))
                .map_err(|cause| damaged(&cause.to_string()))?,
        ),
        other => return Err(unknown("compression", other)),
    };
    let mut bytes = Vec::new();
    reader
        .take(declared + 4)
        .read_to_end(&mut bytes)
        .map_err(|cause| damaged(&cause.to_string()))?;
    Ok(bytes)
}

fn damaged(cause: &str) -> Error {
    Error::unreadable(format!("is damaged ({}); save it again from Tiled", excerpt(cause)))
}

fn unknown(what: &str, name: &str) -> Error {
    Error::unreadable(format!(
        "has the unknown {what} '{}'; save it as CSV from Tiled",
        excerpt(name)
    ))
}
