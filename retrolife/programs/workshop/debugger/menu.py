"""The debugger's part of the Run menu. Each key has a twin with Alt, since desktops take Ctrl with F keys."""

from retrolife.language import Text
from retrolife.programs.workshop.debugger import asking, moving
from retrolife.programs.workshop.debugger.marks import toggle_breakpoint
from retrolife.programs.workshop.pages import CHOICE_KEYS, FAILURE_KEYS, STEP_KEYS
from retrolife.programs.workshop.state import WorkshopAction
from retrolife.ui.menus import Entry

DEBUGGING: list[Entry[WorkshopAction]] = [
    Entry(STEP_KEYS, moving.step_into, Text("Step into", "Шаг с заходом в вызов")),
    Entry(FAILURE_KEYS, moving.step_over, Text("Step over", "Шаг без захода")),
    Entry("Shift+F7 Alt+B", moving.step_back, Text("Step back", "Шаг назад")),
    Entry("Shift+F8 Alt+Z", moving.step_back_over, Text("Step back over", "Шаг назад без захода")),
    Entry(CHOICE_KEYS, moving.run_to_cursor, Text("Run to the cursor", "Выполнить до курсора")),
    Entry("Shift+F4", asking.run_until, asking.UNTIL + "..."),
    Entry("Ctrl+F2 Alt+Q", moving.reset, Text("Reset the program", "Сбросить программу")),
    Entry("Ctrl+F8 Alt+K", toggle_breakpoint, Text("Breakpoint", "Точка останова")),
    Entry("Ctrl+F7 Alt+W", asking.add_watch, asking.WATCH + "..."),
    Entry("", asking.remove_watch, asking.UNWATCH + "..."),
    Entry("Alt+V Ctrl+F4", asking.evaluate, asking.EVALUATE + "..."),  # in a browser, Ctrl+F4 closes the tab
    Entry("Ctrl+F3 Alt+U", asking.show_calls, asking.CALLS + "..."),
]
