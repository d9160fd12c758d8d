use super::*;

fn render(board: &str, moves: &str, medium: Medium) -> Result<Vec<u8>, Error> {
    let (board, moves) = (board.parse().unwrap(), moves.parse::<Moves>().unwrap());
    TilesDrawing::new(&board).moves(&moves).render(medium, &Limits::new())
}

#[test]
fn text_shows_every_step_within_the_page() {
    let text = render("1 2/3 0", &"ULDR".repeat(3), Medium::Text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.lines().all(|line| line.len() <= 80));
    assert!(
        text.ends_with("\n\n10 L    11 D    12 R\n_ 2     1 2     1 2\n1 3     _ 3     3 _\n"),
        "{text}"
    );
}

#[test]
fn only_tiles_that_move_are_animated() {
    let svg = String::from_utf8(render("1 2 3/0 4 5", "RR", Medium::Svg).unwrap()).unwrap();
    assert_eq!((svg.matches("<text").count(), svg.matches("<animateTransform").count()), (5, 2));
}

#[test]
fn tiles_slide_together_and_a_partial_goal_greys_the_others() {
    let board =
        Board::with_repeats(crate::Size::new(2, 3), vec![0, 1, 1, 2, Board::ANY, 2]).unwrap();
    let goal: Goal = "1 1 */* * *".parse().unwrap();
    let moves = "R2".parse::<Moves>().unwrap().in_metric(crate::tiles::Metric::Mtm);
    let drawing = TilesDrawing::new(&board).goal(&goal).moves(&moves);
    let text = |medium| String::from_utf8(drawing.render(medium, &Limits::new()).unwrap()).unwrap();
    assert_eq!(text(Medium::Text), "start   1 R2\n_ 1 1   1 1 _\n2 * 2   2 * 2\n");
    let svg = text(Medium::Svg);
    assert_eq!(svg.matches("<animateTransform").count(), 2);
    assert_eq!(svg.matches(&Animation::UNNAMED.to_string()).count(), 3);
}

#[test]
fn a_move_off_the_board_is_named() {
    assert!(render("1 2/0 3", "RR", Medium::Svg).unwrap_err().to_string().contains("move 2"));
}

#[cfg(feature = "pictures")]
#[test]
fn the_gif_ends_on_the_picture_of_the_goal() {
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    let gif = render("0 1 3/4 2 5", "RDR", Medium::Gif).unwrap();
    let frames = GifDecoder::new(std::io::Cursor::new(gif)).unwrap().into_frames();
    let last = frames.last().unwrap().unwrap().into_buffer();
    let goal = image::load_from_memory(&render("1 2 3/4 5 0", "", Medium::Png).unwrap()).unwrap();
    assert!(last == goal.to_rgba8());
}
