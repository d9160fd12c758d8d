//! A set of tables as a file. `docs/tables.md` describes the format.

use std::io::{self, Read, Write};

use crc32fast::Hasher;
use gridways_core::internal::{Budget, Halt};

use crate::pattern_db::bytes::zeroed;
use crate::pattern_db::database::TableLayout;
use crate::pattern_db::key::Key;
use crate::pattern_db::partition::Partitions;
use crate::pattern_db::{Automaton, Database};

const MAGIC: &[u8; 8] = b"gridways";
/// Raise this whenever a file with the same header could hold different tables.
const VERSION: u32 = 1;
const MAX_STATES: u32 = 1 << 20;
const STATE_BYTES: usize = 16;
/// Files are read in pieces of this many bytes, so that each piece is still in the CPU's cache when
/// its checksum is computed.
const PIECE: usize = 1 << 18;

/// Why a file was not loaded.
pub(crate) enum LoadError {
    /// The file is truncated, altered, unreadable, or of another version.
    Damaged,
    Halted(Halt),
}

impl From<io::Error> for LoadError {
    fn from(_: io::Error) -> Self {
        Self::Damaged
    }
}

/// The part of the header that depends only on the key.
fn expected_header(key: Key) -> Vec<u8> {
    let groups = Partitions::new(key).groups;
    let fields = [VERSION, key.size.rows, key.size.cols, key.blank as u32, groups.len() as u32];
    let numbers = fields.into_iter().chain(groups).flat_map(u32::to_le_bytes);
    MAGIC.iter().copied().chain(numbers).collect()
}

pub(crate) fn write(database: &Database, out: &mut dyn Write) -> io::Result<()> {
    let rows = database.automaton.rows();
    let mut head = expected_header(database.key);
    head.extend(database.table_bytes().to_le_bytes());
    head.extend((rows.len() as u32).to_le_bytes());
    head.extend(rows.as_flattened().iter().flat_map(|state| state.to_le_bytes()));
    let mut checksum = Hasher::new();
    let tables = database.patterns.iter().map(|pattern| &pattern.bits[..]);
    for part in [&head[..]].into_iter().chain(tables) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// Copies the tables into memory. A mapped file could change after its checksum was verified.
pub(crate) fn read(input: impl Read, key: Key, budget: &Budget) -> Result<Database, LoadError> {
    let mut reader = Reader { input, checksum: Hasher::new() };
    let (automaton, table_bytes) = reader.head(key)?;
    let layout = TableLayout::new(key, budget).map_err(LoadError::Halted)?;
    let lengths: Vec<usize> =
        layout.groups.iter().map(|(_, ranking)| ranking.table_bytes()).collect();
    if lengths.iter().sum::<usize>() as u64 != table_bytes {
        return Err(LoadError::Damaged);
    }
    layout.require(0, "holding", budget).map_err(LoadError::Halted)?;
    let stopped = |stop| LoadError::Halted(Halt::Stopped(stop));
    let (mut tables, mut done) = (Vec::new(), 0);
    for length in lengths {
        let mut table = zeroed(length).map_err(stopped)?;
        for piece in table.chunks_mut(PIECE) {
            budget.report("loading tables", done, Some(table_bytes)).map_err(stopped)?;
            reader.fill(piece)?;
            done += piece.len() as u64;
        }
        tables.push(table);
    }
    reader.finish()?;
    Ok(layout.fill(automaton, tables))
}

/// Checks a file without keeping its tables.
pub(crate) fn verify(input: impl Read, key: Key) -> Result<(), LoadError> {
    let mut reader = Reader { input, checksum: Hasher::new() };
    let (_, mut left) = reader.head(key)?;
    let mut piece = vec![0; PIECE];
    while left > 0 {
        let length = left.min(PIECE as u64);
        reader.fill(&mut piece[..length as usize])?;
        left -= length;
    }
    reader.finish()
}

struct Reader<R> {
    input: R,
    checksum: Hasher,
}

impl<R: Read> Reader<R> {
    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.input.read_exact(bytes)?;
        self.checksum.update(bytes);
        Ok(())
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    /// Reads what comes before the tables. Returns the automaton and the tables' length in bytes.
    fn head(&mut self, key: Key) -> Result<(Automaton, u64), LoadError> {
        let expected = expected_header(key);
        let mut found = vec![0; expected.len()];
        self.fill(&mut found)?;
        let table_bytes = u64::from_le_bytes(self.array()?);
        let states = u32::from_le_bytes(self.array()?);
        if found != expected || states > MAX_STATES {
            return Err(LoadError::Damaged);
        }
        let mut bytes = vec![0; states as usize * STATE_BYTES];
        self.fill(&mut bytes)?;
        let rows = bytes.as_chunks().0.as_chunks().0.iter().map(|row| row.map(u32::from_le_bytes));
        let automaton = Automaton::from_rows(key.size, rows.collect()).ok_or(LoadError::Damaged)?;
        Ok((automaton, table_bytes))
    }

    fn finish(mut self) -> Result<(), LoadError> {
        let expected = self.checksum.clone().finalize();
        let is_intact = u32::from_le_bytes(self.array()?) == expected;
        if is_intact && self.input.read(&mut [0])? == 0 { Ok(()) } else { Err(LoadError::Damaged) }
    }
}
