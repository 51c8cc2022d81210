from web.harness import check_page


def test_a_missing_page_is_a_page(page, allowed_errors):
    allowed_errors.append("status of 404")
    assert page.goto("/nowhere").status == 404
    check_page(page)
