//! A piece on a board: where it can go, in how few moves, and in how many ways.
