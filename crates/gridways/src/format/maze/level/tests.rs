use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::format::linked_files;
use crate::format::maze::tests::{check_all, check_each, read, shown, told};
use crate::maze::Hex;

/// Two rows of three. The 7 is flipped every way.
const TILES: [u32; 6] = [0, 0, 5, 0xF000_0007, 0, 0];
const CSV: &str = "0,0,5,\n4026531847,0,0";
const MAZE: &str = "S.#/#..";
const LEGEND: &str = "open=0 wall=other";

const TILESET: &str = r#"<tile id="3"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="5" type="mud"><properties><property name="collides" value="false"/><property name="depth" value="2"/></properties></tile>"#;

fn tmx(map: &str, inside: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<map {map}>\n{inside}</map>")
}

fn layer(name: &str, format: &str, data: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'><data {format}>\n{data}\n</data></layer>")
}

fn flat(inside: &str) -> String {
    tmx("orientation='orthogonal'", inside)
}

fn tmj(layer: &str) -> String {
    format!(
        r#"{{"orientation":"orthogonal","layers":[{{"name":"a","width":3,"height":2,{layer}}},{{"name":"things","objects":[]}}]}}"#
    )
}

fn packed(tiles: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(tiles.iter().flat_map(|tile| tile.to_le_bytes()));
    let mut file = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut file, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut file, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => file = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => file = bytes,
    }
    BASE64_STANDARD.encode(file)
}

