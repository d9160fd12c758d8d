//! Terrain costs: exact decimals where they can be, and floats where they cannot.

use gridways_core::internal::{ErrorExt, GridExt, SizeExt};
use gridways_core::{Cell, Error, Grid, Size};

use super::stored::Stored;

/// A float is treated as an exact decimal if it has at most this many decimal places.
const MAX_DECIMALS_OF_FLOAT: u32 = 9;
const MAX_DECIMALS: u32 = 18;
/// Past this sum of units, lengths cannot be compared exactly in 128 bits.
const MAX_SUM: u128 = 1 << 60;
/// The limit on the sum of all costs. A path that repeats no cell costs at most twice that sum,
/// which is still a finite float.
const MAX_FLOAT_SUM: f64 = 1e307;
/// A float within this relative distance of a decimal counts as that decimal, so `0.1 + 0.2` is
/// 0.3.
const DECIMAL_TOLERANCE: f64 = 1e-15;

/// The cost of entering each cell. A cost of 0 is a wall, except in
/// [`from_fn_keeping_zeros`](Self::from_fn_keeping_zeros).
///
/// Costs of up to nine decimals are exact, as long as their sum is at most 2^60 units of their last
/// decimal place. Other costs are kept as floats, and a path's cost is then within a relative 1e-9
/// of the best. Costs that add up to more than 1e307 are refused.
#[derive(Clone, Debug)]
pub struct Costs {
    /// The cells that have a cost. The others are walls.
    priced: Grid,
    /// In reading order. With either [`Scale`] they sort as the costs do. A wall or a free cell has
    /// 0.
    units: Stored,
    scale: Scale,
    /// How many cells have a cost of 0.
    free_cells: usize,
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        self.priced == other.priced
            && self.units() == other.units()
            && self.decimals() == other.decimals()
    }
}

impl Eq for Costs {}

/// What the units of [`Costs`] stand for.
#[derive(Clone, Copy, Debug)]
enum Scale {
    /// Multiples of 10^-`decimals`, which add up to `sum`.
    Decimal { decimals: u32, sum: u128 },
    /// The bits of `f64`s, which add up to about `sum`.
    Float { sum: f64 },
}

impl Costs {
    /// Costs in reading order, in units of 10^-`decimals`: 25 with one decimal is 2.5.
    /// There are at most 18 decimals.
    pub fn new(size: Size, units: Vec<u64>, decimals: u32) -> Result<Self, Error> {
        let size = Size::checked(size.rows.into(), size.cols.into())?;
        if units.len() != size.cells() {
            return Err(Error::invalid(format!(
                "{} costs do not fill a {size} grid; give one for each cell",
                units.len()
            )));
        }
        if decimals > MAX_DECIMALS {
            return Err(Error::invalid(format!(
                "costs have at most 18 decimals, not {decimals}; round them"
            )));
        }
        let priced = cells_where(size, &units, |units| units != 0)?;
        Ok(Self::from_decimals(priced, units, decimals))
    }

