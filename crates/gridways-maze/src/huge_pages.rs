//! Transparent huge pages for large tables, on Linux.

/// Asks for 2 MiB pages. With 4 KiB pages, a large table's page faults can take longer than filling
/// it.
#[cfg(all(feature = "system", target_os = "linux"))]
pub(crate) fn ask_for_huge_pages<T>(cells: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = cells.as_ptr().align_offset(HUGE_PAGE);
    let Some(aligned) = cells.get_mut(skipped..) else { return };
    let bytes = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `cells`, and this advice changes no byte of it.
        let _ = unsafe {
            rustix::mm::madvise(
                aligned.as_mut_ptr().cast(),
                bytes,
                rustix::mm::Advice::LinuxHugepage,
            )
        };
    }
}

#[cfg(not(all(feature = "system", target_os = "linux")))]
pub(crate) fn ask_for_huge_pages<T>(_: &mut [T]) {}
