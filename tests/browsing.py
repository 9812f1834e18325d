"""Driving our pages in Chromium, and texts that must stay text on them."""

from urllib.parse import urlencode

ODD = [
    "</script><script>document.title='ran'</script>",
    "<img src=x onerror=document.title='ran'>",
    "--><b>",
    "<!-- <b>",
    "[a](b.html)",
    "*a* `b` &amp;",
    "{{ 7 * 7 }}",
    "=1+1",
    "a|b",
    "a\\|b",
    "100%",
    "$x$",
]
PHONE = {"width": 390, "height": 844}
A4 = {"width": 680, "height": 1000}  # less the margins, in CSS pixels

_SETTLED = """async () => {
    do await new Promise((resume) => setTimeout(resume, 5));
    while (document.getElementById("explorer")?.getAttribute("aria-busy") === "true");
}"""
_STICKING_OUT = """(mayScroll) => [...document.querySelectorAll("main *")]
    .filter((element) => !element.parentElement.closest(mayScroll ? "svg, .sheet" : "svg"))
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
    .map((element) => element.outerHTML.slice(0, 80))"""


class Visit:
    """One tab, offline, that records its errors and requests."""

    def __init__(self, browser, path, **options):
        self.path, self.faults, self.requests = path, [], []
        self.page = browser.new_page(offline=True, **options)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(path.as_uri())
        self.settle()

    def settle(self):
        self.page.evaluate(_SETTLED)

    def go(self, **view):
        self.page.goto(f"{self.path.as_uri()}#explore?{urlencode(view, doseq=True)}")
        self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def look_up(self, text):
        self.page.fill("[name=term]", text)
        self.page.press("[name=term]", "Enter")
        self.settle()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def lists(self):
        columns = "columns => columns.map((column) => [...column.querySelectorAll('.ranked a')].map((a) => a.text))"
        return self.page.locator(".column").evaluate_all(columns)

    def overflow_on_a_phone(self):
        """What sticks out, but for tables and figures that scroll in their own frames."""
        self.page.set_viewport_size(PHONE)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        return self.page.evaluate(_STICKING_OUT, True)

    def overflow_on_paper(self):
        self.page.set_viewport_size(A4)
        self.page.emulate_media(media="print")
        return self.page.evaluate(_STICKING_OUT, False)