    /// The costs that `cost` gives; 0, infinity and NaN are walls. A negative one is an error.
    /// O(cells).
    ///
    /// ```
    /// use gridways_maze::{Cell, Costs, Maze, Size};
    ///
    /// let slope = Costs::from_fn(Size::new(2, 3), |cell| 1.0 + f64::from(cell.col) / 3.0)?;
    /// assert_eq!(Maze::from_costs(slope)?.cost(Cell::new(1, 1)), Some(1.0 + 1.0 / 3.0));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn from_fn(size: Size, cost: impl FnMut(Cell) -> f64) -> Result<Self, Error> {
        Self::from_values(size, tabulate(size, cost)?)
    }

    /// As [`from_fn`](Self::from_fn), except that a cost of 0 is an open cell that is free to
    /// enter. Only infinity and NaN are walls.
    ///
    /// ```
    /// use gridways_maze::{Cell, Costs, Maze, Size};
    ///
    /// let costs = Costs::from_fn_keeping_zeros(Size::new(1, 3), |cell| f64::from(cell.col))?;
    /// assert_eq!(Maze::from_costs(costs)?.cost(Cell::new(0, 0)), Some(0.0));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn from_fn_keeping_zeros(size: Size, cost: impl FnMut(Cell) -> f64) -> Result<Self, Error> {
        Self::from_values_keeping_zeros(size, tabulate(size, cost)?)
    }

    /// `priced` holds the cells that are not walls.
    fn from_floats(priced: Grid, mut values: Vec<f64>) -> Result<Self, Error> {
        let (size, mut sum) = (priced.size(), 0.0);
        for (index, value) in values.iter_mut().enumerate() {
            *value = checked_cost(*value, || size.cell(index))?;
            sum += *value;
        }
        if sum > MAX_FLOAT_SUM {
            let greatest = (0..values.len()).max_by_key(|&index| values[index].to_bits());
            let index = greatest.unwrap_or_default();
            return Err(overflow(size.cell(index), values[index]));
        }
        let in_one = |decimals| 10u64.pow(decimals) as f64;
        let decimals = decimals_of(&values);
        Ok(match decimals.filter(|&decimals| sum * in_one(decimals) <= MAX_SUM as f64) {
            Some(decimals) => {
                let one = in_one(decimals);
                let units = values.into_iter().map(|cost| (cost * one + 0.5) as i64 as u64);
                Self::from_decimals(priced, units.collect(), decimals)
            }
            None => {
                let units = values.into_iter().map(f64::to_bits).collect();
                Self {
                    priced,
                    units: Stored::Wide(units),
                    scale: Scale::Float { sum },
                    free_cells: 0,
                }
            }
        })
    }

    fn from_decimals(priced: Grid, units: Vec<u64>, decimals: u32) -> Self {
        let sum = units.iter().map(|&units| u128::from(units)).sum();
        let mut costs = Self {
            priced,
            units: Stored::Wide(units),
            scale: Scale::Decimal { decimals, sum },
            free_cells: 0,
        };
        if sum > MAX_SUM {
            costs.become_floats();
        }
        costs
    }

    /// Refuses a negative cost among `edits`, and costs whose sum could overflow.
    pub(crate) fn check_edits(
        &self,
        edits: impl Iterator<Item = (Cell, f64)>,
    ) -> Result<(), Error> {
        let mut sum = self.sum();
        for (cell, cost) in edits {
            sum += (checked_cost(cost, || cell)? - self.get(cell).unwrap_or(0.0)).max(0.0);
            if sum > MAX_FLOAT_SUM {
                return Err(overflow(cell, cost));
            }
        }
        Ok(())
    }

    /// Gives one cell a finite cost of 0 or more. If that needs another scale, every cell is
    /// converted.
    pub(crate) fn set(&mut self, cell: Cell, cost: f64) {
        let (index, old) = (self.size().index(cell), self.get(cell));
        let sum = self.sum() - old.unwrap_or(0.0) + cost;
        self.priced.set(cell, true);
        self.free_cells =
            self.free_cells + usize::from(cost == 0.0) - usize::from(old == Some(0.0));
        if !self.set_decimal(index, cost) {
            self.become_floats();
            (self.units.to_mut()[index], self.scale) = (cost.to_bits(), Scale::Float { sum });
        }
    }

    /// Sets one cost as an exact decimal. Returns false and changes nothing if that is not
    /// possible.
    fn set_decimal(&mut self, index: usize, cost: f64) -> bool {
        let Scale::Decimal { decimals: old, sum } = self.scale else { return false };
        let exact = (old..=old.max(MAX_DECIMALS_OF_FLOAT))
            .find_map(|decimals| Some((decimals, exact_units(cost, decimals)?)));
        let Some((decimals, units)) = exact else { return false };
        let factor = 10u64.pow(decimals - old);
        let sum = (sum - u128::from(self.units()[index])) * u128::from(factor) + u128::from(units);
        if sum > MAX_SUM {
            return false;
        }
        if factor > 1 {
            self.units.to_mut()[index] = 0;
            self.units.to_mut().iter_mut().for_each(|units| *units *= factor);
        }
        (self.units.to_mut()[index], self.scale) = (units, Scale::Decimal { decimals, sum });
        true
    }

    /// Fills `amounts` with the units of the cells from the index `first` on, as floats.
    #[inline(always)]
    pub(crate) fn copy_amounts(&self, first: usize, amounts: &mut [f64]) {
        let amounts = amounts.iter_mut();
        match &self.units {
            Stored::Narrow(floats, _) => {
                amounts.zip(&floats[first..]).for_each(|(to, &cost)| *to = cost.into())
            }
            Stored::Wide(units) if self.is_exact() => {
                amounts.zip(&units[first..]).for_each(|(to, &units)| *to = units as i64 as f64)
            }
            Stored::Wide(units) => {
                amounts.zip(&units[first..]).for_each(|(to, &bits)| *to = f64::from_bits(bits))
            }
        }
    }

    /// The cells that have a cost.
    pub(crate) fn priced(&self) -> &Grid {
        &self.priced
    }

    fn sum(&self) -> f64 {
        match self.scale {
            Scale::Decimal { sum, .. } => sum as f64 / self.units_in_one(),
            Scale::Float { sum } => sum,
        }
    }

    /// The units in a cost of 1. For floats that is 1.
    #[inline]
    pub(crate) fn units_in_one(&self) -> f64 {
        10u64.pow(self.decimals().unwrap_or(0)) as f64
    }

    /// The same units as floats, so that other floats can be added to them.
    pub(crate) fn units_as_floats(&self) -> Self {
        let units = self.units().iter().map(|&units| (units as f64).to_bits()).collect();
        let scale = Scale::Float { sum: self.sum() * self.units_in_one() };
        Self {
            priced: self.priced.clone(),
            units: Stored::Wide(units),
            scale,
            free_cells: self.free_cells,
        }
    }

    /// These costs rounded to nine decimals. `None` if a cost above 0 would become 0, or their sum
    /// would be too large to be exact.
    pub(crate) fn rounded(&self) -> Option<Self> {
        let round = |&units: &u64| {
            let billionths = self.value(units) * 1e9;
            let rounded = (billionths + 0.5) as u64;
            (billionths < MAX_SUM as f64 && (rounded == 0) == (units == 0)).then_some(rounded)
        };
        let units = self.units().iter().map(round).collect::<Option<_>>()?;
        let rounded = Self::from_decimals(self.priced.clone(), units, MAX_DECIMALS_OF_FLOAT);
        rounded.is_exact().then_some(Self { free_cells: self.free_cells, ..rounded })
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self.scale, Scale::Decimal { .. })
    }

    fn become_floats(&mut self) {
        if self.is_exact() {
            let one = self.units_in_one();
            self.units
                .to_mut()
                .iter_mut()
                .for_each(|units| *units = (*units as f64 / one).to_bits());
            self.scale = Scale::Float { sum: self.sum() };
        }
    }
}

