from dataclasses import replace

import pytest
from playwright.sync_api import expect

from e2e.runtime.support import SUM, cached, damage, finish_sum, starts, wait_until_offline_ready
from e2e.student import Student


def spoil(site, part, **changes):
    site.host.meddle = lambda path, answer: replace(answer, **changes) if part in path else answer


def mend(site):
    site.host.meddle = lambda _path, answer: answer


@pytest.mark.cold
def test_a_dropped_connection_is_named_and_the_page_carries_on_by_itself(page, publish):
    site = publish({"sum.py": SUM})
    spoil(site, "pyodide-wasm", cut_after=500_000)
    page.goto(f"{site.url}?id=130")
    expect(page.get_by_role("alert")).to_contain_text("The connection dropped")
    mend(site)
    finish_sum(Student(page, site.url).wait())
    assert sum("stdlib-first" in path for path in site.host.requests) == 1


def test_a_sign_in_page_in_place_of_a_file_is_named_and_not_cached(page, publish):
    site = publish({"sum.py": SUM})
    spoil(site, "/core.", body=b"<h1>Welcome to the station's network</h1>", max_age=3600)
    page.goto(f"{site.url}?id=130")
    expect(page.get_by_role("alert")).to_contain_text("arrived damaged")
    mend(site)
    finish_sum(Student(page, site.url).wait())


def test_a_silent_worker_is_named_within_half_a_minute_and_then_replaced(page, publish):
    site = publish({"sum.py": SUM})
    spoil(site, "/worker.", body=b"")
    page.clock.install()
    with page.expect_worker():
        page.goto(f"{site.url}?id=130")
    expect(page.get_by_role("progressbar").first).to_be_attached()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)  # asleep, which does not count
    alert = page.get_by_role("alert").filter(has_text="taking too long to start")
    for _ in range(30):
        page.clock.run_for(1000)
        if alert.count():
            break
    expect(alert).to_be_visible()
    mend(site)
    page.clock.resume()
    finish_sum(Student(page, site.url).wait())


def test_a_page_whose_own_script_does_not_arrive_says_so(page, publish):
    site = publish({"sum.py": SUM})
    spoil(site, "/page.", cut_after=1000)
    page.goto(f"{site.url}?id=130")
    expect(page.get_by_text("This page did not load in full.")).to_be_visible()
    mend(site)
    page.get_by_role("button", name="Reload").click()
    finish_sum(Student(page, site.url).wait())


@pytest.mark.cold
def test_a_site_opened_as_a_file_says_that_it_needs_a_server(page, publish, traffic):
    site = publish({"sum.py": SUM})
    traffic.allowed.append(site.folder.as_uri())
    page.goto((site.folder / "index.html").as_uri())
    expect(page.get_by_text("build it with --single-file")).to_be_visible()


@pytest.mark.cold
def test_a_host_that_knows_few_types_gzips_everything_and_edits_pages_is_no_trouble(page, publish):
    def careless(path, answer):
        if answer.type == "text/html":
            return replace(answer, body=answer.body + b"<!-- served in 3 ms -->")
        return replace(
            answer, gzip=True, type=answer.type if path.endswith(".js") else "text/plain"
        )

    site = publish({"sum.py": SUM})
    assert not [path for path in site.folder.rglob("*") if path.suffix in {".wasm", ".mjs"}]
    site.host.meddle = careless
    finish_sum(Student(page, site.url).start())
    wait_until_offline_ready(page)


def test_a_cache_damaged_throughout_is_mended_from_the_network(page, publish):
    site = publish({"sum.py": SUM})
    student = Student(page, site.url).start()
    student.answer(1, 1, "2")
    wait_until_offline_ready(page)
    damage(page, cached(page, "file") + cached(page, "snapshot"))

    student.reload().expect_answers(1, "2", "")
    assert starts(page) == ["files"]
    wait_until_offline_ready(page)
    site.host.stop()
    finish_sum(student.reload())
    assert starts(page) == ["snapshot"]


@pytest.mark.cold
def test_with_no_room_in_the_cache_the_page_works_and_claims_nothing(page, context, publish):
    site = publish({"sum.py": SUM})
    quota = {"origin": site.host.origin, "quotaSize": 1_000_000}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.add_init_script(
        """const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
        window.installed = new Promise((resolve) => {
          navigator.serviceWorker.register = async (url) => {
            const registration = await register(url);
            const worker = registration.installing;
            worker.addEventListener("statechange", () => resolve(worker.state));
            return registration;
          };
        });"""
    )
    finish_sum(Student(page, site.url).start())
    assert page.evaluate("installed") == "redundant"
    expect(page.get_by_text("Ready for offline use")).to_have_count(0)
