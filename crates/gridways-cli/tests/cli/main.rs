//! The binary, run as a user runs it. One test program, so that it links once.

mod cases;
mod explorer;
#[cfg(unix)]
mod faults;
mod help;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod maze_files;
mod puzzles;
mod scenarios;
#[cfg(unix)]
mod shell;
mod support;
mod tables;
#[cfg(unix)]
mod test_files;
mod walks;