#[test]
fn every_encoding_gives_the_same_maze() {
    let elements = String::from_iter(TILES.map(|tile| format!("<tile gid='{tile}'/>")))
        .replace(" gid='0'", "");
    let mut files = vec![
        flat(&layer("a", "encoding='csv'", CSV)),
        flat(&layer("a", "", &elements)),
        tmj(&format!(r#""data":[{CSV}]"#)),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&TILES, compression);
        files.push(flat(&layer(
            "a",
            &format!("encoding='base64' compression='{compression}'"),
            &data,
        )));
        let escaped = data.replace('/', "\\/");
        files.push(tmj(&format!(
            r#""encoding":"base64","compression":"{compression}","data":"{escaped}""#
        )));
    }
    check_all(&told(LEGEND), MAZE, &Vec::from_iter(files.iter().map(String::as_str)));
    check_each(&told("wall=5 open=other"), &[(&files[0], "S.#/...")]);
    check_each(&told("wall=7 open=other"), &[(&files[0], "S../#..")]);
}

#[test]
fn a_layer_and_a_legend_are_never_guessed() {
    let (empty, solid) =
        (layer("floor", "encoding='csv'", "0,0,0,0,0,0"), layer("solid", "encoding='csv'", CSV));
    let file = flat(&format!("{empty}<group name='up'><group name='left'>{solid}</group></group>"));
    check_each(&told(LEGEND), &[(&file, "!pass --layer floor; if the map is 'up/left/solid'")]);
    for name in ["solid", "left/solid", "up/left/solid"] {
        check_each(&told(LEGEND).layer(name), &[(&file, MAZE)]);
    }
    check_each(&told("layer=olid"), &[(&file, "!one of 'floor', 'up/left/solid'")]);
    check_each(
        &told("layer=solid"),
        &[(&file, "!holds the tiles 0, 5, 7"), ("S.E", "!--layer is only for")],
    );
    check_each(&told("layer=solid wall=5"), &[(&file, "!unknown symbols 0")]);
}

#[test]
fn tiles_are_named_by_their_properties() {
    let solid = layer("a", "encoding='csv'", CSV);
    let embedded = flat(&format!("<tileset firstgid='2'>{TILESET}</tileset>{solid}"));
    check_each(&told("wall=collides"), &[(&embedded, "S.#/...")]);
    check_each(&told("wall=collides cost=mud=3"), &[(&embedded, "[[1, 1, 0], [3, 1, 1]]")]);
    check_each(&told("wall=depth=2"), &[(&embedded, "S../#..")]);
    check_each(&told("wall=solid"), &[(&embedded, "!one of the names 'collides'")]);

    let external = flat(&format!("<tileset firstgid='2' source='../a.tsx'/>{solid}"));
    assert_eq!(linked_files(external.as_bytes(), &told(LEGEND)), Ok(vec![]));
    assert_eq!(
        linked_files(external.as_bytes(), &told("wall=collides")),
        Ok(vec!["../a.tsx".into()])
    );
    check_each(&told("wall=collides"), &[(&external, "!is in '../a.tsx'")]);
    let json =
        r#"{"tiles":[{"id":3,"properties":[{"name":"collides","type":"bool","value":true}]}]}"#;
    for tileset in [&format!("<tileset name='a'>{TILESET}</tileset>"), json] {
        check_each(
            &told("wall=collides").linked_file("../a.tsx", tileset.as_bytes()),
            &[(&external, "S.#/...")],
        );
    }
}

#[test]
fn an_infinite_map_begins_at_its_top_left_chunk() {
    let chunks = "<chunk x='-2' y='0' width='2' height='1'>0,5</chunk><chunk x='0' y='1' width='2' height='1'>5,0</chunk>";
    let maze = read(tmx("infinite='1'", &layer("a", "encoding='csv'", chunks)), &told(LEGEND));
    assert!(maze.as_ref().unwrap().notes()[0].to_string().contains("x -2 and y 0"));
    assert_eq!(shown(maze), "S#../..#.");
}

#[test]
fn the_orientation_sets_the_hexagons() {
    let file = |map: &str| tmx(map, &layer("a", "encoding='csv'", CSV));
    let layouts = [
        ("y", "odd", Hex::OddR),
        ("y", "even", Hex::EvenR),
        ("x", "odd", Hex::OddQ),
        ("x", "even", Hex::EvenQ),
    ];
    for (axis, index, hex) in layouts {
        let file =
            file(&format!("orientation='hexagonal' staggeraxis='{axis}' staggerindex='{index}'"));
        assert_eq!(read(&file, &told(LEGEND)).unwrap().hex(), Some(hex));
        check_each(&told(LEGEND).hex(Hex::Axial), &[(&file, "!leave out --hex")]);
    }
    check_each(
        &told(LEGEND),
        &[
            (&file("orientation='isometric'"), MAZE),
            (&file("orientation='staggered'"), "!'staggered'"),
        ],
    );
}

#[test]
fn damaged_layers_are_refused() {
    let zlib = |tiles: &[u32]| {
        flat(&layer("a", "encoding='base64' compression='zlib'", &packed(tiles, "zlib")))
    };
    let csv = flat(&layer("a", "encoding='csv'", CSV));
    check_each(
        &told(LEGEND),
        &[
            (&zlib(&vec![0; 1 << 20]), "!declares 6 tiles, and holds more"),
            (&zlib(&TILES[1..]), "!declares 6 tiles, and holds 5"),
            (&csv.replace("'3'", "'2000000000'"), "!past the limit"),
            (&csv.replace("0,5", "0,x"), "!is damaged"),
            (&csv[..csv.len() - 6], "!cut off"),
            (&flat(&"<group>".repeat(100_000)), "!nest too deeply"),
            (&tmj(r#""data":[0,0"#), "!cannot be read"),
        ],
    );
}

#[test]
fn ldtk_projects_and_levels() {
    let layers = r#"[{"__identifier":"Things","__type":"Entities"},
        {"__identifier":"Solid","__type":"IntGrid","__cWid":3,"__cHei":2,"layerDefUid":9,"intGridCsv":[0,0,1,1,0,0]},
        {"__identifier":"Decor","__type":"Tiles","__cWid":3,"__cHei":2,"__gridSize":8,"__tilesetDefUid":4,
         "gridTiles":[{"px":[16,0],"t":0},{"px":[0,8],"t":6},{"px":[-8,0],"t":0}]}]"#;
    let project = format!(
        r#"{{"defs":{{"layers":[{{"uid":9,"intGridValues":[{{"value":1,"identifier":"rock"}}]}}],
            "tilesets":[{{"uid":4,"enumTags":[{{"enumValueId":"Hard","tileIds":[0,6]}}]}}]}},
          "levels":[{{"identifier":"Cave","layerInstances":{layers}}},
            {{"identifier":"Far","layerInstances":null,"externalRelPath":"p/Far.ldtkl"}}]}}"#
    );
    let level = format!(r#"{{"identifier":"Far","layerInstances":{layers}}}"#);
    check_each(
        &told(""),
        &[(&project, "!--level Cave"), (&level, "!--layer Solid; if the map is 'Decor'")],
    );
    for flags in [
        "layer=Solid wall=rock",
        "layer=Solid wall=1",
        "layer=Decor wall=Hard",
        "layer=Decor wall=1 wall=7",
    ] {
        check_each(&told(flags).level("Cave"), &[(&project, MAZE)]);
    }
    let far = told("level=Far layer=Solid wall=rock");
    assert_eq!(linked_files(project.as_bytes(), &far), Ok(vec!["p/Far.ldtkl".into()]));
    check_each(&far.linked_file("p/Far.ldtkl", level.as_bytes()), &[(&project, MAZE)]);
}
