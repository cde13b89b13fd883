"""The event's logo, on every page that shows it."""

import pytest

from pentapad.testing import Server
from tests.renderer.helpers import expect, until

WHITE, DARK = "rgb(255, 255, 255)", "rgb(16, 19, 31)"


@pytest.mark.parametrize(("ink", "ground"), [("white", DARK), ("black", WHITE)])
def test_it_gets_a_ground_on_which_it_can_be_seen(open_page, tmp_path, ink, ground):
    file = tmp_path / "logo.svg"
    file.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><circle r="30" fill="{ink}"/></svg>'
    )
    with Server("--logo", file) as server:
        page = open_page("about:blank")
        for path, selector in (("", "#brand .logo"), ("pad", "#welcome-logo"), ("results", "#logo")):
            page.goto(f"{server.url}/{path}")
            logo = page.locator(selector)
            until(page, lambda logo=logo: logo.evaluate("(image) => image.naturalWidth"))
            expect(logo).to_be_visible()
            expect(logo).to_have_css("background-color", ground)
