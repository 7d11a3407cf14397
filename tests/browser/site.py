"""The course's site on a local server, driven in a browser as a student would drive it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.jupyterlab import Notebook
from tests.waiting import PATIENCE

PANEL = "window.jupyterapp?.shell.currentWidget"
# The benchmark times these waits, and a locator would look only twice a second.
_POLL_MS = 50


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for hundreds of files at once


@contextmanager
def serving(folder):
    """Yield the address of `folder`."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class SiteNotebook(Notebook):
    @classmethod
    def open(cls, page, address, title):
        notebook = cls.show(page, address, title)
        page.get_by_role("button", name="Download my work").wait_for()
        return notebook

    @classmethod
    def show(cls, page, address, title):
        """From the front page, until the lesson's text is on the screen."""
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(address)
        page.get_by_role("link", name=f"Open {title}").click()
        page.wait_for_function(
            """title => [...document.querySelectorAll('.jp-Cell h1')].some(
                heading => heading.textContent.startsWith(title) && heading.checkVisibility())""",
            arg=title,
            polling=_POLL_MS,
        )
        return cls(page)

    def cell(self, cell_id):
        """Scrolled into view, since only those cells are on the page."""
        index = self.page.evaluate(
            f"""async id => {{
                const notebook = {PANEL}.content;
                const index = notebook.widgets.findIndex(cell => cell.model.id === id);
                await notebook.scrollToItem(index, 'center');
                return index;
            }}""",
            cell_id,
        )
        assert index >= 0, f"The notebook has no cell {cell_id}."
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def wait_until_saved(self):
        """With no key pressed."""
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty")

    def content(self):
        self.page.get_by_role("button", name="Download my work").wait_for()
        return self.page.evaluate(f"{PANEL}.context.model.toJSON()")

    def download(self):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name="Download my work").click()
        return started.value

    def python(self, code):
        """Run code outside any cell, and return what it printed and displayed."""
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel")
        printed, reply = self.page.evaluate(
            f"""async code => {{
                const request = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let printed = '';
                request.onIOPub = message => void (printed +=
                    message.content.text ?? message.content.data?.['text/html'] ?? '');
                const reply = await request.done;
                return [printed, reply.content];
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join([printed, *reply["traceback"]])
        return printed

    def wait_for_python(self):
        self.page.wait_for_function(
            "document.querySelector('#linreg-bar [role=status]')?.textContent === ''",
            polling=_POLL_MS,
        )
