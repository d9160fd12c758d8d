//! The binary, run as a user runs it. One test program, so that it links once.

mod cases;
mod explorer;
mod maze_files;
mod puzzles;
mod scenarios;
mod support;
mod tables;
mod walks;
