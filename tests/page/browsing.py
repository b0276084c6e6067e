"""Finding Chromium, and playing a page as a person would."""

import re
import shutil

# The shell has no window to build around each page, and so opens one in a third of the time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# Each hint's sentences, and the board before and after it. Then it goes to the next puzzle.
FOLLOW = """async (most) => {
  const get = (selector) => document.querySelector(selector);
  const marks = () => [...document.querySelectorAll("[data-mark]")].map((e) => e.dataset.mark);
  const press = async () => (await get("[name=hint]").onclick(), get(".message").textContent);
  const unfolded = (details) => {
    details?.dispatchEvent(new Event("toggle"));
    return [...(details?.lastChild.children ?? [])].map((item) => {
      const inner = item.querySelector("details");
      const text = item.textContent.replace(inner?.textContent, "");
      return [text, unfolded(inner)];
    });
  };
  const hints = [];
  while (!get(".dominosa.solved") && hints.length < most) {
    const [before, nudge, text] = [marks(), await press(), await press()];
    const steps = unfolded(get(".trial details"));
    await press();
    hints.push([before, nudge, text, steps, marks()]);
  }
  get("[name=next]").click();
  return JSON.stringify(hints);
}"""
_IN_VIEW = """(all) => all.length > 0 && all.every((one) => {
  const box = one.getBoundingClientRect();
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
  if (one.closest(".viewport")) frames.push(one.closest(".viewport").getBoundingClientRect());
  return box.width > 0 && frames.every(({ left, top, right, bottom }) =>
    Math.min(box.left - left, box.top - top, right - box.right, bottom - box.bottom) > -1.5);
})"""

_ARROWS = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}


def name(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cells_in(text):
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", text)]


def domino(slot):
    return "-".join(map(name, slot))


def wall(slot):
    return "|".join(map(name, slot))


def marks_on(page):
    """All that is drawn on the board."""
    return set(page.eval_on_selector_all("[data-mark]", "all => all.map(e => e.dataset.mark)"))


def press(page, *buttons):
    for button in buttons:
        page.click(f"[name={button}]")


def message(page):
    return page.text_content(".message")


def solve_by_hints(page):
    page.evaluate(FOLLOW.replace('get("[name=next]").click();', ""), 500)


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def is_in_view(page, selector):
    """Whether each is wholly on the screen, with nothing cutting it off."""
    return page.eval_on_selector_all(selector, _IN_VIEW)


def is_solved(page):
    return message(page).startswith("Solved")


def middle(page, *cells):
    """The middle of a cell, or the point halfway between two."""
    boxes = page.evaluate(
        "ids => ids.map(id => document.querySelector(`[data-cell=${id}] .reach`)"
        ".getBoundingClientRect())",
        list(map(name, cells)),
    )
    return [
        sum(box[start] + box[length] / 2 for box in boxes) / len(boxes)
        for start, length in (("x", "width"), ("y", "height"))
    ]


class Mouse:
    """Lays a level domino of a grid with a click, and any other with a drag."""

    options = ()

    def __init__(self, page):
        self.page = page

    def tap(self, point):
        self.page.mouse.click(*point)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def lay(self, slot):
        if slot[0][0] == slot[1][0] and self.page.is_hidden("[name=number_tool]"):
            self.tap(middle(self.page, *slot))
        else:
            self.drag(*(middle(self.page, cell) for cell in slot))

    def wall(self, slot):
        self.page.mouse.click(*middle(self.page, *slot), button="right")

    def write(self, cell, number):
        self.tap(middle(self.page, cell, (cell[0] + 1, cell[1] + 1)))
        box = self.page.locator(f'[data-number="{number}"]').bounding_box()
        self.tap([box["x"] + 20, box["y"] + 20])


class Finger(Mouse):
    options = PHONE

    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, point):
        self.page.touchscreen.tap(*point)

    def drag(self, start, *points, rest=0):
        self._touch("touchStart", start)
        self.page.clock.run_for(rest)
        for point in points:
            self._touch("touchMove", point)
        self._touch("touchEnd")

    def wall(self, slot):
        self.drag(middle(self.page, *slot), rest=500)


class Keyboard:
    options = ()

    def __init__(self, page):
        self.page = page

    def _cursor(self):
        return self.page.get_attribute(".board", "aria-activedescendant")

    def _go_to(self, cell):
        if not self._cursor():
            self.page.keyboard.press("ArrowRight")
        for axis in (0, 1, 0, 1):  # round the corners of a figure
            while (at := cells_in(self._cursor())[0])[axis] != cell[axis]:
                sign = 1 if cell[axis] > at[axis] else -1
                self.page.keyboard.press(_ARROWS[(0, sign) if axis else (sign, 0)])
                if self._cursor().endswith(name(at)):
                    break

    def _across(self, slot, *keys):
        (row, column), (other_row, other_column) = slot
        self._go_to(slot[0])
        for key in keys:
            self.page.keyboard.press(key.format(_ARROWS[other_row - row, other_column - column]))

    def lay(self, slot):
        self._across(slot, *(["Shift+{}"] if slot[0][0] == slot[1][0] else ["Enter", "{}"]))

    def wall(self, slot):
        self._across(slot, "w", "{}")

    def write(self, cell, number):
        self._go_to(cell)
        self.page.keyboard.type(str(number))
