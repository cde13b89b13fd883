"""Working the host's page as a host does."""

from tests.renderer.helpers import UPRIGHT, expect

SMALL = UPRIGHT | {"viewport": {"width": 320, "height": 568}}


def open_host(open_page, server, **options):
    host = open_page(f"{server.url}/host#key={server.host_key}", **options)
    expect(host.locator("#controls")).to_be_visible()
    return host


def open_guest(host, name):
    if host.locator("#tabs").is_visible():
        host.click("#tabs >> text=People")
    host.locator("#players button", has_text=name).click()


def agree(host, question):
    expect(host.locator("#question-title")).to_contain_text(question)
    host.click("#yes")
