//! A set of tables as a file. `docs/tables.md` describes the format.

use std::io::{self, Read, Write};

use crc32fast::Hasher;
use gridways_core::internal::{Budget, Halt};

use crate::pattern_db::bytes::{Bytes, zeroed};
use crate::pattern_db::database::TableLayout;
use crate::pattern_db::partition::Partitions;
use crate::pattern_db::{Automaton, Projections, Set, SetKey};
use crate::{Metric, Size};

const MAGIC: &[u8; 8] = b"gridways";
const PROJECTIONS_MAGIC: &[u8; 8] = b"gridproj";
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

impl From<Halt> for LoadError {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// The part of the header that depends only on the key.
fn expected_header(key: SetKey) -> Vec<u8> {
    let header = |magic: &[u8], size: Size, fields: &[u32]| {
        let numbers = [&[VERSION, size.rows, size.cols], fields].concat();
        magic.iter().copied().chain(numbers.into_iter().flat_map(u32::to_le_bytes)).collect()
    };
    match key {
        SetKey::Additive(key) => {
            let groups = Partitions::new(key).groups;
            header(
                MAGIC,
                key.size,
                &[&[key.blank as u32, groups.len() as u32], &groups[..]].concat(),
            )
        }
        SetKey::Projected(key) => {
            let metric = u32::from(key.metric == Metric::Mtm);
            [header(PROJECTIONS_MAGIC, key.size, &[metric]), Projections::description(key)].concat()
        }
    }
}

pub(crate) fn write(set: &Set, out: &mut dyn Write) -> io::Result<()> {
    let mut head = expected_header(set.key());
    head.extend(set.table_bytes().to_le_bytes());
    if let Set::Additive(database) = set {
        let rows = database.automaton.rows();
        head.extend((rows.len() as u32).to_le_bytes());
        head.extend(rows.as_flattened().iter().flat_map(|state| state.to_le_bytes()));
    }
    let mut checksum = Hasher::new();
    for part in [&head[..]].into_iter().chain(set.tables()) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// Copies the tables into memory. A mapped file could change after its checksum was verified.
pub(crate) fn read(input: impl Read, key: SetKey, budget: &Budget) -> Result<Set, LoadError> {
    let mut reader = Reader { input, checksum: Hasher::new() };
    let table_bytes = reader.head(key)?;
    let set = match key {
        SetKey::Additive(key) => {
            let automaton = reader.automaton(key.size)?;
            let layout = TableLayout::new(key, budget)?;
            layout.require(0, "holding", budget)?;
            let lengths = layout.groups.iter().map(|(_, ranking)| ranking.table_bytes());
            let tables = reader.tables(lengths.collect(), table_bytes, budget)?;
            Set::Additive(layout.fill(automaton, tables).into())
        }
        SetKey::Projected(key) => {
            let read = |lengths| reader.tables(lengths, table_bytes, budget);
            Set::Projected(Projections::load(key, budget, read)?.into())
        }
    };
    reader.finish().map(|()| set)
}

/// Checks a file without keeping its tables.
pub(crate) fn verify(input: impl Read, key: SetKey) -> Result<(), LoadError> {
    let mut reader = Reader { input, checksum: Hasher::new() };
    let mut left = reader.head(key)?;
    if let SetKey::Additive(key) = key {
        reader.automaton(key.size)?;
    }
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

    /// Checks the part of the header that depends on the key. Returns the tables' length in bytes.
    fn head(&mut self, key: SetKey) -> Result<u64, LoadError> {
        let expected = expected_header(key);
        let mut found = vec![0; expected.len()];
        self.fill(&mut found)?;
        if found == expected {
            Ok(u64::from_le_bytes(self.array()?))
        } else {
            Err(LoadError::Damaged)
        }
    }

    fn automaton(&mut self, size: Size) -> Result<Automaton, LoadError> {
        let states = u32::from_le_bytes(self.array()?);
        if states > MAX_STATES {
            return Err(LoadError::Damaged);
        }
        let mut bytes = vec![0; states as usize * STATE_BYTES];
        self.fill(&mut bytes)?;
        let rows = bytes.as_chunks().0.as_chunks().0.iter().map(|row| row.map(u32::from_le_bytes));
        Automaton::from_rows(size, rows.collect()).ok_or(LoadError::Damaged)
    }

    /// Reads tables of these `lengths`, which must add up to the header's `total`.
    fn tables(
        &mut self,
        lengths: Vec<usize>,
        total: u64,
        budget: &Budget,
    ) -> Result<Vec<Bytes>, LoadError> {
        if lengths.iter().sum::<usize>() as u64 != total {
            return Err(LoadError::Damaged);
        }
        let (mut tables, mut done) = (Vec::new(), 0);
        for length in lengths {
            let mut table = zeroed(length).map_err(Halt::from)?;
            for piece in table.chunks_mut(PIECE) {
                budget.report("loading tables", done, Some(total)).map_err(Halt::from)?;
                self.fill(piece)?;
                done += piece.len() as u64;
            }
            tables.push(table);
        }
        Ok(tables)
    }

    fn finish(mut self) -> Result<(), LoadError> {
        let expected = self.checksum.clone().finalize();
        let is_intact = u32::from_le_bytes(self.array()?) == expected;
        if is_intact && self.input.read(&mut [0])? == 0 { Ok(()) } else { Err(LoadError::Damaged) }
    }
}
