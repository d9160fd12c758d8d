use gridways_core::internal::TableExt;

use super::*;
use crate::format::maze::tests::{check_all, check_each, read, shown, told};
use crate::format::{TableFormat, TableValue, write_raster};

const HEAD: &str = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 30\n";
const COSTS: &str = "[[4, 0, inf], [1.5, 2, 3]]";

fn saved(table: &Table<impl TableValue>, format: TableFormat, maze: &Maze) -> Vec<u8> {
    let mut file = Vec::new();
    write_raster(table, format, maze, &mut file).unwrap();
    file
}

#[test]
fn esri_grids_as_people_save_them() {
    let centred = "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 515\r\nYLLCENTER 915\r\nDX 30\r\nDY 30\r\n";
    let files = [
        format!("{HEAD}NODATA_value -1\n4 0 -1\n1.5 2 3\n"),
        format!("{HEAD} 4 0 -9999 1,5\n 2 3"),
        format!("{centred}nodata_value -3.40282e+38\r\n4\t0\t-3.4028234663852886e+38\r\n1.5\t2\t3"),
        format!("{HEAD}NODATA_value nan\n4 0 nan\n1.5 2 3").replace(' ', ","),
    ];
    for file in &files {
        let maze = read(file, &told("costs"));
        assert_eq!(maze.as_ref().unwrap().frame(), Frame::new(30.0, [500.0, 900.0, 0.0]).ok());
        assert_eq!(shown(maze), COSTS);
    }
    check_all(&told(""), "S.#/#..", &[&format!("{HEAD}1 1 0\n-9999 1 1")]);
    check_each(
        &told("costs"),
        &[
            (&format!("{HEAD}1 1 1"), "!there are 1 rows, and nrows is 2"),
            (&format!("{HEAD}1 1 1\n1 1"), "!line 7: this line has 2 values"),
            (&format!("{HEAD}1 1\n1 1\n1 1"), "!swap ncols and nrows"),
            (&format!("{HEAD}1 1 1\n1 1 -5"), "!name it with --wall"),
            (&HEAD.replace("cellsize 30", "1"), "!has no cellsize"),
            (
                &(HEAD.replace(" 3\n", " 40000\n").replace(" 2\n", " 40000\n") + "1"),
                "!ncols is 40000",
            ),
        ],
    );
    check_each(&told(""), &[(&files[0], "!--costs or --heights")]);
    check_each(&told("costs cell-size=10"), &[(&files[0], "!has its own frame")]);
}

#[test]
fn slopes_are_refused_in_degrees() {
    let sicily = "ncols 2\nnrows 1\nxllcorner 14.5\nyllcorner 37.2\ncellsize 0.001\n100 140";
    check_each(&told("heights slope=tobler"), &[(sicily, "!project it first")]);
    check_each(&told("heights slope=tobler cell-size=0.001"), &[(sicily, "S.")]);
}

#[test]
fn rasters_that_do_not_align_are_refused() {
    let (map, limits) = (format!("{HEAD}1 1 1\n1 1 1"), &Limits::new());
    for (from, to, wanted) in [
        ("500", "500.01", "S../..."),
        ("500", "515", "!does not align"),
        ("30", "31", "!does not align"),
    ] {
        let heights = read_raster(map.replace(from, to).as_bytes(), limits).unwrap();
        check_each(&told("").heights_from(heights), &[(&map, wanted)]);
    }
}

#[test]
fn a_saved_table_keeps_its_frame() {
    let table = Table::new(Size::new(2, 3), vec![-9999.0, 0.1, f64::INFINITY, 0.0, 1e300, 7.0]);
    let formats = [(TableFormat::Asc, 0.0), (TableFormat::Tif, 0.0), (TableFormat::Tif, 0.5)];
    for (format, yaw) in formats.into_iter().take(if cfg!(feature = "rasters") { 3 } else { 1 }) {
        let frame = Frame::with_cell_size([30.0, 20.0], [500.0, 900.0, yaw]).unwrap();
        let maze = read("...\n...", &told("")).unwrap().with_frame(frame).unwrap();
        let back = read_raster(&saved(&table, format, &maze), &Limits::new()).unwrap();
        assert!(are_aligned(back.frame().unwrap(), frame, maze.size()), "{back:?}");
        assert_eq!(
            format!("{:?}", back.into_table().values()),
            "[-9999.0, 0.1, NaN, 0.0, 1e300, 7.0]"
        );
        let numbers = saved(&Table::new(maze.size(), vec![0, 1, -1, 2, 2, 2]), format, &maze);
        assert_eq!(shown(read(numbers, &told("costs"))), "[[0, 1, inf], [2, 2, 2]]");
    }
}

#[cfg(feature = "rasters")]
mod geotiff {
    use std::io::Cursor;

