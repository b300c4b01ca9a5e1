"""What all our widgets share: safe callbacks, and a still picture for when no kernel runs."""

import threading
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .._drawing.markup import beside, escape, warning
from .._drawing.palette import GRID, INK, YELLOW_TINT
from .._guard.problems import describe_error

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL = '<div style="font-size:13px"><i>A still picture: run the cell to use it.</i></div>'
_ARROWS = {"ttt-up", "ttt-down"}  # the classes of buttons that hide their names
_STYLE = f"""<style>
.ttt .widget-html-content {{ line-height: 1.45; min-width: 0; }}
.ttt td, .ttt th {{ border-bottom: 1px solid var(--jp-border-color2); }}
.ttt .ttt-squares button {{ box-shadow: none !important; border-radius: 0; color: transparent; }}
.ttt .ttt-squares button:hover {{ background-color: #0001 !important; }}
.ttt .ttt-squares button:focus-visible {{
  outline: 3px dashed {INK} !important; outline-offset: -6px;
}}
.ttt .ttt-wrap {{ white-space: normal; text-align: left; line-height: 1.4; padding: 5px 12px; }}
.ttt .ttt-choices {{ flex-wrap: wrap; margin-bottom: 6px; }}
.ttt .ttt-choices .mod-active {{ background: {INK}; color: white; }}
.ttt .ttt-busy {{ pointer-events: none; }}
/* These show an arrow in place of their names. It is text, as Colab has no font of icons. */
.ttt .ttt-up, .ttt .ttt-down {{ font-size: 0; }}
.ttt .ttt-up::before {{ content: "▲" / ""; font-size: 12px; }}
.ttt .ttt-down::before {{ content: "▼" / ""; font-size: 12px; }}
/* ipywidgets adds this class when the kernel restarts, but not when it is shut down. */
.ttt.jupyter-widgets-disconnected::before,
.jp-NotebookPanel:has(.jp-Notebook-ExecutionIndicator[data-status="unknown"])
  .ttt:not(.ttt *)::before {{
  content: "The kernel has stopped or restarted, so this no longer responds. Run its cell again.";
  font: bold 15px sans-serif; color: {INK}; background: {YELLOW_TINT}; padding: 6px 12px;
}}
.ttt .jupyter-widgets-disconnected::before {{ content: none !important; }}
[data-jp-deck-mode] .ttt-code > [style*="{YELLOW_TINT}"] {{ scroll-snap-align: center; }}
/* On a slide, this invisible strip would swallow the clicks on a board's first column. */
[data-jp-deck-mode] .jp-OutputArea:has(.ttt) .jp-OutputArea-promptOverlay {{ display: none; }}
</style>"""


class Panel(w.VBox):  # type: ignore[misc]
    """A widget of ours. `summary` says in plain text what it shows."""

    summary = ""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ttt")
        self._error = w.HTML()
        self._lock = threading.RLock()  # callbacks can run on another thread than the cells

    def arrange(self, *parts: w.Widget) -> None:
        self.children = [*parts, self._error, w.HTML(_STYLE, layout={"display": "none"})]

    def safely(self, action: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback. Left alone, its exceptions would show nowhere in the notebook."""

        def callback(*args: Any) -> None:
            with self._lock:
                self._error.value = ""
                try:
                    action(*args)
                except (Exception, KeyboardInterrupt) as error:
                    self._error.value = warning(_in_words(error))

        return callback

    def button(self, text: str, action: Callable[[], object]) -> w.Button:
        button = w.Button(description=text, layout={"width": "auto", "flex": "none"})
        button.on_click(self.safely(lambda _: action()))
        return button

    def watch(self, control: w.Widget, action: Callable[[], object]) -> w.Widget:
        """Call `action` whenever the control's value changes."""
        control.observe(self.safely(lambda _: action()), "value")
        return control

    def choice(
        self, text: str, options: Any, value: Any, action: Callable[[], object] | None = None
    ) -> w.Widget:
        style, layout = {"description_width": "initial"}, {"width": "max-content"}
        menu = w.Dropdown(
            description=text, options=options, value=value, style=style, layout=layout
        )
        return self.watch(menu, action) if action else menu

    def switch(self, text: str, value: bool, action: Callable[[], object]) -> w.Checkbox:
        box = w.Checkbox(value, description=text, indent=False, layout={"width": "max-content"})
        return self.watch(box, action)

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        return STILL + still(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        live = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: live, "text/plain": repr(self), "text/html": self._repr_html_()}

    # ipywidgets 7, which Colab has, displays by this method, and would leave out the still picture.
    _ipython_display_ = None


def _in_words(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "It was interrupted."
    # Our own refusals are ValueErrors, and whole sentences.
    return str(error) if isinstance(error, ValueError) else describe_error(error)


def announced(html: str) -> str:
    """Have a screen reader say this. A widget's HTML is replaced whole, and the one kind of live
    region that is spoken when it is new is an alert."""
    return f'<div role="alert">{html}</div>'


def put_in(box: w.Box, widget: w.Widget) -> None:
    """Show `widget` in place of what is in the box. That is closed, or it would stay in memory."""
    old, box.children = box.children, [widget]
    for each in old:
        _close(each)


def _close(widget: w.Widget) -> None:
    for part in getattr(widget, "children", ()):
        _close(part)
    for each in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
        if each is not None:
            each.close()


def row(*parts: w.Widget) -> w.HBox:
    """Widgets side by side, wrapping when they run out of room."""
    return w.HBox(parts, layout={"flex_flow": "row wrap", "grid_gap": "2px 8px"})


def column(*parts: w.Widget, least: int = 300) -> w.VBox:
    """Widgets one above another, in what is left of a row if that is at least `least` pixels."""
    layout = {"flex": f"1 1 {least}px", "min_width": "0"}
    return w.VBox(parts, layout=layout).add_class("ttt-column")


def still(widget: w.Widget) -> str:
    """HTML that looks like the widget, for saved notebooks and handouts."""
    if widget.layout.display == "none" or "ttt-squares" in widget._dom_classes:
        return ""
    if isinstance(widget, w.HTML):
        return str(widget.value)
    if isinstance(widget, w.Box):
        parts = [part for part in map(still, widget.children) if part]
        if isinstance(widget, w.HBox):
            return beside(*parts)
        flexible = widget.layout.min_width == "0"
        limit = f' style="max-width:{widget.layout.flex.split()[-1]}"' if flexible else ""
        stacked = "".join(f"<div>{part}</div>" for part in parts)
        return f"<div{limit}>{stacked}</div>" if parts else ""
    return _still_control(widget)


def _still_control(control: w.Widget) -> str:
    text, frame = control.description, ""
    if isinstance(control, w.Dropdown):
        text = f"{text} {control.label}"
    elif isinstance(control, w.Checkbox):
        text = f"{'☑' if control.value else '☐'} {text}"
    elif isinstance(control, w.Button) and _ARROWS.isdisjoint(control._dom_classes):
        frame = f";border:1px solid {GRID};padding:2px 8px;margin:1px 0"
    else:
        return ""
    return f'<span style="display:inline-block;font-size:13px{frame}">{escape(text)}</span>'
