//! From the labels of runs to a label in every cell.

use gridways_core::internal::{Budget, TableExt, parallel};
use gridways_core::{Stop, Table};

use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::seams::Strip;
use super::strips::Labelling;
use crate::huge_pages::ask_for_huge_pages;

pub(crate) fn label_table(labelling: &Labelling, budget: &Budget) -> Result<Table<u32>, Stop> {
    let (size, strips) = (labelling.grid.size(), &labelling.strips);
    let mut cells = vec![0; size.cells()];
    ask_for_huge_pages(&mut cells);
    let threads = if strips.len() > 1 { budget.threads() } else { 1 };
    // A thread paints several strips in a row, so that it seldom shares a huge page.
    let (together, strip_cells) =
        ((strips.len() / (4 * threads)).max(1), strips[0].rows.len() * size.cols as usize);
    let shares = strips.chunks(together).zip(cells.chunks_mut(together * strip_cells));
    let painted = parallel::map(threads, shares, |(strips, cells)| {
        strips.iter().zip(cells.chunks_mut(strip_cells)).try_for_each(|(strip, cells)| {
            budget.report("writing labels", strip.rows.start.into(), Some(size.rows.into()))?;
            paint(labelling, strip, cells);
            Ok(())
        })
    });
    painted.into_iter().collect::<Result<(), Stop>>()?;
    Ok(Table::new(size, cells))
}

fn paint(labelling: &Labelling, strip: &Strip, cells: &mut [u32]) {
    let mut rows = cells.chunks_exact_mut(labelling.grid.size().cols as usize);
    with_kernel!(labelling.kernel, |kernel| labelling.replay(
        kernel,
        strip,
        #[inline(always)]
        |words, labels| kernel.paint(words, labels, rows.next().unwrap_or_default()),
    ));
}
