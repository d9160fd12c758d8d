//! The class `Maze`: reading, saving, editing and drawing one.

mod each;
mod generate;
mod memory;
mod planner;
mod verbs;

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use gridways::draw::Drawing;
use gridways::format::{MazeFormat, MazeOptions, RosMap, read_maze, write_maze};
use gridways::maze::{self, Body, CutCorners, Frame, Moves, StepCost};
use gridways::{Cell, Limits, Size};
use gridways_maze::internal::{BodyExt, MazeExt};
use numpy::{PyReadonlyArray2, PyUntypedArray};
use pyo3::prelude::*;

use crate::arguments::{Any, cell};
use crate::call::{Call, Keywords, lock};
use crate::drawing::Canvas;
use crate::fault::{Fault, Result, as_keyword, in_file};
use crate::values;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Maze>()?;
    module.add_class::<planner::Planner>()?;
    each::register(module)?;
    generate::register(module)?;
    verbs::register(module)
}

/// A question holds the maze as it was when it began; an edit meanwhile goes to a copy.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Maze {
    shared: Arc<Mutex<Arc<maze::Maze>>>,
    /// Makes this a view of the shared maze, for an agent of another size.
    body: Option<Body>,
}

/// A maze that no edit reaches.
pub(crate) struct Held(Arc<maze::Maze>, Option<Body>);

impl Deref for Held {
    type Target = maze::Maze;

    fn deref(&self) -> &maze::Maze {
        self.1.map_or(&self.0, |body| {
            self.0.for_body(body).expect("a view is made only of a body that suits")
        })
    }
}

type Pair = (u32, u32);
/// A cell, whether it is open, and the cost that it has or remembers, if any.
type State = (Pair, bool, Option<f64>);
/// A frame's resolution and origin, and a body's option and value.
type Agent = (Option<(f64, (f64, f64, f64))>, Option<(String, String)>);
type Options = Vec<(String, String)>;

fn maze_options(options: &Options) -> Result<MazeOptions> {
    Ok(options
        .iter()
        .try_fold(MazeOptions::new(), |options, (name, text)| options.set(name, text))?)
}

#[pymethods]
impl Maze {
    /// `source` is the bytes of a file, or an array. `options` are names and values as text.
    #[new]
    fn new(source: &Any, name: Option<&str>, options: Options, limits: &Keywords) -> Result<Self> {
        let options = maze_options(&options)?;
        let call = Call::new(limits)?;
        let maze = if let Ok(array) = source.cast::<PyUntypedArray>() {
            memory::read(array, &options, call)?
        } else {
            let bytes: &[u8] = source.extract().map_err(PyErr::from)?;
            call.run(|limits| read_maze(bytes, &options, limits).map_err(in_file(name)))?
        };
        Ok(Self::from(maze))
    }

    /// The path of the image, if `file` is a ROS map's YAML.
    #[staticmethod]
    fn ros_image(file: &[u8], name: Option<&str>, options: Options) -> Result<Option<String>> {
        let map = RosMap::detect(file, &maze_options(&options)?).map_err(in_file(name))?;
        Ok(map.map(|map| map.image().into()))
    }

    /// `name` is the image's.
    #[staticmethod]
    fn of_ros_map(
        yaml: &[u8],
        image: &[u8],
        name: Option<&str>,
        options: Options,
        limits: &Keywords,
    ) -> Result<Self> {
        let options = maze_options(&options)?;
        let map =
            RosMap::detect(yaml, &options)?.ok_or_else(|| Fault::input("this is no ROS map"))?;
        Ok(Call::new(limits)?
            .run(|limits| map.read(image, &options, limits).map_err(in_file(name)))?
            .into())
    }

    /// A view that follows this maze's edits. `option` is `radius` or `footprint`.
    fn for_body(&self, py: Python<'_>, option: &str, value: &str) -> Result<Self> {
        let (body, maze) = (Body::from_option(option, value)?, self.get());
        py.detach(|| maze.0.for_body(body).map(drop))?;
        Ok(Self { shared: self.shared.clone(), body: Some(body) })
    }

    fn agent(&self) -> Agent {
        let maze = self.get();
        let body =
            maze.body().map(BodyExt::to_option).map(|(option, value)| (option.into(), value));
        (maze.frame().map(|frame| (frame.resolution(), frame.origin().into())), body)
    }