/// The grid that is open where the entry of `values`, in reading order, satisfies `is_wanted`.
fn cells_where<T: Copy>(
    size: Size,
    values: &[T],
    is_wanted: impl Fn(T) -> bool,
) -> Result<Grid, Error> {
    let mut grid = Grid::walled(size)?;
    for (row, values) in (0..size.rows).zip(values.chunks(size.cols as usize)) {
        for (word, values) in grid.row_mut(row).iter_mut().zip(values.chunks(64)) {
            *word =
                values.iter().rev().fold(0, |word, &value| word << 1 | u64::from(is_wanted(value)));
        }
    }
    Ok(grid)
}

fn tabulate(size: Size, cost: impl FnMut(Cell) -> f64) -> Result<Vec<f64>, Error> {
    let size = Size::checked(size.rows.into(), size.cols.into())?;
    let mut values = Vec::with_capacity(size.cells());
    values.extend(size.iter().map(cost));
    Ok(values)
}

fn overflow(cell: Cell, cost: f64) -> Error {
    Error::invalid(format!(
        "with a cost of {cost:e} at {cell}, the costs add up to more than {MAX_FLOAT_SUM:e}, so a \
         path's cost could overflow; use inf for a wall, or divide every cost by the same number"
    ))
}

/// Refuses a negative `value`, and turns infinity and NaN into 0.
#[inline]
fn checked_cost(value: f64, cell: impl FnOnce() -> Cell) -> Result<f64, Error> {
    if value < 0.0 {
        return Err(Error::invalid(format!(
            "the cost at {} is {value}, and a cost cannot be negative; use 0 or NaN for a wall",
            cell()
        )));
    }
    // A branch would be mispredicted on a map with scattered walls.
    let kept = std::hint::select_unpredictable(is_positive_and_finite(value), value.to_bits(), 0);
    Ok(f64::from_bits(kept))
}

