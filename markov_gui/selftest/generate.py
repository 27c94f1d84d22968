"""The Generate tab writes in each form, keeps, explains and shares."""

from markov_gui.core.generate.forms import Form
from markov_gui.core.generate.passage import USUAL_LENGTH
from markov_gui.core.library.samples import sample
from markov_gui.selftest.driver import Driver
from markov_gui.ui.painting import png
from markov_gui.ui.sharing.pdf import pdf
from markov_gui.ui.tabs.generate import GenerateTab
from markov_gui.ui.tabs.generate.page import SCENE

_LINES = {Form.LINES: 10, Form.COUPLETS: 8, Form.SONNET: 14, Form.LIMERICK: 5, Form.HAIKU: 3}


def pick(driver: Driver, tab: GenerateTab, place: int) -> str:
    """Click the page's sentence or line at this place, and give its words."""
    number = tab.page.sentences[place]
    tab.view.select(tab.page.starts[number] + len(tab.page.parts[number].label))
    box = tab.view.boxes(tab.view.selection()[0], tab.page.span(number)[1])[0]
    driver.click(tab.view.viewport(), box.center().toPoint())
    driver.expect_equal(tab.view.chosen, [number])
    return tab.page.parts[number].text


def choose_form(driver: Driver, tab: GenerateTab, form: Form) -> None:
    for bar, title in (
        (tab.forms.kinds, "Poem" if form.is_poem else form.label),
        (tab.forms.poems, form.label),
    ):
        for index in range(bar.count()):
            if bar.tabText(index) == title:
                driver.choose(bar, index)


def check(driver: Driver) -> None:
    driver.tick("twain")
    tab = driver.open("generate", GenerateTab)
    _check_passage(driver, tab)
    _check_sharing(driver, tab)
    _check_chain(driver, tab)
    _check_forms(driver, tab)


def _check_passage(driver: Driver, tab: GenerateTab) -> None:
    first = tab.view.text()
    driver.expect(400 < len(first) < 1200, f"the first passage has {len(first)} characters")
    kept = pick(driver, tab, 1)
    driver.click(tab.bar.keep)
    driver.type(tab.controls.start, "To be")
    driver.click(tab.write_button)
    driver.expect(tab.view.text() != first and "To be" in tab.view.text()[:8], "no new passage came")
    driver.expect(kept in tab.view.text(), "the kept sentence was lost")
    driver.click(tab.card.release)

    sentence = pick(driver, tab, -1)
    driver.click(tab.bar.why)
    _, excerpt = tab.details.splices.sources[0]
    found = sample("twain").read().content[slice(*excerpt.context)]
    driver.expect(set(found.split()) & set(sentence.split()), f"the sentence was traced to {found!r}")
    driver.click(tab.details.close_button)


def _check_sharing(driver: Driver, tab: GenerateTab) -> None:
    pick(driver, tab, 0)
    driver.click(tab.bar.star)
    driver.click(tab.bar.picture)
    driver.expect(png(tab.sharing.preview.image).startswith(b"\x89PNG"), "no picture could be made")
    driver.expect(pdf([tab.sharing.postcard], "").startswith(b"%PDF"), "no PDF could be made")
    driver.click(tab.sharing.done_button)
    driver.click(tab.card.starred)
    driver.expect_equal([card.voices for card in tab.scrapbook.model.postcards], [(sample("twain").title,)])
    driver.click(tab.scrapbook.back)


def _check_chain(driver: Driver, tab: GenerateTab) -> None:
    """By words, by letters with its patchwork, and as the textbook walks."""
    studio, controls, why = driver.window.studio, tab.controls, tab.details.why
    memory = studio.order, studio.word_order, studio.by_words, studio.auto
    driver.type(controls.start, "")
    for by_words in True, False:
        studio.set_memory(6, 2, by_words)
        driver.settle()
        pick(driver, tab, 1)
        driver.click(tab.bar.why)
        driver.expect(tab.details.shows(why) and why.trajectory.rowCount(), "the walk was not explained")
        driver.click(tab.details.close_button)
    driver.click(controls.fold)
    driver.click(controls.patchwork)
    pick(driver, tab, 1)
    driver.expect(tab.details.source.extraSelections(), "the stretch was not found in its text")
    driver.click(controls.patchwork)
    controls.textbook.click()
    driver.settle()
    driver.expect_equal((tab.text[:6], len(tab.text)), (sample("twain").read().content[:6], USUAL_LENGTH))
    controls.textbook.click()
    controls.fold.setChecked(False)
    studio.set_memory(*memory)
    driver.settle()


def _check_forms(driver: Driver, tab: GenerateTab) -> None:
    driver.tick("towns")
    driver.expect_equal(
        (tab.forms.form, len(set(tab.text.replace("\t", "\n").split("\n")))), (Form.NAMES, 30)
    )
    driver.tick("group-chat")
    lines = len(tab.page.sentences)
    driver.type(tab.card.message, "who has the tickets?")
    driver.click(tab.card.send)
    driver.expect(len(tab.page.sentences) >= lines + 2 > 4, "the message was not answered")
    driver.tick("midsummer")
    driver.expect_equal(tab.page.form, SCENE)
    driver.tick("mars")
    for form, lines in _LINES.items():
        choose_form(driver, tab, form)
        old = pick(driver, tab, 1)
        driver.click(tab.bar.another)
        new = tab.page.parts[tab.page.sentences[1]].text
        driver.expect(len(tab.page.sentences) == lines and new != old, f"no new line in {tab.text!r}")
    choose_form(driver, tab, Form.PASSAGE)
    driver.click(tab.controls.cast)
    driver.type(tab.controls.starring, "Zed")
    driver.expect("Zed" in tab.text, f"the star is not in {tab.text!r}")
