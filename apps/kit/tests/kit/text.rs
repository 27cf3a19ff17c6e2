use wobble_kit::text::body_up_to;

#[test]
fn a_flood_of_lines_is_refused_at_the_header_or_at_the_limit() {
    let error = |text: &str| body_up_to(text, "doc", 1, 3).unwrap_err().to_string();
    assert_eq!(error("a\nb\nc\nd\ne"), "line 1: it should start with \"doc 1\"");
    assert_eq!(error("doc 1\na\nb\nc\nd\nend"), "line 5: a file holds at most 3 lines");
    assert_eq!(body_up_to("doc 1\na\n\n# b\nb\nc\nend", "doc", 1, 3).unwrap().len(), 3);
}