/// Needs only one comparison, since the bits of such floats are the integers between those of 0 and
/// infinity.
#[inline]
fn is_positive_and_finite(value: f64) -> bool {
    value.to_bits().wrapping_sub(1) < f64::INFINITY.to_bits() - 1
}

/// `cost` in units of 10^-`decimals`, if that is an integer.
#[inline]
fn exact_units(cost: f64, decimals: u32) -> Option<u64> {
    let scaled = cost * 10u64.pow(decimals) as f64;
    let units = (scaled + 0.5) as i64;
    ((scaled - units as f64).abs() <= scaled * DECIMAL_TOLERANCE && scaled <= MAX_SUM as f64)
        .then_some(units as u64)
}

/// The fewest decimals that hold every cost exactly.
fn decimals_of(costs: &[f64]) -> Option<u32> {
    costs.iter().try_fold(0, |least, &cost| {
        (least..=MAX_DECIMALS_OF_FLOAT).find(|&decimals| exact_units(cost, decimals).is_some())
    })
}

/// What the other gridways crates need of [`Costs`], and users do not.
pub trait CostsExt: Sized {
    /// As [`Costs::from_fn`], from the values in reading order. It reuses their allocation.
    fn from_values(size: Size, values: Vec<f64>) -> Result<Self, Error>;

    /// As [`Costs::from_fn_keeping_zeros`], from the values in reading order.
    fn from_values_keeping_zeros(size: Size, values: Vec<f64>) -> Result<Self, Error>;

    /// As [`from_values`](Self::from_values), for 32-bit floats, which are kept as they are until a
    /// search for a path needs them. With `keeps_zeros`, 0 is a free cell.
    fn from_narrow(size: Size, values: Vec<f32>, keeps_zeros: bool) -> Result<Self, Error>;

    /// Its rows and columns.
    fn size(&self) -> Size;

    /// The cost of `cell`, or `None` for a wall that never had one.
    fn get(&self, cell: Cell) -> Option<f64>;

    /// Whether some cell has a cost of 0 and is not a wall.
    fn has_free_cells(&self) -> bool;

    /// The costs in reading order: in units of 10^-`decimals`, or else the bits of floats.
    fn units(&self) -> &[u64];

    /// The decimals of a unit, or `None` for floats.
    fn decimals(&self) -> Option<u32>;

    /// The cost that one of the [`units`](Self::units) stands for.
    fn value(&self, units: u64) -> f64;
}

impl CostsExt for Costs {
    fn from_values(size: Size, values: Vec<f64>) -> Result<Self, Error> {
        Self::from_floats(cells_where(size, &values, is_positive_and_finite)?, values)
    }

    fn from_values_keeping_zeros(size: Size, values: Vec<f64>) -> Result<Self, Error> {
        let free_cells = values.iter().filter(|&&cost| cost == 0.0).count();
        Ok(Self {
            free_cells,
            ..Self::from_floats(cells_where(size, &values, f64::is_finite)?, values)?
        })
    }

