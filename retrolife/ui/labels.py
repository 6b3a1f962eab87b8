"""Key hints and short phrases that read the same on every screen."""

from retrolife.language import Text
from retrolife.ui.keys import LANGUAGE_KEYS

Hint = tuple[str, Text]  # spelled keys, and a word or two

# Desktop terminals often keep F1 and F10 for themselves, so the bars name their twins.
HELP: Hint = ("H", Text("Help", "Помощь"))
QUIT: Hint = ("Q", Text("Quit", "Выход"))
BACK: Hint = ("Escape", Text("Back", "Назад"))
LANGUAGE: Hint = (LANGUAGE_KEYS, Text("Русский", "English"))
PLAY: Hint = ("Space", Text("Play", "Пуск"))
PAUSE: Hint = ("Space", Text("Pause", "Пауза"))
SPEED: Hint = ("+ -", Text("Speed", "Темп"))
STEP: Hint = ("Left Right", Text("Step", "Шаг"))
SAVE: Hint = ("F2", Text("Save", "Запись"))
GO_TO: Hint = ("F7", Text("Go to", "Номер"))

GENERATION = Text("Generation {number}", "Поколение {number}")
SAVE_RUN = Text("Save the run as", "Записать поколения в файл")
SAVED = Text("Saved in {name}", "Записано в {name}")
NOT_SAVED = Text("Not saved", "Не записано")
