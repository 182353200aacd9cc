"""The tagging page in a browser, by keyboard, against the real command."""

import json
from urllib.parse import urlsplit

import duckdb

MEANINGS = {"1": "makes an image", "2": "pulls across a window", "3": "attracts people", "4": "takes from a bank"}
WORDS = {"curtain": "2", "blind": "2", "crowd": "3", "audience": "3", "money": "4"}


# A trip to the browser for every key would take most of the test's time.
TYPE_ON = """async ([words, n]) => {
    const typed = [];
    while (typed.length < n) {
        const key = Object.entries(words).find(([word]) => current.textContent.includes(word))?.[1] ?? "1";
        typed.push([current.dataset.id, key]);
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, code: `Digit${key}`, bubbles: true}));
        // The page draws itself after each key, and paints and hears from the server after every fifth.
        await new Promise((resolve) => (typed.length % 5 ? queueMicrotask(resolve) : setTimeout(resolve)));
    }
    return typed;
}"""


def tag_lines(tab, typed, n):
    """Tag the next lines by their objects, and note what was typed."""
    for kwic_id, key in tab.page.evaluate(TYPE_ON, [WORDS, n]):
        assert kwic_id not in typed
        typed[kwic_id] = key


def test_from_an_empty_entry_to_250_lines_through_every_mishap(empty_study, serve, open_tab, stored):
    server = serve("draw", "--port", "0")
    tab = open_tab(server.address)
    typed = {}
    tab.expect("#empty").to_be_visible()
    for pattern in "123":
        tab.press("n")
        tab.write(MEANINGS[pattern])
    tab.press("/")
    tab.write("a map")
    tag_lines(tab, typed, 5)
    tab.press("Escape", "/")
    tab.write("a crowd")
    tag_lines(tab, typed, 5)
    tab.press("Escape")
    tab.wait_until_saved()

    # Another program holds the file. The tags wait in their order, behind the new pattern that some of them need.
    with duckdb.connect(empty_study.path, read_only=True):
        tab.press("n")
        tab.write(MEANINGS["4"])
        tab.press("x", "z")
        tag_lines(tab, typed, 50)
        tab.expect("#alerts").to_contain_text("Another program has")
        tab.expect("#status").to_have_text("✕ 53 not saved")
        tab.page.reload()
        tab.wait_until_open()
        tab.expect("#count").to_have_text("60 of 270 lines tagged")
        tag_lines(tab, typed, 30)
    tab.wait_until_saved()
    tab.expect("#accuracy").to_contain_text("Suggestions are about")
    tab.expect("#prompt").to_contain_text("Suggested")

    # A reload in the middle of saving loses nothing, and undo still works after it.
    tag_lines(tab, typed, 40)
    tab.press("u")
    tab.page.reload()
    tab.wait_until_open()
    tab.press("z")
    tag_lines(tab, typed, 20)
    tab.wait_until_saved()

    # The server is killed. One tab stays open, and another is closed with its tags unsaved.
    closed = open_tab(server.address)
    server.kill()
    server.wait()
    closed.press("End")
    last, _ = closed.line()
    closed.press("x")
    closed.page.close()
    typed[last] = "not_this_verb"
    tag_lines(tab, typed, 49)
    tab.expect("#alerts").to_contain_text("49 changes not saved yet. The server does not answer")
    server = serve("draw", "--port", str(urlsplit(server.address).port))
    second = open_tab(server.address)
    tab.wait_until_saved()
    second.expect("#count").to_have_text("200 of 270 lines tagged")

    second.press("ArrowRight", "ArrowLeft")
    tag_lines(second, typed, 50)
    second.wait_until_saved()
    tab.page.bring_to_front()
    tab.page.evaluate("dispatchEvent(new Event('focus'))")  # A browser without windows leaves that out.
    tab.expect("#count").to_have_text("250 of 270 lines tagged")
    server.kill()
    server.wait()
    assert len(typed) == 250
    assert stored(empty_study) == typed
    assert dict(empty_study.sql("SELECT pattern_id, implicature FROM pattern").values) == MEANINGS


def test_keys_groups_and_wordings(study, serve, open_tab, stored):
    markup = "<img src=x onerror=alert(1)> & <b>"
    study.sql(f"UPDATE kwic SET text = text || ' {markup}'", write=True)
    server = serve("draw", "--port", "0")
    tab = open_tab(server.address)
    assert tab.line()[1].endswith(markup)
    expected = {}
    keys = {"0": "10", "b": "11", "p 1 2 Enter": "12", "f 2": "2.f", "u": "unclassified", "f x 3": "3", "1 z 4": "4"}
    for presses, tag in keys.items():
        expected[tab.line()[0]] = tag
        tab.press(*presses.split())
    expected[tab.line()[0]] = "5"
    for _ in range(3):  # A key that is held down tags one line.
        tab.page.keyboard.down("5")
    tab.page.keyboard.up("5")

    tab.press("/")
    tab.write("sailor")
    left_out, _ = tab.line()
    tab.press("g", "Space", "6", "Escape")
    sailors = {f"k{number}" for number in range(81, 108)}
    expected |= dict.fromkeys(sailors - {left_out} - expected.keys(), "6")

    # A definition that cannot be read comes back for mending, and the tag behind it waits.
    tab.press("r", "7", "Tab")
    tab.page.keyboard.insert_text("[[Human draw")
    expected[tab.line()[0]] = "7"
    tab.press("Enter", "7")
    tab.expect("#alerts").to_contain_text("Pattern 7 was not saved")
    tab.press("n")
    tab.expect("[name=definition]").to_have_value("[[Human draw")
    tab.page.fill("[name=implicature]", markup)
    tab.page.fill("[name=definition]", "[[Human]] draw [[Entity]]")
    tab.press("Enter")
    tab.wait_until_saved()
    tab.expect("#patterns").to_contain_text(markup)

    # A second tab changes that line. The first tab's undo must leave it so.
    second = open_tab(server.address)
    second.press("z")
    second.expect("#prompt").to_have_text("This tab has no tag to undo.")
    second.press("ArrowLeft")
    while expected[second.line()[0]] != "7":
        second.press("ArrowDown")
    expected[second.line()[0]] = "8"
    second.press("8")
    second.wait_until_saved()
    tab.press("z")
    tab.expect("#alerts").to_contain_text("Its tag was changed elsewhere")
    server.kill()
    server.wait()
    assert stored(study) == expected


def test_an_independent_annotator_is_sent_nothing_of_the_model_or_of_others(study, serve, open_tab, stored):
    before = study.tagging("draw", annotator="Bo", hide_suggestions=True).lines()
    study.tagging("draw").tag({f"k{number}": "12" if number % 2 else "x" for number in range(100)})
    server = serve("draw", "--port", "0", "--annotator", "Bo", "--hide-suggestions")
    tab = open_tab(server.address)
    answers = []
    tab.page.on("response", lambda answer: answer.request.method == "POST" and answers.append(answer))
    tab.page.reload()
    tab.wait_until_open()
    tab.press("1", "2", "d")
    tab.wait_until_saved()
    tab.expect(".chip").to_have_text(["1", "2"])
    assert {urlsplit(answer.url).path.split("/")[-1] for answer in answers} == {"state", "lines", "tags"}
    assert not any("not_this_verb" in json.dumps(answer.json()) for answer in answers)
    assert [answer.json()["lines"] for answer in answers if "/lines" in answer.url] == [before]
    server.kill()
    server.wait()
    assert stored(study, "Bo") == {before[0]["kwic_id"]: "1", before[1]["kwic_id"]: "2"}