    fn from_narrow(size: Size, mut values: Vec<f32>, keeps_zeros: bool) -> Result<Self, Error> {
        let is_decimal = |&cost: &f32| {
            !cost.is_finite() || exact_units(cost.into(), MAX_DECIMALS_OF_FLOAT).is_some()
        };
        // Short decimals are converted to exact units. From 2^24 cells on they stay `f32`, since halving
        // the memory then matters more than exact sums.
        if values.len() < 1 << 24 && values.iter().all(is_decimal) {
            let values = values.into_iter().map(f64::from).collect();
            return if keeps_zeros {
                Self::from_values_keeping_zeros(size, values)
            } else {
                Self::from_values(size, values)
            };
        }
        let priced =
            cells_where(size, &values, |cost| cost.is_finite() && (keeps_zeros || cost != 0.0))?;
        let (mut sum, mut free_cells) = (0.0, 0);
        for (index, value) in values.iter_mut().enumerate() {
            free_cells += usize::from(keeps_zeros && *value == 0.0);
            *value = checked_cost((*value).into(), || size.cell(index))? as f32;
            sum += f64::from(*value);
        }
        Ok(Self {
            priced,
            units: Stored::Narrow(values, Default::default()),
            scale: Scale::Float { sum },
            free_cells,
        })
    }

    #[inline]
    fn size(&self) -> Size {
        self.priced.size()
    }

    #[inline]
    fn get(&self, cell: Cell) -> Option<f64> {
        self.priced.is_open(cell).then(|| self.value(self.units.get(self.size().index(cell))))
    }

    #[inline]
    fn has_free_cells(&self) -> bool {
        self.free_cells > 0
    }

    #[inline]
    fn units(&self) -> &[u64] {
        self.units.all()
    }

    #[inline]
    fn decimals(&self) -> Option<u32> {
        match self.scale {
            Scale::Decimal { decimals, .. } => Some(decimals),
            Scale::Float { .. } => None,
        }
    }

    #[inline]
    fn value(&self, units: u64) -> f64 {
        if self.is_exact() { units as f64 / self.units_in_one() } else { f64::from_bits(units) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(values: &[f64]) -> Costs {
        Costs::from_values(Size::new(1, values.len() as u32), values.into()).unwrap()
    }

    #[test]
    fn decimals_are_exact_and_all_else_is_kept_whole() {
        assert_eq!(row(&[0.1 + 0.2, 2.0, f64::NAN, f64::INFINITY, -0.0]).units(), [3, 20, 0, 0, 0]);
        for values in [[1.0 / 3.0, 1e9], [1e-300, 1e300], [1e-9, 1e11], [1e307, 1.0]] {
            let costs = row(&values);
            assert_eq!(costs.decimals(), None);
            assert_eq!([0, 1].map(|index| costs.value(costs.units()[index])), values);
        }
    }

    #[test]
    fn one_cost_changes_the_scale_and_no_other_cost() {
        let mut costs = row(&[2.0, 1e9, 1.0]);
        for (cost, decimals) in [(0.25, Some(2)), (7.0, Some(2)), (1.0 / 3.0, None), (1.0, None)] {
            costs.set(Cell::new(0, 2), cost);
            assert_eq!(costs.decimals(), decimals);
            assert_eq!([0, 1, 2].map(|index| costs.value(costs.units()[index])), [2.0, 1e9, cost]);
        }
    }

    #[test]
    fn costs_whose_sum_could_overflow_are_refused() {
        let error = Costs::from_values(Size::new(1, 3), vec![1.0, 1e308, 1e307]).unwrap_err();
        assert!(error.to_string().contains("1e308 at 0,1"), "{error}");
        let mut costs = row(&[6e306, 1.0]);
        assert!(costs.check_edits([(Cell::new(0, 1), 6e306)].into_iter()).is_err());
        assert_eq!(costs, row(&[6e306, 1.0]));
        costs.set(Cell::new(0, 0), 1.0);
        costs.check_edits([(Cell::new(0, 1), 6e306)].into_iter()).unwrap();
        costs.set(Cell::new(0, 1), 6e306);
    }

    #[test]
    fn a_negative_cost_is_named_with_its_place() {
        let error = Costs::from_fn(Size::new(2, 2), |cell| 1.0 - 2.0 * f64::from(cell.row));
        assert!(error.unwrap_err().to_string().contains("at 1,0 is -1"));
    }
}
