//! The start and the goals of a pictured maze: painted patches, or gaps in the outer wall.

use gridways_core::internal::{Budget, Doubt, ErrorExt, GridExt, excerpt};

use super::legend::Legend;
use super::marks::Mark;
use super::mask::{Patches, masks};
use super::tones::Tones;
use crate::format::maze::legend::Meaning;
use crate::picture::Picture;
use crate::{Cell, Error, Grid, Size};

#[derive(Default)]
pub(super) struct Ends {
    pub(super) start: Option<Cell>,
    pub(super) goals: Vec<Cell>,
}

impl Ends {
    /// A single gap is the start. Of two, the start is the upper one, or the left one if they are
    /// further apart across the picture than down it, each as a share of that side.
    /// `gaps` are in reading order.
    pub(super) fn of_gaps(gaps: &[Cell], size: Size) -> Self {
        let [upper, lower] = match *gaps {
            [only] => return Self { start: Some(only), goals: Vec::new() },
            [upper, lower] => [upper, lower],
            _ => return Self::default(),
        };
        let down = u64::from(lower.row - upper.row) * u64::from(size.cols - 1);
        let left = u64::from(upper.col.saturating_sub(lower.col)) * u64::from(size.rows - 1);
        let (start, goal) = if left > down { (lower, upper) } else { (upper, lower) };
        Self { start: Some(start), goals: vec![goal] }
    }

    /// The middles of the patches whose colours `legend` names as ends. Opens them in `open`.
    pub(super) fn painted(
        (picture, tones): (&Picture, &Tones),
        legend: &Legend,
        open: &mut Grid,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut ends = Self::default();
        for named in legend.named.iter().filter(|named| named.is_end()) {
            let [mask] = masks(picture, |pixel| named.colour.matches(tones.visible(pixel)).into())?;
            let patches = Patches::new(mask, budget)?;
            patches.pixels().for_each(|(_, cell)| open.set(cell, true));
            let middles = middles(&patches);
            if middles.is_empty() {
                return Err(Error::unreadable(format!(
                    "no pixel is '{}'; give <<start-mark>> or <<goal-mark>> the colour as #RRGGBB",
                    excerpt(&named.text)
                )));
            }
            for middle in middles {
                if named.meaning == Meaning::Goal {
                    ends.goals.push(middle);
                } else if let Some(first) = ends.start.replace(middle) {
                    return Err(Error::unreadable(format!(
                        "the start's colour is at both {first} and {middle}; paint one over, or use <<from>> in place of <<start-mark>>"
                    )));
                }
            }
        }
        Ok(ends)
    }

    /// Completes these painted ends from the `gaps`. An end that is painted in the closed margin
    /// stands for the nearest gap. If only one end is painted and there are two gaps, the other end
    /// is the gap further from it.
    pub(super) fn or_gaps(self, gaps: &[Cell], open: &Grid) -> Self {
        let inside = |end: Cell| match open.is_open(end) {
            true => end,
            false => gaps.iter().copied().min_by_key(|&gap| steps(gap, end)).unwrap_or(end),
        };
        let further_gap = |end: Cell| gaps.iter().copied().max_by_key(|&gap| steps(gap, end));
        let (start, goals) =
            (self.start.map(inside), self.goals.into_iter().map(inside).collect::<Vec<_>>());
        match (start, goals.first()) {
            (None, None) => Self::of_gaps(gaps, open.size()),
            (None, Some(&goal)) if gaps.len() <= 2 => Self { start: further_gap(goal), goals },
            (Some(cell), None) if gaps.len() == 2 => {
                Self { start, goals: further_gap(cell).into_iter().collect() }
            }
            _ => Self { start, goals },
        }
    }

    /// Refuses to take these ends, which come from gaps, when `marks` may be the real ones: if there
    /// is no start, or if a mark is more than `reach` pixels from each end.
    pub(super) fn check_against(&self, marks: &[Mark], reach: usize) -> Result<(), Doubt> {
        let is_at_an_end = |mark: &Mark| {
            self.start
                .iter()
                .chain(&self.goals)
                .any(|&end| steps(end, mark.centre) as usize <= reach)
        };
        if marks.iter().all(is_at_an_end) {
            return Ok(());
        }
        let places: Vec<String> =
            marks.iter().map(|mark| format!("{} at {}", mark.colour, mark.centre)).collect();
        let mut doubt = Doubt::new(format!(
            "this picture has coloured marks, which may be its ends: {}",
            places.join(", ")
        ));
        match marks {
            [one, other] if one.colour != other.colour => {
                for [start, goal] in [[&one.colour, &other.colour], [&other.colour, &one.colour]] {
                    let remedy = format!("pass <<start-mark={start}>> <<goal-mark={goal}>>");
                    doubt = doubt.reading(format!("{start} is the start"), remedy);
                }
            }
            _ => {
                doubt = doubt.reading(
                    "the marks are the ends",
                    "name their colours with <<start-mark>> and <<goal-mark>>",
                )
            }
        }
        Err(match (self.start, &self.goals[..]) {
            (Some(start), [goal]) => doubt.reading(
                "the ends are the gaps in the outer wall",
                format!("pass <<from={start}>> <<to={goal}>>"),
            ),
            _ => doubt.reading("the ends are elsewhere", "give them with <<from>> and <<to>>"),
        })
    }
}

fn steps(one: Cell, other: Cell) -> u32 {
    one.row.abs_diff(other.row) + one.col.abs_diff(other.col)
}

/// The middle of each patch but the specks that compression leaves: those of at most eight pixels
/// and a quarter of the largest patch. The centroid of a ring is not on the ring, so the middle is
/// the patch's pixel that is nearest to its centroid.
fn middles(patches: &Patches) -> Vec<Cell> {
    let mut centroids = vec![[0.0; 2]; patches.list.len()];
    for (index, cell) in patches.pixels() {
        let ([row, col], area) = (&mut centroids[index], patches.list[index].area as f64);
        (*row, *col) = (*row + f64::from(cell.row) / area, *col + f64::from(cell.col) / area);
    }
    let mut nearest = vec![(f64::INFINITY, Cell::default()); centroids.len()];
    for (index, cell) in patches.pixels() {
        let [row, col] = centroids[index];
        let distance = (f64::from(cell.row) - row).hypot(f64::from(cell.col) - col);
        if distance < nearest[index].0 {
            nearest[index] = (distance, cell);
        }
    }
    let largest = patches.list.iter().map(|patch| patch.area).max().unwrap_or(0);
    let middles = nearest.into_iter().zip(&patches.list);
    middles
        .filter(|(_, patch)| patch.area > (largest / 4).min(8))
        .map(|((_, cell), _)| cell)
        .collect()
}
