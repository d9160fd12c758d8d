//! Printing, saving and drawing the answers that have a value for each cell.

use gridways::Table;
use gridways::api::Value;
use gridways::api::maze::{self as api, Ends};
use gridways::format::{TableFormat, write_flow, write_table};
use gridways::maze::{Distances, Regions, Walker};
use serde::Serialize;

use super::question::OneMaze;
use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::table_out::TableOut;

pub(super) fn regions(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (out, draw) = (TableOut::new(call.path("out"), console)?, DrawFlag::of(&call));
    let one = OneMaze::load(&mut call, console)?;
    call.set("labels", Value::Switch(out.is_asked() || draw.is_wanted(console, one.maze.size())))?;
    let found = console.ask(&api::REGIONS, one.request(call.args))?;
    if let Some(labels) = &found.labels {
        out.save_on(&one.maze, labels, console)?;
        console.draw(draw, one.maze.size(), |medium, limits| {
            one.drawing().regions(labels).render(medium, limits)
        })?;
    }
    if out.is_printed() {
        return Ok(());
    }
    console.answer(&found, found.regions)?;
    if console.is_interactive() && found.regions > 0 {
        console.note(sizes_in_brief(&found));
    }
    Ok(())
}

fn sizes_in_brief(found: &Regions) -> String {
    const SHOWN: usize = 20;
    let sizes: Vec<String> = found.sizes.iter().take(SHOWN).map(u32::to_string).collect();
    let more = if found.regions > SHOWN { ", …; --json lists them all" } else { "" };
    format!("cells in each: {}{more}", sizes.join(", "))
}

#[derive(Serialize)]
struct WithFlow<'a> {
    #[serde(flatten)]
    field: &'a Distances,
    #[serde(skip_serializing_if = "Option::is_none")]
    flow: Option<Table<&'static str>>,
}

pub(super) fn distances(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (out, flow) =
        (TableOut::new(call.path("out"), console)?, TableOut::new(call.path("flow"), console)?);
    let (one, draw) = (OneMaze::load(&mut call, console)?, DrawFlag::of(&call));
    let nearest = TableOut::new(call.path("nearest-source"), console)?;
    call.set("nearest-source", Value::Switch(nearest.is_asked()))?;
    [&out, &nearest].into_iter().try_for_each(|it| it.check_for(&one.maze))?;
    if flow.is_raster() {
        return Err(Failure::usage("a flow has two numbers a cell; end --flow in .npy or .csv"));
    } else if flow.is_asked()
        && (one.maze.walker() != &Walker::new() || !one.maze.keys().is_empty())
    {
        return Err(Failure::usage(
            "a walker's next step depends on its heading, its keys or the like, so there is no flow; \
             leave out --flow",
        ));
    }
    let mut sources =
        api::SOURCES.peek(Ends::default(), &call.args)?.starts(&one.maze)?.into_owned();
    if sources.is_empty() && !call.args.has("initial") {
        sources = [&[one.maze.start()], one.maze.starts()].concat();
    }
    let field = console.ask(&api::DISTANCES, one.request(call.args))?;
    field.note.iter().for_each(|note| console.note(note));
    let table = &field.distances;
    out.save_on(&one.maze, table, console)?;
    field
        .nearest_source
        .iter()
        .try_for_each(|numbers| nearest.save_on(&one.maze, numbers, console))?;
    flow.save_with(console, |format, out| write_flow(&field, format, out))?;
    console.draw(draw, one.maze.size(), |medium, limits| {
        one.drawing().starts(&sources).heat(|cell| table.get(cell).copied()).render(medium, limits)
    })?;
    if console.json {
        let flow = flow.is_asked().then(|| field.flow_letters());
        console.answer(&WithFlow { field: &field, flow }, "")
    } else if out.is_asked() || draw.is_asked() || flow.is_printed() || nearest.is_printed() {
        Ok(())
    } else {
        console.write(|out| write_table(table, TableFormat::Csv, out))
    }
}

pub(super) fn clearance(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (out, draw) = (TableOut::new(call.path("out"), console)?, DrawFlag::of(&call));
    let one = OneMaze::load(&mut call, console)?;
    let found = console.ask(&api::CLEARANCE, one.request(call.args))?;
    let table = &found.clearance;
    out.save_on(&one.maze, table, console)?;
    console.draw(draw, one.maze.size(), |medium, limits| {
        one.drawing().heat(|cell| table.get(cell).copied()).render(medium, limits)
    })?;
    if console.json {
        console.answer(&found, "")
    } else if out.is_asked() || draw.is_asked() {
        Ok(())
    } else {
        console.write(|out| write_table(table, TableFormat::Csv, out))
    }
}
