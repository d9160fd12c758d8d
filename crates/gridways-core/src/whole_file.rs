//! Atomic writes of one or several files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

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
    let mut drafts = Drafts::default();
    drafts.write(path, write)?;
    drafts.commit()
}

/// Files that are written but not yet renamed into place. Dropping them leaves the old files as
/// they were.
#[derive(Default)]
pub struct Drafts(Vec<Draft>);

impl Drafts {
    /// As [`write_whole`], but a regular file appears only on [`commit`](Self::commit).
    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.0.extend(Draft::new(path, write).map_err(|cause| cannot_write(path, &cause))?);
        Ok(())
    }

    /// Puts every file in place. All of them get a temporary name first, since that can fail on a
    /// full disk. What remains is a rename within one folder for each.
    pub fn commit(mut self) -> Result<(), Error> {
        #[cfg(target_os = "linux")]
        for draft in self.0.iter_mut().filter(|draft| draft.name.is_none()) {
            let link = |name: &Path| nameless::link(&draft.file, name);
            let named = temporary_names().make_in(folder_of(&draft.target), link);
            draft.name =
                Some(named.map_err(|cause| cannot_write(&draft.path, &cause))?.into_temp_path());
        }
        // Copying can fail too, so those files go first.
        self.0.sort_by_key(|draft| draft.can_rename);
        for Draft { path, target, file, name, can_rename } in self.0 {
            drop(file);
            let placed = name.map_or(Ok(()), |name| match can_rename {
                true => Ok(name.persist(target)?),
                false => io::copy(&mut File::open(&name)?, &mut File::create(target)?).map(drop),
            });
            placed.map_err(|cause| cannot_write(&path, &cause))?;
        }
        Ok(())
    }
}

/// A complete temporary file in the folder of its `target`.
struct Draft {
    /// The path as it was given, and the file that it leads to through any links.
    path: PathBuf,
    target: PathBuf,
    file: File,
    /// On Linux, a draft has no name until it is committed.
    name: Option<TempPath>,
    /// False if the draft could not be given the target's owner. The target is then overwritten in
    /// place, to keep its owner.
    can_rename: bool,
}

impl Draft {
    /// `None` if `path` is not a regular file, and so was written directly.
    fn new(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Self>> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&File::create(path)?, write).map(|()| None);
        }
        let Some(target) = follow_links(path)? else {
            return write_to_descriptor(path, write).map(|()| None);
        };
        if let Some(old) = &old {
            // A rename would replace even a file that may not be written.
            File::options().write(true).open(&target)?;
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        let (file, name) = create_temporary(folder_of(&target))?;
        fill(&file, write)?;
        file.sync_all()?;
        let can_rename = old.map_or(Ok(true), |old| copy_owner_and_permissions(&file, &old))?;
        Ok(Some(Self { path: path.into(), target, file, name, can_rename }))
    }
}

fn create_temporary(folder: &Path) -> io::Result<(File, Option<TempPath>)> {
    #[cfg(target_os = "linux")]
    if let Some(file) = nameless::create(folder) {
        return Ok((file, None));
    }
    let (file, name) =
        temporary_names().make_in(folder, |name| File::create_new(name))?.into_parts();
    Ok((file, Some(name)))
}

fn temporary_names() -> tempfile::Builder<'static, 'static> {
    let mut names = tempfile::Builder::new();
    names.prefix(".gridways-").suffix(".part");
    names
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let fix = match cause.kind() {
        io::ErrorKind::NotFound => "; create its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "; free some space",
        io::ErrorKind::FileTooLarge => "; raise ulimit -f, or choose another place",
        _ => "; choose another place",
    };
    Error::new(ErrorCode::Io, format!("cannot write this file: {}{fix}", cause.kind()))
        .in_file(path.display().to_string())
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

/// Appends, since other programs may write to the same descriptor. If it is standard output or
/// standard error, that handle is used, so that later output follows this.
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
fn copy_owner_and_permissions(draft: &File, old: &fs::Metadata) -> io::Result<bool> {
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

/// A writer that returns an error at the size where `ulimit -f` would kill the process.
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

/// Anonymous files (`O_TMPFILE`), so that not even a killed process leaves a draft behind.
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

    #[test]
    fn several_files_appear_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["one", "two"].map(|name| folder.path().join(name));
        let written = || {
            let mut drafts = Drafts::default();
            paths.iter().for_each(|path| drafts.write(path, |out| out.write_all(b"new")).unwrap());
            drafts
        };
        drop(written());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        written().commit().unwrap();
        assert_eq!(paths.each_ref().map(|path| fs::read(path).unwrap()), [b"new"; 2]);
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