    fn with_agent(&self, agent: Agent) -> Result<Self> {
        let mut maze = maze::Maze::clone(&self.get());
        if let Some((resolution, origin)) = agent.0 {
            maze = maze.with_frame(Frame::new(resolution, origin.into())?)?;
        }
        if let Some((option, value)) = agent.1 {
            maze = maze.with_body(Body::from_option(&option, &value)?)?;
        }
        Ok(maze.into())
    }

    fn cell_at(&self, x: f64, y: f64) -> Result<Pair> {
        Ok(values::cell(self.get().cell_at([x, y])?))
    }

    fn line_of_sight(&self, start: &Any, to: &Any) -> Result<bool> {
        Ok(maze::line_of_sight(&self.get(), cell(start)?, cell(to)?)?)
    }

    fn size(&self) -> Pair {
        let size = self.get().size();
        (size.rows, size.cols)
    }

    /// The options that give it its rules, each with its value as text.
    fn rules(&self) -> Vec<(&'static str, String)> {
        let maze = self.get();
        let mut rules = vec![("moves", "4".into())];
        if let Moves::Eight(cut_corners) = maze.moves() {
            rules = vec![("moves", "8".into()), ("cut-corners", cut_corners.to_string())];
        }
        if maze.diagonal() != std::f64::consts::SQRT_2 {
            rules.push(("diagonal", maze.diagonal().to_string()));
        }
        if maze.has_costs() {
            rules.push(("costs", String::new()));
        }
        if maze.step_cost() != StepCost::Entered {
            rules.push(("step-cost", maze.step_cost().to_string()));
        }
        rules
    }

    fn copy(&self) -> Self {
        maze::Maze::clone(&self.get()).into()
    }

    /// A copy with so many moves.
    fn with_moves(&self, count: u64) -> Result<Self> {
        Ok(maze::Maze::clone(&self.get()).with_moves(Moves::new(count, CutCorners::Never)?)?.into())
    }

    fn notes(&self) -> Vec<String> {
        self.get().notes().iter().map(|note| note.worded(as_keyword)).collect()
    }

    fn marks(&self) -> (Pair, Vec<Pair>) {
        let maze = self.get();
        (values::cell(maze.start()), maze.goals().iter().copied().map(values::cell).collect())
    }

    fn set_marks(&self, start: Pair, goals: Vec<Pair>) -> Result<()> {
        let marked = maze::Maze::clone(&self.get()).with_start(start.into())?;
        *lock(&self.shared) =
            Arc::new(marked.with_goals(goals.into_iter().map(Cell::from).collect())?);
        Ok(())
    }

    fn is_open(&self, place: &Any) -> Result<bool> {
        Ok(self.get().is_open(cell(place)?))
    }

    fn cost(&self, place: &Any) -> Result<Option<f64>> {
        Ok(self.get().cost(cell(place)?))
    }

    /// What undoes an edit of this cell. `None` off the maze.
    fn state(&self, place: &Any) -> Result<Option<State>> {
        let (maze, place) = (self.get(), cell(place)?);
        let state = || {
            (
                values::cell(place),
                maze.floor().is_open(maze.to_grid(place)),
                maze.stored_cost(place),
            )
        };
        Ok(maze.size().contains(place).then(state))
    }

