//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::internal::ErrorExt;
use crate::{Error, ErrorCode};

/// Fills the file at `path` through `write`, so that it appears whole or not at all.
///
/// If `write` fails, the disk fills or the process dies, an older file stays as it was.
/// A link is followed, and the file keeps its owner and permissions. A device, a pipe, or a name
/// for an open descriptor such as `/dev/stdout` is written directly.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, write).map_err(|cause| {
        let fix = match cause.kind() {
            io::ErrorKind::NotFound => "; create its folder first",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "; free some space",
            io::ErrorKind::FileTooLarge => "; raise ulimit -f, or choose another place",
            _ => "; choose another place",
        };
        Error::new(ErrorCode::Io, format!("cannot write this file: {}{fix}", cause.kind()))
            .in_file(path.display().to_string())
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?, write);
    }
    let Some(target) = follow_links(path)? else { return write_to_descriptor(path, write) };
    if let Some(old) = &old {
        // A rename would replace even a file that may not be written.
        File::options().write(true).open(&target)?;
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
    }
    let mut names = tempfile::Builder::new();
    names.prefix(".gridways-").suffix(".part");
    let folder = folder_of(&target);
    let finish = |file: &File| {
        fill(file, write)?;
        file.sync_all()?;
        old.as_ref().map_or(Ok(true), |old| take_over(file, old))
    };
    let (draft, may_rename) = 'draft: {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            let may_rename = finish(&file)?;
            let named = names.make_in(folder, |name| nameless::link(&file, name))?;
            break 'draft (named.into_temp_path(), may_rename);
        }
        let draft = names.make_in(folder, |name| File::create_new(name))?;
        let may_rename = finish(draft.as_file())?;
        (draft.into_temp_path(), may_rename)
    };
    if may_rename {
        return Ok(draft.persist(&target)?);
    }
    // Another user's file can keep its owner only by being written in place.
    io::copy(&mut File::open(&draft)?, &mut File::create(&target)?).map(drop)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// The file that `path` leads to, which need not exist. `None` if it names an open descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        let Ok(target) = fs::read_link(&path) else { return Ok(Some(path)) };
        path = folder.join(target);
    }
    Err(io::ErrorKind::InvalidFilename.into())
}

/// Others write there too, so nothing is cut off, and a standard stream keeps its position.
fn write_to_descriptor(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let opened = Handle::from_file(File::options().append(true).open(path)?)?;
    let standard =
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|it| *it == opened);
    fill(standard.unwrap_or(opened).as_file(), write)
}

/// Gives `draft` the permissions and the owner of the `old` file, and says whether it could.
fn take_over(draft: &File, old: &fs::Metadata) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = draft.metadata()?;
        if (new.uid(), new.gid()) != (old.uid(), old.gid())
            && fchown(draft, Some(old.uid()), Some(old.gid())).is_err()
        {
            return Ok(false);
        }
    }
    draft.set_permissions(old.permissions()).map(|()| true)
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file);
    let room = limit.zip(metadata).map_or(u64::MAX, |(limit, it)| limit.saturating_sub(it.len()));
    let mut buffered = BufWriter::with_capacity(1 << 16, Capped { file, room });
    write(&mut buffered)?;
    buffered.flush()
}

/// Fails where `ulimit -f` would have the system kill the process.
struct Capped<'a> {
    file: &'a File,
    room: u64,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A file with no name until it is whole, so that not even a killed process leaves a draft behind.
#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> std::io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("answer.csv");
        write_whole(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write_whole(&path, |out| {
            out.write_all(&vec![7; 1 << 20])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.unwrap_err().to_string().contains("free some space"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        write_whole(&path, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_an_owner_an_owner() {
        use std::os::unix::fs::{MetadataExt, chown, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        symlink("file", &link).unwrap();
        write_whole(&link, |out| out.write_all(b"old")).unwrap();
        // Only the superuser may give a file away.
        let _ = chown(&file, Some(1234), Some(1234));
        let owner = fs::metadata(&file).unwrap().uid();
        write_whole(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&file).unwrap(), fs::metadata(&file).unwrap().uid()),
            (b"new".into(), owner)
        );
    }
}
