"""What the page says round the screen. page.html and the scripts ask for these by name."""

from retrolife.language import Text

WORDS = {
    # The bars above and below the screen
    "programs": Text("Programs", "Программы"),
    "editor": Text("Editor", "Редактор"),
    "lessons": Text("Lessons", "Уроки"),
    "workshop": Text("Workshop", "Мастерская"),
    "kaleidoscope": Text("Kaleidoscope", "Калейдоскоп"),
    "files": Text("Files", "Файлы"),
    "handIn": Text("Hand in", "Сдать работу"),
    "otherLanguage": Text("Русский", "English"),
    "fullScreen": Text("Full screen", "Во весь экран"),
    "asText": Text("Screen as text", "Экран текстом"),
    "keyButtons": Text("Key buttons", "Клавиши"),
    "about": Text("About", "О программе"),
    "hint": Text(
        "F1 is help. Ctrl+M moves from the screen to the buttons.",
        "F1 — помощь. Ctrl+M — перейти с экрана к кнопкам.",
    ),
    "unfocused": Text("Click the screen to use the keyboard.", "Щёлкните по экрану, чтобы работали клавиши."),
    "keyboard": Text(
        "The DOS machine's keyboard. Ctrl+M leaves it.", "Клавиатура машины DOS. Выйти из неё — Ctrl+M."
    ),
    "screen": Text("The screen", "Экран"),
    "space": Text("Space", "Пробел"),
    "letters": Text("Abc…", "Абв…"),
    "close": Text("Close", "Закрыть"),
    # Starting
    "unpacking": Text("Unpacking…", "Распаковываем…"),
    "startingPython": Text("Starting Python…", "Запускаем Python…"),
    "startingMachine": Text("Switching on the machine…", "Включаем машину…"),
    "failed": Text(
        "The machine has stopped: {cause}. Your saved files are under Files. Reload the page to go on.",
        "Машина остановилась: {cause}. Записанное можно скачать в разделе «Файлы». Обновите страницу.",
    ),
    "incomplete": Text(
        "This file is cut short or damaged. Copy or download it again.",
        "Файл оборван или повреждён. Скопируйте или скачайте его заново.",
    ),
    # Disks
    "commonDisk": Text("Common disk", "Общий диск"),
    "whoseDisk": Text("Who is here?", "Кто за компьютером?"),
    "disksAbout": Text(
        "Choose your name, or type it. Your files and marks are kept under it, on a disk of your own in this "
        "browser. There are no passwords.",
        "Выберите своё имя или введите его. Под ним в этом браузере будет храниться ваш диск с файлами и "
        "отметками. Паролей нет.",
    ),
    "yourName": Text("Your name", "Фамилия и имя"),
    "goOn": Text("Go on", "Продолжить"),
    "recentWork": Text(
        "Take along what I have just made: {names}", "Забрать на свой диск сделанное сейчас: {names}"
    ),
    "earlierWork": Text(
        "The earlier work on the common disk is mine, so copy it: {names}",
        "Прежние работы на общем диске мои, скопировать их: {names}",
    ),
    "unsavedWork": Text("what is on the screen", "то, что на экране"),
    "someMarks": Text("marks", "отметки"),
    "strayMarks": Text(
        "This disk also has marks under the name “{pupil}”: {count}. Are they yours?",
        "На этом диске есть отметки и под именем «{pupil}»: {count}. Они ваши?",
    ),
    "mine": Text("Mine", "Мои"),
    "notMine": Text("Not mine", "Не мои"),
    "leaveUnstored": Text(
        "Some files of this disk could not be stored, and will be lost. Change disks anyway?",
        "Часть файлов этого диска сохранить не удалось, они пропадут. Всё равно сменить диск?",
    ),
    # Unsaved work
    "notSaved": Text("Not saved yet", "Работа не сохранена"),
    "notSavedAbout": Text(
        "What you have drawn or typed is not saved. If you leave, it is kept as a draft, to open later.",
        "Рисунок или текст ещё не сохранён. Если уйти, останется черновик, и его можно будет открыть позже.",
    ),
    "stay": Text("Stay", "Остаться"),
    "leave": Text("Leave", "Уйти"),
    "rescued": Text("Your unsaved work is kept as {name}.", "Несохранённая работа осталась в {name}."),
    # Files
    "noFiles": Text(
        "The disk is empty. Drop files or a folder on the page to bring them in.",
        "Диск пуст. Чтобы добавить файлы или папку, перетащите их на страницу.",
    ),
    "addFiles": Text("Add files…", "Добавить файлы…"),
    "downloadAll": Text("Download all", "Скачать всё"),
    "erase": Text("Erase the disk…", "Очистить диск…"),
    "eraseSure": Text(
        "Erase all the files and marks of “{name}”? They cannot be brought back.",
        "Стереть все файлы и отметки с диска «{name}»? Вернуть их будет нельзя.",
    ),
    "open": Text("Open", "Открыть"),
    "download": Text("Download", "Скачать"),
    "delete": Text("Delete", "Удалить"),
    "deleteSure": Text("Delete {name}?", "Удалить {name}?"),
    "bytes": Text("{size} B", "{size} Б"),
    "kilobytes": Text("{size} KB", "{size} КБ"),
    "dropHere": Text("Drop to put it on the disk", "Отпустите, чтобы положить на диск"),
    "addedOne": Text("{name} is on the disk.", "Файл {name} теперь на диске."),
    "addedMany": Text("Files put on the disk: {count}.", "На диск добавлено файлов: {count}."),
    "tooMuch": Text(
        "Nothing was added: the most at once is {files} files and {megabytes} MB.",
        "Ничего не добавлено: за один раз можно не больше {files} файлов и {megabytes} МБ.",
    ),
    "unreadable": Text("Nothing was added: {cause}", "Ничего не добавлено: {cause}"),
    "pictureSaved": Text("The picture {name} is on the disk.", "Картинка {name} записана на диск."),
    # Handing in
    "handInAbout": Text(
        "Your programs, runs and marks are downloaded as one zip file. Give that file to your teacher. "
        "To go on at another computer, drop it on the page there.",
        "Ваши программы, записи эволюции и отметки будут скачаны одним архивом. Передайте его учителю. "
        "Чтобы продолжить на другом компьютере, перетащите архив там на страницу.",
    ),
    "handInUnsaved": Text(
        "What is on the screen is not saved yet, and will not be in the file. Go back and press F2 first.",
        "То, что сейчас на экране, ещё не записано и в архив не попадёт. Вернитесь и нажмите F2.",
    ),
    "handInContents": Text("Files: {names}\nMarks: {marks}", "Файлы: {names}\nОтметок: {marks}"),
    "handInEmpty": Text(
        "There is nothing to hand in: no marks, and no file that you have made or changed.",
        "Сдавать пока нечего: нет ни отметок, ни файлов, которые вы создали или изменили.",
    ),
    # Bringing work in
    "brought": Text(
        "The work is on your disk. New files: {files}. New marks: {marks}.",
        "Работа перенесена на ваш диск. Новых файлов: {files}, новых отметок: {marks}.",
    ),
    "nothingNew": Text("Your disk has all of this already.", "Всё это на вашем диске уже есть."),
    "replaced": Text(
        "The {name} that was here is kept as {keptAs}.", "Прежний {name} остался под именем {keptAs}."
    ),
    "outdated": Text(
        "Left as they are, since the disk has later versions: {names}.",
        "Не заменены, потому что на диске есть версии новее: {names}.",
    ),
    "openKept": Text("Open the earlier one", "Открыть прежний"),
    "notBrought": Text("The work could not be brought in: {cause}", "Не удалось перенести работу: {cause}"),
    # Storage
    "storageRefused": Text(
        "This browser does not let the page store anything, so the disk lasts only while the page is open. "
        "Download your work before you close it.",
        "Браузер не разрешает странице ничего хранить: диск пропадёт, как только вы её закроете. "
        "Перед этим скачайте свою работу.",
    ),
    "storageFailed": Text(
        "The browser's storage is full or has failed, and {name} is not stored. "
        "Download your work before you close the page.",
        "В хранилище браузера нет места или оно неисправно: файл {name} не сохранён. "
        "Скачайте свою работу, прежде чем закрыть страницу.",
    ),
    "storageLow": Text(
        "The browser's storage is nearly full. Delete files that you do not need, or download your work.",
        "В хранилище браузера почти не осталось места. Удалите ненужные файлы или скачайте свою работу.",
    ),
    "otherTab": Text(
        "Another tab has also changed {name}. Its version is kept as {copy}.",
        "Файл {name} изменён и в другой вкладке. Тот вариант сохранён как {copy}.",
    ),
    # About
    "aboutText": Text(
        "A 1990s classroom Game of Life and a Life kaleidoscope, on a virtual DOS machine. "
        "Everything is in this one file, and nothing is sent anywhere.",
        "Игра «Жизнь» со школьного урока 1990-х годов и калейдоскоп на виртуальной машине DOS. "
        "Всё нужное лежит в этом файле, и ничего никуда не отправляется.",
    ),
    "notices": Text("The page carries these parts, each on its own terms:", "Части страницы и их лицензии:"),
}
