// Generated from the option tables by `cargo run -p gridways-codegen`. Do not edit.

export const TABLE_OPTIONS = ["initial"];
export const PUZZLE_OPTIONS = ["goal"];
