//! Drawings, as text or as bytes.

use gridways::Limits;
use gridways::draw::Medium;
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;

use crate::arguments::{Converted, Options, parsed};
use crate::call::Call;
use crate::fault::Result;

/// The medium that the option `as` names.
pub(crate) struct Canvas(Medium);

impl Canvas {
    pub(crate) fn new(options: &mut Options) -> Result<Self> {
        Ok(Self(options.read("as", parsed)?.unwrap_or(Medium::Svg)))
    }

    pub(crate) fn paint(
        &self,
        call: &Call,
        render: impl FnOnce(Medium, &Limits) -> Converted<Vec<u8>>,
    ) -> Result<JsValue> {
        let bytes = call.run(|limits| render(self.0, limits))?;
        Ok(match self.0 {
            Medium::Png | Medium::Gif => Uint8Array::from(&bytes[..]).into(),
            _ => (&*String::from_utf8_lossy(&bytes)).into(),
        })
    }
}
