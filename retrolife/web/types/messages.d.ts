// What the page and its workers say to each other.

type Language = "en" | "ru";
type Bytes = Uint8Array<ArrayBuffer>;
/** A file's path, its content, and when it was written, in seconds. No content means that it is deleted. */
type Change = [path: string, content: Bytes | undefined, modified: number];
type ScanCodes = [code: number, scan: number];
type MouseAction = "press" | "drag" | "release" | "wheel-up" | "wheel-down";

/** What `retrolife web` writes into the page. */
interface Settings {
  command: string[];
  language: Language | null;
  files: [path: string, base64: string][];
  given: [path: string, sha256: string][];
  showsRun: boolean;
  window: [columns: number, rows: number];
  seed: number | null;
  lock: object;
  font: string;
  palette: number[][];
  words: Record<string, Record<Language, string>>;
}

/** The first message to a worker. `entry` is the Python module whose `main` it calls. */
interface Boot {
  entry: string;
  lock: object;
  /** Given to a worker for a pupil's program. */
  most?: Most;
  /** The program is not the user's own, and is left none of the browser's objects. */
  isSealed?: boolean;
  parts: Record<"wasm" | "library" | "packages" | "loader" | "glue", Bytes> & { office?: Bytes };
}

/** In bytes: Python's memory, one file, and all the files. */
type Most = Record<"memory" | "file" | "files", number>;

/** Video memory. Columns and rows are counted from 1. */
interface Frame {
  columns: number;
  rows: number;
  characters: Bytes;
  attributes: Bytes;
  text: string;
  cursor?: [column: number, row: number];
  /** So many top rows hold 40-column cells, each as two. */
  wideRows: number;
  /** An image, a byte a pixel. The text is then under it. */
  image?: [width: number, height: number, colours: Bytes];
  /** A graphics mode's whole screen. The text is then not seen. */
  graphics?: [width: number, height: number, colours: Bytes, palette: number[][]];
  bells: number;
  /** In hertz; 0 is silence. */
  tone: number;
  /** A text editor is open, and needs the keys that are otherwise the browser's. */
  takesAllKeys: boolean;
  unsaved: boolean;
  language: Language;
}

/** A disk goes in. */
interface Insert {
  files: Change[];
  given: Settings["given"];
  /** The disk's name; none for a visitor who has not been asked. */
  pupil?: string;
  /** What the pupil takes along from the common disk. */
  brought: Change[];
  /** The page's own command, and another to begin with. */
  command: string[];
  start?: string[];
  language: Language;
  window: number[];
  seed?: number;
}

/** It ends the program. Unless it is `sure`, the machine sends it back if there is unsaved work. */
type Switch =
  | { kind: "start"; command: string[]; key?: ScanCodes; sure?: boolean }
  | { kind: "open"; name: string; sure?: boolean };

type ToMachine =
  | ({ kind: "insert" } & Insert)
  | { kind: "eject" }
  | { kind: "prepare" } // start the second worker, before a pupil's program needs it
  | Switch
  | { kind: "files"; files: Change[] }
  | { kind: "nameless" } // the visitor has chosen the common disk
  | { kind: "claim"; pupil: string } // the marks under this name are the disk owner's
  | { kind: "zip"; names: string[]; forTeacher: boolean }
  | { kind: "inspect" | "bring"; files: Change[] }
  | { kind: "language"; language: Language }
  | { kind: "key"; name: string; letter: string }
  | { kind: "paste"; text: string; copies: number } // the number of the last copy that the system's clipboard knew
  | { kind: "mouse"; action: MouseAction; column: number; row: number };

type FromMachine =
  | { kind: "booted" }
  | { kind: "failed"; cause: string }
  | ({ kind: "frame" } & Frame)
  | { kind: "changed"; files: Change[] }
  | { kind: "who"; command: string[]; suggestion: string } // ask for the pupil, then start this
  | { kind: "unsaved"; request: Switch }
  | { kind: "rescued"; name: string; command: string[]; key: ScanCodes }
  | { kind: "strayMarks"; pupil: string; count: number; folder: string }
  | { kind: "zipped"; content: Bytes; files: string[]; marks: number }
  | { kind: "inspected"; isWork: boolean; isClass: boolean; pupils?: string[] } // with pupils, it may be a class
  | { kind: "wantsDesk" } // `grade` was typed with no class
  | { kind: "brought"; files: number; marks: number; kept: [name: string, keptAs: string][]; outdated: string[] }
  | { kind: "notBrought"; cause: string }
  | { kind: "copied"; text: string; number: number }
  | { kind: "inserted" }
  | { kind: "ejected" };

/** The desk is a worker of its own, which grades a class and stores nothing. A folder's path ends in a slash. */
type ToDesk =
  | {
      kind: "grade";
      files: Change[];
      classList: Change[];
      patternFiles: Change[];
      patterns: string[];
      scale: string;
      required: string[];
      isProgram1: boolean;
      language: Language;
    }
  | { kind: "report"; form: string; language: Language };

interface Grades {
  title: string;
  headings: string[];
  /** What the columns after the first stand for. */
  abilities: string[];
  rows: { cells: string[]; remarks: string[]; isMarked: boolean }[];
  summary: string;
  notes: string[];
}

type FromDesk =
  | { kind: "booted" }
  | { kind: "failed"; cause: string }
  | { kind: "ready"; scale: [least: number, grade: string][] }
  | { kind: "progress"; done: number; total: number }
  | ({ kind: "refused" } & Record<Language, string>)
  | ({ kind: "graded" } & Record<Language, Grades>)
  | { kind: "report"; name: string; content: Bytes };