    /// The cells that text cannot hold: those that are closed but remember a cost, and free ones.
    fn closed_doors(&self) -> Vec<State> {
        let maze = self.get();
        let size = if maze.has_costs() { maze.size() } else { Size::new(0, 0) };
        let cells = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| (row, col)));
        let states = cells
            .map(|pair| (pair, maze.floor().is_open(pair.into()), maze.stored_cost(pair.into())));
        states.filter(|&(_, open, cost)| cost.is_some_and(|cost| !open || cost == 0.0)).collect()
    }

    fn restore(&self, states: Vec<State>) -> Result<()> {
        let mut shared = lock(&self.shared);
        let maze = Arc::make_mut(&mut shared);
        for (place, open, cost) in states {
            match cost.filter(|_| maze.has_costs()) {
                Some(0.0) => maze.set_free(place)?,
                Some(cost) => maze.set_cost(place, cost)?,
                None => {}
            }
            maze.set_open(place, open)?;
        }
        Ok(())
    }

    fn set_open(&self, place: &Any, open: bool) -> Result<()> {
        let place = cell(place)?;
        Ok(Arc::make_mut(&mut lock(&self.shared)).set_open(place, open)?)
    }

    fn set_cost(&self, place: &Any, cost: &Any) -> Result<()> {
        let place = cell(place)?;
        let cost = cost.extract().map_err(|_| Fault::input("a cost is a number, such as 2.5"))?;
        Ok(Arc::make_mut(&mut lock(&self.shared)).set_cost(place, cost)?)
    }

    fn prepare(&self, limits: &Keywords) -> Result<()> {
        let maze = self.get();
        Ok(Call::new(limits)?.run(|limits| maze.prepare(limits))?.answer()?)
    }

    fn build_index(&self, limits: &Keywords) -> Result<u64> {
        let maze = self.get();
        Ok(Call::new(limits)?.run(|limits| maze.build_index(limits))?.answer()?)
    }

    /// Its walls as text that reads back, and the name of its format.
    fn save(&self, py: Python<'_>) -> PyResult<(Vec<u8>, &'static str)> {
        let (maze, mut text) = (self.get(), Vec::new());
        let mut point = maze::Maze::clone(&maze).without_body();
        // In the text, 0 is a wall. Free cells are put right by `restore`.
        for (place, ..) in self.closed_doors().into_iter().filter(|state| state.2 == Some(0.0)) {
            point.set_cost(place, 1.0).map_err(Fault::from)?;
        }
        py.detach(|| write_maze(&point, &mut text))?;
        let format = match text.first() {
            Some(b'[') => MazeFormat::Numbers,
            Some(b'+') => MazeFormat::ThinWalls,
            _ => MazeFormat::Drawn,
        };
        Ok((text, format.name()))
    }

    /// Draws over `file` if that is a picture. With no path, it shows the maze's own marks.
    fn draw(
        &self,
        py: Python<'_>,
        canvas: Canvas,
        file: Option<&[u8]>,
        path: Option<Vec<[u32; 2]>>,
        heat: Option<PyReadonlyArray2<f64>>,
        points: Option<Vec<[f64; 2]>>,
    ) -> Result<Vec<u8>> {
        let maze = self.get();
        let cells = |path: &[[u32; 2]]| {
            path.iter().map(|&[row, col]| Cell::new(row, col)).collect::<Vec<_>>()
        };
        let drawing = match path.as_deref() {
            Some([]) => Drawing::of_maze(&maze),
            None if maze.goals().is_empty() => Drawing::of_maze(&maze),
            None => Drawing::of_solution(&maze, &[]),
            Some(path) => Drawing::of_solution(&maze, &cells(path)),
        };
        let mut drawing = file.into_iter().fold(drawing, Drawing::over);
        if let Some(points) = points {
            let own = |&[row, col]: &[f64; 2]| Cell::new(row.ceil() as u32, col.ceil() as u32);
            let ends = [points.first(), points.last()].map(|end| Vec::from_iter(end.map(own)));
            drawing = drawing
                .starts(&ends[0])
                .goals(&[maze.goals(), &ends[1]].concat())
                .polyline(&points);
        }
        if let Some(heat) = heat {
            drawing =
                drawing.heat(|cell| heat.get([cell.row as usize, cell.col as usize]).copied());
        }
        canvas.paint(py, |medium, limits| drawing.render(medium, limits))
    }

    /// `marks` is the start, then the goals.
    fn draw_trace(
        &self,
        py: Python<'_>,
        canvas: Canvas,
        cells: Vec<[u32; 2]>,
        marks: Vec<[u32; 2]>,
    ) -> Result<Vec<u8>> {
        let [cells, marks] = [cells, marks]
            .map(|all| Vec::from_iter(all.iter().map(|&[row, col]| Cell::new(row, col))));
        let (maze, (start, goals)) = (self.get(), marks.split_at(marks.len().min(1)));
        let drawing = Drawing::of_maze(&maze).starts(start).goals(goals).trace(&cells);
        canvas.paint(py, |medium, limits| drawing.render(medium, limits))
    }

    /// It labels the regions again, which is cheaper than keeping every answer's labels twice.
    fn draw_regions(&self, py: Python<'_>, canvas: Canvas, connectivity: &Any) -> Result<Vec<u8>> {
        let (maze, options) = (self.get(), verbs::regions_options(connectivity, true)?);
        let found = py.detach(|| maze::regions(&maze, &options, &Limits::new()))?.answer()?;
        let drawing = found.labels.iter().fold(Drawing::of_maze(&maze), Drawing::regions);
        canvas.paint(py, |medium, limits| drawing.render(medium, limits))
    }
}

impl Maze {
    pub(crate) fn get(&self) -> Held {
        Held(lock(&self.shared).clone(), self.body)
    }
}

impl From<maze::Maze> for Maze {
    fn from(maze: maze::Maze) -> Self {
        Self { shared: Arc::new(Mutex::new(Arc::new(maze))), body: None }
    }
}
