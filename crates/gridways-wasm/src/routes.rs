//! The explorer's routes, for the static site's worker.

use gridways::Limits;
use gridways_explorer::internal::{MAX_FILE_BYTES, MEMORY_LIMIT, Reply, Route, TIME_LIMIT};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::call::Call;
use crate::values::Record;

/// The reply to `POST /api/{path}?{query}`.
#[wasm_bindgen]
pub fn route(path: &str, query: &str, file: &Uint8Array, progress: Function) -> Record {
    let reply = match path.split_once('/').and_then(|(board, verb)| Route::find(board, verb)) {
        None => Reply::not_found(),
        Some(_) if file.length() as usize > MAX_FILE_BYTES => Reply::too_large(),
        Some(route) => {
            let limits = Limits::new().time_limit(TIME_LIMIT).memory_limit(MEMORY_LIMIT);
            route.answer(query, &file.to_vec(), &Call::watched(limits, Some(progress)).limits)
        }
    };
    Record::new()
        .with("code", reply.code)
        .with("type", reply.content_type)
        .with("note", reply.note_header())
        .with("body", Uint8Array::from(&reply.body[..]))
}
