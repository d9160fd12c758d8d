// Generated from the option tables by `cargo run -p gridways-codegen`. Do not edit.

export const TABLE_OPTIONS = ["exits", "heights", "costs", "sources", "initial"];
export const PUZZLE_OPTIONS = ["goal"];
export const CELL_OPTIONS = ["from", "to", "avoid", "block"];
export const LINK_OPTIONS = ["link", "oneWayLink", "links", "oneWayLinks"];
export const CELL_FIELDS = ["path", "points", "cells", "from", "to", "joins", "samples", "flow", "next"];
