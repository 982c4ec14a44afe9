use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Error;

/// A file that replaces its target whole or not at all. Dropping it leaves the target as it was.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    sink: Sink,
}

#[derive(Debug)]
enum Sink {
    Beside {
        temporary: NamedTempFile,
        target: PathBuf,
    },
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
}

impl AtomicFile {
    /// Starts a file beside `path`, so that an unwritable place is reported before any work is done.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        match Self::open_sink(&path) {
            Ok(sink) => Ok(Self { path, sink }),
            Err(cause) => Err(Error::Write { path, cause }),
        }
    }

    fn open_sink(path: &Path) -> io::Result<Sink> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path has no file name"));
        }
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return File::options().write(true).open(path).map(Sink::Direct);
        }
        // Replace what a symbolic link points to, not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let temporary = tempfile::Builder::new().suffix(".partial").make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Sink::Beside { temporary, target })
    }

    /// The file that is written until [`commit`](Self::commit), for a signal handler to remove.
    pub fn partial_path(&self) -> Option<&Path> {
        match &self.sink {
            Sink::Beside { temporary, .. } => Some(temporary.path()),
            Sink::Direct(_) => None,
        }
    }

    /// Makes the file durable and moves it into place.
    pub fn commit(self) -> Result<(), Error> {
        let Sink::Beside { temporary, target } = self.sink else { return Ok(()) };
        let moved =
            temporary.as_file().sync_all().and_then(|()| temporary.persist(target).map_err(|error| error.error));
        moved.map(drop).map_err(|cause| Error::Write { path: self.path, cause })
    }

    /// Replaces the file at `path` with `bytes`.
    pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
        let mut file = Self::create(&path)?;
        file.write_all(bytes).map_err(|cause| Error::Write { path: path.as_ref().to_owned(), cause })?;
        file.commit()
    }

    fn file(&mut self) -> &mut File {
        match &mut self.sink {
            Sink::Beside { temporary, .. } => temporary.as_file_mut(),
            Sink::Direct(file) => file,
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}
