//! Writes files so that a failed or interrupted write leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Source};

/// Writes beside `path` and then renames.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    replace(path, write).map_err(|error| {
        // tempfile adds its own file's name to errors, which would only puzzle.
        let text = error.to_string();
        let reason = text.split(" at path ").next().unwrap_or_default();
        Diagnostic::error(Source::File, format!("cannot write it: {reason}"))
            .in_file(&path.to_string_lossy())
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    // A symbolic link is written through, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    match &existing {
        // A pipe or a device has no contents to lose, and must not be renamed over.
        Some(found) if !found.is_file() => return write_to(&File::create(&path)?),
        Some(found) if found.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // `create_new` gives the usual permissions, where a temporary file's are private.
    let draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    if let Some(found) = existing {
        draft.as_file().set_permissions(found.permissions())?;
    }
    write_to(draft.as_file())?;
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        fs::write(&path, "old").unwrap();
        let result = replace_file(&path, |out| {
            out.write_all(b"half")?;
            Err(io::Error::other("disk full"))
        });
        assert!(result.unwrap_err().to_string().ends_with("a.rle: cannot write it: disk full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
