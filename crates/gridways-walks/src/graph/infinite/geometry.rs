//! What a leaper's offsets alone say about where it can go.

use crate::Point;

pub(crate) type Vector = [i128; 2];

pub(crate) fn vector(point: Point) -> Vector {
    [point.row.into(), point.col.into()]
}

fn dot(a: Vector, b: Vector) -> i128 {
    a[0] * b[0] + a[1] * b[1]
}

/// Whether `target` is a sum of whole multiples of the `generators`, negative ones included.
pub(crate) fn in_lattice(generators: impl IntoIterator<Item = Vector>, target: Vector) -> bool {
    // Euclid's algorithm on the row coordinates reduces the generators to the basis `slant` and
    // `[0, flat]`.
    let (mut slant, mut flat) = ([0, 0], 0);
    for mut other in generators {
        while other[0] != 0 {
            let times = slant[0] / other[0];
            (slant, other) = (other, [slant[0] - times * other[0], slant[1] - times * other[1]]);
        }
        flat = crate::algebra::gcd(flat, other[1].unsigned_abs() as u64);
        slant[1] = slant[1].checked_rem(flat.into()).unwrap_or(slant[1]);
    }
    let rest = |value: i128, divisor: i128| value.checked_rem(divisor).unwrap_or(value);
    let times = rest(target[0].checked_div(slant[0]).unwrap_or(0), flat.into());
    rest(target[0], slant[0]) == 0 && rest(target[1] - times * slant[1], flat.into()) == 0
}

/// The convex hull of a leaper's offsets: for each outward normal, how far one move can go in that
/// direction.
pub(crate) struct MoveHull {
    limits: Vec<(Vector, i128)>,
    offsets: Vec<Vector>,
}

impl MoveHull {
    pub(crate) fn new(offsets: impl IntoIterator<Item = Point>) -> Self {
        let offsets: Vec<Vector> = offsets.into_iter().map(vector).collect();
        let mut corners = offsets.clone();
        corners.push([0, 0]);
        corners.sort_unstable();
        corners.dedup();
        let mut directions = vec![[0, 1], [1, 0], [0, -1], [-1, 0]];
        directions.extend(outward_normals(corners.iter().copied()));
        directions.extend(outward_normals(corners.iter().copied().rev()));
        let farthest =
            |normal| corners.iter().fold(0, |most, &corner| dot(normal, corner).max(most));
        Self {
            limits: directions.into_iter().map(|normal| (normal, farthest(normal))).collect(),
            offsets,
        }
    }

    /// A lower bound on the number of moves whose sum is `gap`, or `None` if `gap` lies in a
    /// direction that the piece cannot go.
    pub(crate) fn fewest(&self, gap: Vector) -> Option<u64> {
        self.limits.iter().try_fold(0, |fewest: u64, &(normal, stride)| match dot(normal, gap) {
            ..=0 => Some(fewest),
            ahead => Some(fewest.max((ahead + stride - 1).checked_div(stride)? as u64)),
        })
    }

    /// An upper bound on the number of moves whose sum is `gap`. It needs a direction along which
    /// every move advances. If there is none, some moves add up to a cycle, and the result is
    /// `None`.
    pub(crate) fn most(&self, gap: Vector) -> Option<u64> {
        let walls = self.limits.iter().filter(|limit| limit.1 == 0);
        let ahead = walls.fold([0, 0], |sum, (normal, _)| [sum[0] - normal[0], sum[1] - normal[1]]);
        let least = self.offsets.iter().map(|&offset| dot(ahead, offset)).min()?;
        (least > 0).then(|| (dot(ahead, gap) / least).clamp(0, i64::MAX.into()) as u64)
    }
}

/// The outward normals of one side of the convex hull of sorted points, by Andrew's monotone chain.
fn outward_normals(points: impl Iterator<Item = Vector>) -> Vec<Vector> {
    let normal = |a: Vector, b: Vector| [b[1] - a[1], a[0] - b[0]];
    let mut chain: Vec<Vector> = Vec::new();
    for point in points {
        while let [.., a, b] = chain[..]
            && dot(normal(a, b), point) >= dot(normal(a, b), b)
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.windows(2).map(|edge| normal(edge[0], edge[1])).collect()
}

/// The fewest knight's moves whose sum is `gap`. A move advances at most 2 along an axis and 3 in
/// rows plus columns, and it changes the colour. The bound that this gives is exact, except for the
/// gaps (1, 0) and (2, 2).
pub(crate) fn knight_distance(gap: Point) -> u64 {
    let (rows, cols) = (gap.row.unsigned_abs(), gap.col.unsigned_abs());
    match (rows.max(cols), rows.min(cols)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let bound = long.div_ceil(2).max((long + short).div_ceil(3));
            bound + (bound ^ long ^ short) % 2
        }
    }
}