    use tiff::encoder::colortype::{Gray8, GrayI16, RGB8};
    use tiff::encoder::{
        Compression, Predictor, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard,
    };
    use tiff::tags::Tag;

    use super::*;

    /// Keys for UTM zone 33 north, with one more.
    fn utm(id: u16, value: u16) -> [u16; 16] {
        [1, 1, 0, 3, id, 0, 1, value, 1024, 0, 1, 1, 3072, 0, 1, 32633]
    }

    fn heights<K: TiffKind>(compression: Compression, keys: &[u16], metadata: &str) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let encoder =
            TiffEncoder::<_, K>::new_generic(&mut file).unwrap().with_compression(compression);
        let mut encoder = encoder.with_predictor(Predictor::Horizontal);
        let mut image = encoder.new_image::<GrayI16>(3, 2).unwrap();
        image.rows_per_strip(1).unwrap();
        let tags = image.encoder();
        tags.write_tag(Tag::ModelPixelScaleTag, &[30.0, 20.0, 0.0][..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 500.0, 940.0, 0.0][..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, keys).unwrap();
        tags.write_tag(Tag::GdalNodata, "-32768").unwrap();
        tags.write_tag(Tag::Unknown(42112), metadata).unwrap();
        image.write_data(&[0, -5, i16::MIN, 300, 2, 3]).unwrap();
        file.into_inner()
    }

    fn plain(keys: &[u16]) -> Vec<u8> {
        heights::<TiffKindStandard>(Compression::Lzw, keys, "")
    }

    fn values(file: &[u8]) -> String {
        format!("{:?}", read_raster(file, &Limits::new()).unwrap().into_table().values())
    }

    #[test]
    fn compressions_and_both_widths_of_offset() {
        for compression in
            [Compression::Lzw, Compression::Deflate(Default::default()), Compression::Packbits]
        {
            for make in [heights::<TiffKindStandard>, heights::<TiffKindBig>] {
                assert_eq!(
                    values(&make(compression, &utm(1025, 1), "")),
                    "[0.0, -5.0, NaN, 300.0, 2.0, 3.0]"
                );
            }
        }
        let scale =
            r#"<Item name="SCALE" sample="0" role="scale">0.5</Item><Item role="offset">1</Item>"#;
        let scaled = heights::<TiffKindStandard>(Compression::Lzw, &utm(1025, 1), scale);
        assert_eq!(values(&scaled), "[1.0, -1.5, NaN, 151.0, 2.0, 2.5]");
    }

    #[test]
    fn both_conventions_for_a_pixel_survive_saving() {
        for (convention, corner) in [(1, [500.0, 900.0, 0.0]), (2, [485.0, 910.0, 0.0])] {
            let maze = read(plain(&utm(1025, convention)), &told("heights")).unwrap();
            assert_eq!(maze.frame(), Frame::with_cell_size([30.0, 20.0], corner).ok());
            let file = saved(&Table::new(maze.size(), vec![1u32; 6]), TableFormat::Tif, &maze);
            let back = read(file, &told("")).unwrap();
            assert_eq!((back.frame(), back.projection()), (maze.frame(), maze.projection()));
        }
    }

    #[test]
    fn slopes_need_metres_and_one_system() {
        let refusal = |keys: [u16; 16]| shown(read(plain(&keys), &told("heights slope=naismith")));
        assert!(refusal(utm(1024, 2)).contains("in degrees"));
        assert!(refusal(utm(3076, 9002)).contains("unit is 0.3048 m"));
        let other = read_raster(&plain(&utm(3072, 32632)), &Limits::new()).unwrap();
        assert!(
            shown(read(plain(&utm(1025, 1)), &told("open=other").heights_from(other)))
                .contains("EPSG:32632")
        );
    }

    #[test]
    fn a_palette_or_white_for_zero_changes_no_number() {
        for kind in [0u16, 3] {
            let mut file = Cursor::new(Vec::new());
            let mut encoder = TiffEncoder::new(&mut file).unwrap();
            let mut image = encoder.new_image::<Gray8>(2, 1).unwrap();
            image.encoder().write_tag(Tag::PhotometricInterpretation, kind).unwrap();
            image.write_data(&[11, 42]).unwrap();
            assert_eq!(values(file.get_ref()), "[11.0, 42.0]");
        }
    }

    #[test]
    fn other_and_damaged_files_are_refused() {
        let mut file = Cursor::new(Vec::new());
        TiffEncoder::new(&mut file).unwrap().write_image::<RGB8>(1, 1, &[1, 2, 3]).unwrap();
        assert!(shown(read(file.into_inner(), &told("costs"))).contains("3 bands"));
        let whole = plain(&utm(1025, 1));
        for length in 4..whole.len() - 4 {
            assert!(read_raster(&whole[..length], &Limits::new()).is_err(), "{length}");
        }
        assert!(read_raster(&whole, &Limits::new().memory_limit(16)).is_err());
    }
}
