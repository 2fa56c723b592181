"""One journey on PostgreSQL, in which the person and their agent keep changing replica."""

import pytest

from tests.support.browser import chromium
from tests.support.phone import Phone


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_what_is_done_on_one_replica_holds_and_is_undone_on_the_other(start):
    one, other = (each.ready() for each in [start("serve"), start("serve", "--no-worker")])

    def move():
        """Cookies go by the host alone, so the session comes along."""
        was_one = phone.page.url.startswith(one.url)
        phone.api = (one if was_one else other).api
        return phone.open(phone.page.url.replace(*((one.url, other.url) if was_one else (other.url, one.url))))

    with chromium() as browser:
        phone = Phone(browser, one, "u1")
        phone.asks("home address", "help@klm.com")
        move().tap("Allow from now on")
        move().choose("scope", "organisation").tap("Allow from now on")
        assert phone.asks("city", "KLM")["decision"] == "allow"

        move().sees("You allow").tap("Activity").tap("Shared with whom").tap("Stop sharing")
        assert phone.would("city", "KLM") == "deny"

        move().tap("Undo").sees("Lift a refusal?")
        move().tap("Yes, lift it")
        assert phone.would("home address", "help@klm.com") == "allow"
