//! The limits on the size of input files. A file past them is refused before it can take much time
//! or memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 256 << 20;
/// A terrain file takes far more memory to read than its size.
const MAX_TERRAIN_BYTES: u64 = 32 << 20;
const MAX_LINES: u64 = 1 << 22;
const MAX_SYMBOLS: u64 = 1 << 26;
const MAX_RUN_LEN: u64 = 1 << 24;
const MAX_LISTED_CELLS: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SizeLimits {
    #[default]
    Default,
    /// No limits, as `--any-size` asks for a file that the user trusts.
    AnySize,
}

impl SizeLimits {
    /// Fails if `count` is over `limit`, with the message that `describe` gives. The count is
    /// computed only when the limits apply, since that may be slow.
    fn check(
        self,
        limit: u64,
        count: impl FnOnce() -> u64,
        describe: impl FnOnce(u64) -> String,
    ) -> io::Result<()> {
        if self == SizeLimits::AnySize || count() <= limit {
            return Ok(());
        }
        let message = format!("{}; --any-size lifts this", describe(limit));
        Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
    }

    pub fn check_size(self, bytes: u64) -> io::Result<()> {
        self.check(
            MAX_BYTES,
            || bytes,
            |limit| format!("it is larger than the limit of {} MB", limit >> 20),
        )
    }

    /// Reads all of `source`, which is expected to have `expected` bytes, or 0 if that is unknown.
    pub fn read(self, source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
        self.check_size(expected)?;
        let mut bytes = Vec::new();
        bytes.try_reserve(expected as usize)?;
        source
            .take(if self == SizeLimits::Default { MAX_BYTES } else { u64::MAX }.saturating_add(1))
            .read_to_end(&mut bytes)?;
        self.check_size(bytes.len() as u64).map(|()| bytes)
    }

    pub fn read_file(self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        self.read(&file, file.metadata()?.len())
    }

    /// Decompresses data. Each call of `unpack` must pass a fresh reader of the contents to its
    /// argument. Large contents are measured before they are kept, so that a zip bomb takes no
    /// memory.
    pub fn inflate(
        self,
        mut unpack: impl FnMut(&mut dyn FnMut(&mut dyn Read) -> io::Result<u64>) -> io::Result<u64>,
    ) -> io::Result<Vec<u8>> {
        const SMALL: u64 = 16 << 20;
        let mut bytes = Vec::new();
        if unpack(&mut |contents| {
            contents.take(SMALL).read_to_end(&mut bytes).map(|count| count as u64)
        })? < SMALL
        {
            return Ok(bytes);
        }
        let size =
            unpack(&mut |contents| io::copy(&mut contents.take(MAX_BYTES + 1), &mut io::sink()))?;
        self.check(
            MAX_BYTES,
            || size,
            |limit| format!("it inflates to more than the limit of {} MB", limit >> 20),
        )?;
        unpack(&mut |contents| {
            bytes = self.read(contents, size)?;
            Ok(size)
        })?;
        Ok(bytes)
    }

    /// Checks the number of lines in `text`, and of symbols that could be live cells.
    pub fn check_text(self, text: &str) -> io::Result<()> {
        let count = |limit: u64, is_counted: fn(u8) -> bool| {
            if text.len() as u64 <= limit {
                0
            } else {
                text.bytes().filter(|&byte| is_counted(byte)).count() as u64
            }
        };
        self.check(
            MAX_LINES,
            || count(MAX_LINES, |byte| byte == b'\n'),
            |limit| format!("it has more lines than the limit of {limit}"),
        )?;
        let may_be_alive = |byte: u8| {
            !(byte <= b' ' || byte.is_ascii_digit() || matches!(byte, b'b' | b'.' | b'$'))
        };
        self.check(
            MAX_SYMBOLS,
            || count(MAX_SYMBOLS, may_be_alive),
            |limit| format!("it has more symbols of live cells than the limit of {limit}"),
        )
    }

    /// The most distinct squares that a macrocell file of this many nodes may produce when its tree
    /// is moved into place.
    pub fn max_squares(self, nodes: usize) -> usize {
        if self == SizeLimits::Default { (1 << 21) + 4 * nodes } else { usize::MAX }
    }

    pub fn check_terrain(self, text: &str) -> io::Result<()> {
        self.check(
            MAX_TERRAIN_BYTES,
            || text.len() as u64,
            |limit| format!("it is larger than the limit of {} MB for a terrain file", limit >> 20),
        )
    }

    /// Checks the longest of a pattern's runs of live cells, and their total.
    pub fn check_runs(self, lengths: impl Iterator<Item = u32>) -> io::Result<()> {
        let (longest, total) = lengths.fold((0, 0), |(longest, total), length| {
            (length.max(longest), total + u64::from(length))
        });
        self.check(
            MAX_RUN_LEN,
            || longest.into(),
            |limit| format!("it has a run of live cells longer than the limit of {limit}"),
        )?;
        self.check(
            MAX_LISTED_CELLS,
            || total,
            |limit| format!("it lists more live cells than the limit of {limit}"),
        )
    }
}
