//! Finds the pattern that an argument names, and saves patterns.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::write::GzEncoder;

use super::{Format, Loaded, Overrides, Pattern, builtin};
use crate::diagnostic::{Diagnostic, Source, did_you_mean};
use crate::output;

/// The name to show for `-` (standard input) or a file relative to `folder`, and its bytes.
pub fn read(name: &Path, folder: &Path) -> (String, io::Result<Vec<u8>>) {
    if name == Path::new("-") {
        let mut bytes = Vec::new();
        return ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes));
    }
    let path = folder.join(name);
    (path.to_string_lossy().into_owned(), std::fs::read(path))
}

/// Opens what [`read`] finds, or failing that a built-in pattern.
pub fn open(name: &Path, folder: &Path, overrides: Overrides) -> Result<Loaded, Diagnostic> {
    let (shown, bytes) = read(name, folder);
    let error = match bytes {
        Ok(bytes) => return Pattern::read(&bytes, &shown, overrides),
        Err(error) => error,
    };
    let is_file = folder.join(name).is_file();
    let name = name.to_string_lossy();
    if !is_file && let Some(builtin) = builtin::find(&name) {
        return builtin.open(overrides);
    }
    let message = match error.kind() {
        io::ErrorKind::NotFound => {
            let hint = did_you_mean(&name, builtin::ALL.iter().map(|builtin| builtin.name));
            format!("there is no such file or built-in pattern{hint}")
        }
        _ => format!("cannot read it: {error}"),
    };
    Err(Diagnostic::error(Source::File, message).in_file(&shown))
}

/// A file to write, in the format that its name says.
pub struct Target<'a> {
    path: &'a Path,
    pub format: Format,
    gzipped: bool,
}

impl Target<'_> {
    pub fn new(path: &Path) -> Result<Target<'_>, Diagnostic> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let format =
            plain.rsplit_once('.').and_then(|(_, extension)| Format::of_extension(extension));
        let message =
            "cannot write this format; use a .rle, .mc or .life name, with or without .gz";
        let format = format.ok_or_else(|| {
            Diagnostic::error(Source::File, message).in_file(&path.to_string_lossy())
        })?;
        Ok(Target { path, format, gzipped: plain != name })
    }

    /// Setting `cancel` makes it fail, and leave no trace.
    pub fn save(&self, pattern: &Pattern, cancel: &AtomicBool) -> Result<(), Diagnostic> {
        self.format
            .check_holds(pattern)
            .map_err(|fault| fault.in_file(&self.path.to_string_lossy()))?;
        output::replace_file(self.path, |out| {
            let out = &mut Cancellable { out, cancel };
            if !self.gzipped {
                return self.format.write(pattern, out);
            }
            let mut packed = BufWriter::new(GzEncoder::new(out, Default::default()));
            self.format.write(pattern, &mut packed)?;
            packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
        })
    }
}

struct Cancellable<'a> {
    out: &'a mut dyn Write,
    cancel: &'a AtomicBool,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.load(Ordering::Relaxed) {
            Err(io::Error::other("cancelled"))
        } else {
            self.out.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
