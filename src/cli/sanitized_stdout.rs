//! Standard output for text that comes from a file. On a terminal, control characters are replaced,
//! so that a file cannot send it commands.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

pub struct SanitizedStdout {
    out: StdoutLock<'static>,
    is_terminal: bool,
    /// The last byte written, since a two-byte character may be split between writes.
    previous: u8,
}

pub fn stdout() -> BufWriter<SanitizedStdout> {
    BufWriter::new(unbuffered())
}

pub fn unbuffered() -> SanitizedStdout {
    SanitizedStdout {
        out: io::stdout().lock(),
        is_terminal: io::stdout().is_terminal(),
        previous: 0,
    }
}

impl Write for SanitizedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return self.out.write(bytes);
        }
        let harmless =
            bytes.iter().map(|&byte| match (std::mem::replace(&mut self.previous, byte), byte) {
                // In UTF-8 the controls from U+0080 start with the same byte as ¿, so they become
                // ¿.
                (0xC2, 0x80..=0x9F) => 0xBF,
                (_, b'\n' | b'\t') => byte,
                _ if byte.is_ascii_control() => b'?',
                _ => byte,
            });
        let harmless: Vec<u8> = harmless.collect();
        self.out.write_all(&harmless).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
